import type { JSX } from "react";
import { renderCsv } from "../../../common/sheet/csv.js";
import { Store, useStore } from "../../shell/store.js";
import { Button } from "../../ui/controls.js";
import { download } from "../../ui/files.js";
import { SheetTable } from "../../ui/SheetView.js";
import { CollectFiles, type OpenedFile } from "../OpenFiles.js";
import { classTable } from "./class-table.js";
import { PROGRESS_FILE, type Progress } from "./progress-file.js";

const handedIn = new Store<OpenedFile<Progress>[]>([]);

export function Marking(): JSX.Element {
  const files = useStore(handedIn);
  const table = classTable(files);
  return (
    <section className="panel stack" aria-labelledby="marking">
      <h2 id="marking">For the teacher</h2>
      <p className="note">
        Open the files that were handed in, at once or as they arrive. Every answer in them is checked again.
      </p>
      <div className="row">
        {files.length > 0 && (
          <Button onClick={() => download("class.csv", renderCsv({ title: table.title, blocks: [table] }))}>
            Save as CSV
          </Button>
        )}
        <CollectFiles kind={PROGRESS_FILE} action="Open the class's answers" into={handedIn} />
      </div>
      {files.length > 0 && <SheetTable table={table} />}
    </section>
  );
}
