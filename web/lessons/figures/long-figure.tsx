// A figure whose work takes a while, and so starts only when it is asked to.
import type { JSX } from "react";
import type { LongWork } from "../../ui/task.js";
import { TaskStatus } from "../../ui/TaskStatus.js";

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
