// Long work for a component: it starts when its key changes, reports as it goes, and ends with the component.
import { useEffect, useEffectEvent, useRef, useState, type JSX } from "react";
import { messageOf } from "../../common/errors.js";
import { Button } from "./controls.js";
import { Notice, Problem } from "./Notice.js";

/** Reports are drawn at most this often. */
const REPORT_EVERY_MS = 80;

export type Work<Value, Report> = (signal: AbortSignal, report: (soFar: Report) => void) => Promise<Value>;

export interface TaskState<Value, Report> {
  status: "idle" | "running" | "done" | "failed" | "cancelled";
  value?: Value;
  /** The last report outlasts a cancellation or a failure. */
  soFar?: Report;
  error?: string;
}

export interface Task<Value, Report = never> extends TaskState<Value, Report> {
  /** The reason reaches the work through its signal. */
  cancel: (reason?: string) => void;
  restart: () => void;
}

export async function perform<Value, Report>(
  work: Work<Value, Report>,
  signal: AbortSignal,
  show: (state: TaskState<Value, Report>) => void,
): Promise<void> {
  let soFar: Report | undefined;
  let timer: number | undefined;
  function report(latest: Report): void {
    soFar = latest;
    timer ??= window.setTimeout(() => {
      timer = undefined;
      show({ status: "running", soFar });
    }, REPORT_EVERY_MS);
  }
  let ending: TaskState<Value, Report>;
  try {
    ending = { status: "done", value: await work(signal, report) };
  } catch (error) {
    ending = signal.aborted ? { status: "cancelled" } : { status: "failed", error: messageOf(error) };
  }
  clearTimeout(timer);
  timer = -1; // a late report must not replace the ending
  show({ ...ending, soFar });
}

/** `key` must cover everything that `work` depends on. While it is undefined, nothing runs. */
export function useTask<Value, Report = never>(
  key: string | undefined,
  work: Work<Value, Report>,
): Task<Value, Report> {
  const [restarts, setRestarts] = useState(0);
  const [latest, setLatest] = useState<{ run: string; state: TaskState<Value, Report> }>();
  const running = useRef<AbortController>(undefined);
  const run = key === undefined ? undefined : `${restarts} ${key}`;
  const begin = useEffectEvent((signal: AbortSignal, show: (state: TaskState<Value, Report>) => void) =>
    perform(work, signal, show),
  );

  useEffect(() => {
    if (run === undefined) return;
    const controller = (running.current = new AbortController());
    let isWanted = true;
    void begin(controller.signal, (state) => isWanted && setLatest({ run, state }));
    return () => {
      isWanted = false;
      controller.abort();
      setLatest(undefined);
    };
  }, [run]);

  const waiting = { status: run === undefined ? "idle" : "running" } as const;
  return {
    ...(latest && latest.run === run ? latest.state : waiting),
    cancel: (reason) => running.current?.abort(reason),
    restart: () => setRestarts((count) => count + 1),
  };
}

export interface LongWork<Value, Report> extends Task<Value, Report> {
  start: () => void;
}

/** This task waits for `start`, and each time takes `work` as it is at that moment. */
export function useLongWork<Value, Report = never>(work: Work<Value, Report>): LongWork<Value, Report> {
  const [starts, setStarts] = useState(0);
  const task = useTask(starts === 0 ? undefined : `${starts}`, work);
  return { ...task, start: () => setStarts(starts + 1) };
}

/** Waits, unless the task ends first. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}

interface TaskStatusProps {
  task: Task<unknown, unknown>;
  /** The label says what the task is doing. */
  label: string;
  /** The fraction runs from 0 to 1. Without it the bar is indeterminate. */
  fraction?: number | undefined;
}

/** Shows progress with a way to cancel, or a failure with a way to try again. A finished task shows nothing. */
export function TaskStatus({ task, label, fraction }: TaskStatusProps): JSX.Element | null {
  const again = { label: "Run again", onClick: task.restart };
  if (task.status === "failed") return <Problem action={again}>{task.error}</Problem>;
  if (task.status === "cancelled") return <Notice action={again}>Cancelled.</Notice>;
  if (task.status !== "running") return null;
  return (
    <div className="progress">
      <span>{label}</span>
      <progress aria-label="Progress" value={fraction} />
      <Button onClick={() => task.cancel()}>Cancel</Button>
    </div>
  );
}
