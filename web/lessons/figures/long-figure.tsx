// A figure whose work takes a while, and so starts only when it is asked to.
import { useState, type JSX } from "react";
import { useTask, type Task, type Work } from "../../ui/task.js";
import { TaskStatus } from "../../ui/TaskStatus.js";

export interface LongWork<Value, Report> extends Task<Value, Report> {
  start: () => void;
}

export function useLongWork<Value, Report = never>(work: Work<Value, Report>): LongWork<Value, Report> {
  const [starts, setStarts] = useState(0);
  const task = useTask(starts === 0 ? undefined : `${starts}`, work);
  return { ...task, start: () => setStarts(starts + 1) };
}

interface StarterProps {
  work: LongWork<unknown, unknown>;
  action: string;
  /** What it is doing. */
  label: string;
  fraction?: number | undefined;
}

export function Starter({ work, action, label, fraction }: StarterProps): JSX.Element {
  if (work.status !== "idle" && work.status !== "done")
    return <TaskStatus task={work} label={label} fraction={fraction} />;
  return (
    <div className="row">
      <button type="button" className={work.status === "idle" ? "button primary" : "button"} onClick={work.start}>
        {work.status === "idle" ? action : "Run again"}
      </button>
    </div>
  );
}

export function Readings({ readings }: { readings: Record<string, string> }): JSX.Element {
  return (
    <dl className="readings">
      {Object.entries(readings).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
