import type { JSX, ReactNode } from "react";
import { bench, LEAVING, type BenchProgress } from "../../bench/sampling/bench.js";
import { salvage } from "../../bench/sampling/failure.js";
import { plural } from "../../common/format.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { ViewState } from "../shell/address.js";
import { Store, useStore } from "../shell/store.js";
import { Button, chosenKey, OptionalField, SelectField, TextField } from "../ui/controls.js";
import { Measurement, useMeasurement } from "../ui/measurement.js";
import { TaskStatus } from "../ui/task.js";
import { applySettings, takesSetting } from "../ui/targets.js";
import { UnreadValues } from "../ui/Unread.js";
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

const benchmark = new Measurement<BenchProgress>({ title: "The benchmark", path: ["compare"] });
const nextLabel = new Store("");

// With this reason the benchmark returns its partial results at once, so they are stored before the page closes.
addEventListener("pagehide", () => benchmark.cancel(LEAVING));

interface BenchmarkProps {
  patterns: readonly string[];
  asPublished?: boolean;
  /** The patterns stand for these targets. */
  targets: Target[];
  state: ViewState;
  /** The children are the controls that choose the targets. */
  children?: ReactNode;
}

export function Benchmark({ patterns, asPublished, targets, state, children }: BenchmarkProps): JSX.Element {
  const label = useStore(nextLabel);
  const seconds = chosenKey(LENGTHS, Number(state.get("seconds")).toFixed(1));
  const soundness = state.get("soundness");
  const problem = takesSetting(targets, "soundness")
    ? applySettings(targets, { soundness }).refused.soundness
    : undefined;

  const task = useMeasurement(benchmark, async (signal, onProgress) => {
    const options = { seconds: Number(seconds), soundness, asPublished, label: label.trim() || undefined };
    const { measured, failure } = await salvage(bench(patterns, { ...options, keepPartial: true, signal, onProgress }));
    storeRun(measured, "here");
    if (failure) throw failure;
    signal.throwIfAborted();
  });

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
        <OptionalField
          label="A cheat's odds"
          state={state}
          name="soundness"
          placeholder="such as 2^-32"
          problem={problem}
        />
        <TextField
          label="Name of this run"
          value={label}
          placeholder="optional"
          onChange={(text) => nextLabel.set(text)}
        />
      </div>
      <UnreadValues state={state} used={{ seconds: Number(seconds) }} />
      <Button className="primary" disabled={targets.length === 0 || problem !== undefined} onClick={task.start}>
        Time {plural(targets.length, "target")}
      </Button>
      <TaskStatus task={task} label={`${STAGES[stage]} ${target}`} fraction={fraction} />
    </div>
  );
}
