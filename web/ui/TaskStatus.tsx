import type { JSX } from "react";
import { Notice, Problem } from "./Notice.js";
import type { Task } from "./task.js";

interface TaskStatusProps {
  task: Task<unknown, unknown>;
  /** What it is doing. */
  label: string;
  /** From 0 to 1, if that is known. */
  fraction?: number | undefined;
}

/** Progress with a way to cancel, or why there is no result with a way to try again. Nothing once it is done. */
export function TaskStatus({ task, label, fraction }: TaskStatusProps): JSX.Element | null {
  const again = { label: "Run again", onClick: task.restart };
  if (task.status === "failed") return <Problem action={again}>{task.error}</Problem>;
  if (task.status === "cancelled") return <Notice action={again}>Cancelled.</Notice>;
  if (task.status !== "running") return null;
  return (
    <div className="progress">
      <span>{label}</span>
      <progress aria-label="Progress" value={fraction} />
      <button type="button" className="button" onClick={() => task.cancel()}>
        Cancel
      </button>
    </div>
  );
}
