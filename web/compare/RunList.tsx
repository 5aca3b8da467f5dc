import { useEffect, useState, type JSX } from "react";
import { RESULTS_FILE, serialiseResults } from "../../bench/results/file.js";
import { plural } from "../../common/format.js";
import { readRuns } from "../../report/report.js";
import { shortRuntime } from "../../report/runs.js";
import { Button, Checkbox, FileButton, IconButton } from "../ui/controls.js";
import { bytesOf, download, takeEach } from "../ui/files.js";
import { Icon } from "../ui/Icon.js";
import { Problems } from "../ui/Notice.js";
import { keepRun, removeRun, storeRun, type NamedRun } from "./stored-runs.js";

const ORIGINS = { here: "measured here", file: "from a file", reference: "not this device" };

function openFiles(files: File[]): Promise<string[]> {
  return takeEach(files, async (file) => {
    const runs = await readRuns(await bytesOf(file, RESULTS_FILE.limitBytes), file.name);
    for (const results of runs) storeRun(results, "file");
  });
}

/** Files may be dropped anywhere on the page, since a near miss would make the browser leave it. */
function useDroppedFiles(onProblems: (problems: string[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") void openFiles(Array.from(event.dataTransfer.files)).then(onProblems);
    }
    const types = ["dragover", "dragleave", "drop"] as const;
    for (const type of types) addEventListener(type, onDrag);
    return () => types.forEach((type) => removeEventListener(type, onDrag));
  }, [onProblems]);
  return isOver;
}

function RunItem({ run, isShown, onToggle }: { run: NamedRun; isShown: boolean; onToggle: () => void }): JSX.Element {
  const { label, environment, targets, complete, warnings } = run.results;
  const runtime = shortRuntime(environment.runtime);
  const { name, isRemoved = false } = run;
  const facts = [
    isRemoved ? "removed" : ORIGINS[run.origin],
    label !== null && runtime,
    environment.processor !== "unknown" && environment.processor,
    environment.date.slice(0, 10),
    plural(targets.length, "target"),
    !complete && "interrupted",
  ];
  return (
    <li className="compact">
      <Checkbox checked={isShown} isDisabled={isRemoved} onChange={onToggle}>
        <span>
          <b>{name}</b> <span className="note">{facts.filter(Boolean).join(" · ")}</span>
        </span>
      </Checkbox>
      <IconButton
        icon="download"
        label={`Save ${name} as a results file`}
        onClick={() => download(`attestlab-${name}.json`, serialiseResults(run.results))}
      />
      {run.origin !== "reference" && (
        <Button
          className={isRemoved ? "" : "plain"}
          aria-label={isRemoved ? `Undo removing ${name}` : `Remove ${name}`}
          onClick={() => (isRemoved ? keepRun : removeRun)(run)}
        >
          {isRemoved ? "Undo" : <Icon name="close" />}
        </Button>
      )}
      {!run.isKept && !isRemoved && (
        <p className="note">The browser has no room to keep it past a reload. Save it as a file.</p>
      )}
      {warnings.length > 0 && (
        <details className="note">
          <summary>{plural(warnings.length, "warning")}</summary>
          {warnings.map(({ message }, at) => (
            <p key={at}>{message}</p>
          ))}
        </details>
      )}
    </li>
  );
}

interface RunListProps {
  runs: NamedRun[];
  shown: NamedRun[];
  onToggle: (run: NamedRun) => void;
}

export function RunList({ runs, shown, onToggle }: RunListProps): JSX.Element {
  const [problems, setProblems] = useState<string[]>([]);
  const isOver = useDroppedFiles(setProblems);
  return (
    <div className="panel stack">
      <p className="eyebrow">Runs to set side by side</p>
      <ul className="bare runs tiny-notes" aria-label="Runs">
        {runs.map((run) => (
          <RunItem key={run.id} run={run} isShown={shown.includes(run)} onToggle={() => onToggle(run)} />
        ))}
      </ul>
      <div className={`dropzone row${isOver ? " over" : ""}`}>
        <FileButton takesSeveral onChoose={(files) => void openFiles(files).then(setProblems)}>
          Open results files
        </FileButton>
        <span className="note">or drop them here: a classmate’s, or those of bench and browsers.</span>
      </div>
      <Problems texts={problems} />
    </div>
  );
}
