import type { JSX } from "react";
import { RESULTS_FILE, serialiseResults } from "../../../bench/results/file.js";
import type { BenchResults } from "../../../bench/results/schema.js";
import { bench } from "../../../bench/sampling/bench.js";
import { Store, useStore } from "../../shell/store.js";
import { Button } from "../../ui/controls.js";
import { download } from "../../ui/files.js";
import { Measurement, useMeasurement } from "../../ui/measurement.js";
import { SheetTable } from "../../ui/SheetView.js";
import { useProgress } from "../exercises/progress.js";
import { CollectFiles, type OpenedFile } from "../OpenFiles.js";
import { Starter } from "./long-figure.js";
import { POOLED, poolTable } from "./pool-table.js";

const SECONDS_EACH = 2;

// These outlast the figure, since a student may leave the lesson to type a name before saving.
const handedIn = new Store<OpenedFile<BenchResults>[]>([]);
const lastRun = new Store<BenchResults | undefined>(undefined);
const measurement = new Measurement<number>({ title: "The lesson's benchmark", path: ["learn", "benchmarks"] });

export function Pool(): JSX.Element {
  const student = useProgress().progress.student.trim();
  const files = useStore(handedIn);
  const measured = useStore(lastRun);
  const work = useMeasurement(measurement, async (signal, report) => {
    const results = await bench(POOLED, {
      seconds: SECONDS_EACH,
      signal,
      onProgress: ({ fraction }) => report(fraction),
    });
    signal.throwIfAborted();
    lastRun.set(results);
  });
  const own = measured && student ? { ...measured, label: student } : measured;
  const table = poolTable([...(own ? [{ name: "This device", content: own }] : []), ...files]);
  const fileName = `${["attestlab-results", student].filter(Boolean).join("-")}.json`;

  return (
    <div className="stack">
      <Starter work={work} action="Run the benchmark" label="Keep this tab in front…" fraction={work.soFar} />
      <div className="row">
        <Button disabled={!own} onClick={() => own && download(fileName, serialiseResults(own))}>
          Save my results
        </Button>
        <CollectFiles kind={RESULTS_FILE} action="Open the class's results" into={handedIn} />
      </div>
      {(own ?? files.length > 0) && <SheetTable table={table} />}
    </div>
  );
}
