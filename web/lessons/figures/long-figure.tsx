// A figure whose work takes a while, and so starts only when it is asked to.
import type { JSX } from "react";
import { Button } from "../../ui/controls.js";
import { TaskStatus, type LongWork } from "../../ui/task.js";

interface StarterProps {
  work: LongWork<unknown, unknown>;
  action: string;
  /** The label says what the work is doing. */
  label: string;
  fraction?: number | undefined;
}

export function Starter({ work, action, label, fraction }: StarterProps): JSX.Element {
  if (work.status !== "idle" && work.status !== "done")
    return <TaskStatus task={work} label={label} fraction={fraction} />;
  return (
    <div className="row">
      <Button className={work.status === "idle" ? "primary" : ""} onClick={work.start}>
        {work.status === "idle" ? action : "Run again"}
      </Button>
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
