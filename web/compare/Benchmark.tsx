import { useEffect, useEffectEvent, useState, type JSX, type ReactNode } from "react";
import { bench, LEAVING, type BenchProgress } from "../../bench/sampling/bench.js";
import { salvage } from "../../bench/sampling/failure.js";
import { plural } from "../../common/format.js";
import type { ViewState } from "../shell/address.js";
import { Button, chosenKey, OptionalField, SelectField, TextField } from "../ui/controls.js";
import { TaskStatus, useLongWork } from "../ui/task.js";
import { storeRun } from "./stored-runs.js";

/** Every key has a decimal point, since an object would put whole numbers first. */
const LENGTHS = { "0.5": "0.5 s", "0.1": "0.1 s, a glance", "2.0": "2 s", "10.0": "10 s, for a paper" };

const STAGES: Record<BenchProgress["stage"], string> = {
  counting: "Counting",
  loading: "Loading",
  "warm-up": "Warming up",
  sampling: "Timing",
  paused: "Paused while the tab is hidden, at",
};

interface BenchmarkProps {
  patterns: readonly string[];
  asPublished?: boolean;
  /** The patterns stand for this many targets. */
  count?: number;
  state: ViewState;
  /** The children are the controls that choose the targets. */
  children?: ReactNode;
}

export function Benchmark({
  patterns,
  asPublished,
  count = patterns.length,
  state,
  children,
}: BenchmarkProps): JSX.Element {
  const [label, setLabel] = useState("");
  const seconds = chosenKey(LENGTHS, state.get("seconds"));
  const soundness = state.get("soundness");

  const task = useLongWork<void, BenchProgress>(async (signal, onProgress) => {
    const options = { seconds: Number(seconds), soundness, asPublished, label: label.trim() || undefined };
    const { measured, failure } = await salvage(bench(patterns, { ...options, keepPartial: true, signal, onProgress }));
    storeRun(measured, "here");
    if (failure) throw failure;
    signal.throwIfAborted();
  });

  // This gives what has been measured at once, in time to be stored before the page goes.
  const cancel = useEffectEvent(task.cancel);
  useEffect(() => {
    const onLeave = (): void => cancel(LEAVING);
    addEventListener("pagehide", onLeave);
    return () => removeEventListener("pagehide", onLeave);
  }, []);

  const { stage = "loading", target = "", fraction } = task.soFar ?? {};
  return (
    <div className="panel stack">
      <p className="eyebrow">Measure this device</p>
      {children}
      <div className="settings">
        <SelectField
          label="Time for each"
          value={seconds}
          choices={Object.entries(LENGTHS)}
          onChange={(next) => state.set({ seconds: next })}
        />
        <OptionalField label="A cheat's odds" state={state} name="soundness" placeholder="such as 2^-32" />
        <TextField label="Name of this run" value={label} placeholder="optional" onChange={setLabel} />
      </div>
      <Button className="primary" disabled={count === 0} onClick={task.start}>
        Time {plural(count, "target")}
      </Button>
      <TaskStatus task={task} label={`${STAGES[stage]} ${target}`} fraction={fraction} />
    </div>
  );
}
