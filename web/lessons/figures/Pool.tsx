import { useState, type JSX } from "react";
import { RESULTS_FILE, serialiseResults } from "../../../bench/results/file.js";
import type { BenchResults } from "../../../bench/results/schema.js";
import { bench } from "../../../bench/sampling/bench.js";
import { Button } from "../../ui/controls.js";
import { download } from "../../ui/files.js";
import { SheetTable } from "../../ui/SheetView.js";
import { useLongWork } from "../../ui/task.js";
import { useProgress } from "../exercises/progress.js";
import { OpenFiles, type OpenedFile } from "../OpenFiles.js";
import { Starter } from "./long-figure.js";
import { POOLED, poolTable } from "./pool-table.js";

const SECONDS_EACH = 2;

export function Pool(): JSX.Element {
  const student = useProgress().progress.student.trim();
  const [files, setFiles] = useState<OpenedFile<BenchResults>[]>([]);
  const work = useLongWork<BenchResults, number>((signal, report) =>
    bench(POOLED, {
      seconds: SECONDS_EACH,
      label: student || undefined,
      signal,
      onProgress: ({ fraction }) => report(fraction),
    }),
  );
  const own = work.value;
  const table = poolTable([...(own ? [{ name: "This device", content: own }] : []), ...files]);
  const fileName = `${["attestlab-results", student].filter(Boolean).join("-")}.json`;

  return (
    <div className="stack">
      <Starter work={work} action="Run the benchmark" label="Keep this tab in front…" fraction={work.soFar} />
      <div className="row">
        <Button disabled={!own} onClick={() => own && download(fileName, serialiseResults(own))}>
          Save my results
        </Button>
        <OpenFiles
          kind={RESULTS_FILE}
          action="Open the class's results"
          multiple
          onOpen={(opened) => setFiles([...files, ...opened])}
        />
      </div>
      {(own ?? files.length > 0) && <SheetTable table={table} />}
    </div>
  );
}
