import { useState, type JSX } from "react";
import { renderCsv } from "../../../common/sheet/csv.js";
import { Button } from "../../ui/controls.js";
import { download } from "../../ui/files.js";
import { SheetTable } from "../../ui/SheetView.js";
import { OpenFiles, type OpenedFile } from "../OpenFiles.js";
import { classTable } from "./class-table.js";
import { PROGRESS_FILE, type Progress } from "./progress-file.js";

export function Marking(): JSX.Element {
  const [files, setFiles] = useState<OpenedFile<Progress>[]>([]);
  const table = classTable(files);
  return (
    <section className="panel stack" aria-labelledby="marking">
      <h2 id="marking">For the teacher</h2>
      <p className="note">Open all the files that were handed in at once, and every answer in them is checked again.</p>
      <div className="row">
        {files.length > 0 && (
          <Button onClick={() => download("class.csv", renderCsv({ title: table.title, blocks: [table] }))}>
            Save as CSV
          </Button>
        )}
        <OpenFiles kind={PROGRESS_FILE} action="Open the class's answers" multiple onOpen={setFiles} />
      </div>
      {files.length > 0 && <SheetTable table={table} />}
    </section>
  );
}
