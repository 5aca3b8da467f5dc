import { useEffect, useEffectEvent, useState, type JSX, type ReactNode } from "react";
import { bench, LEAVING, type BenchProgress } from "../../bench/sampling/bench.js";
import { salvage } from "../../bench/sampling/failure.js";
import { plural } from "../../common/format.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { Place } from "../shell/address.js";
import { chosenKey, SelectField, TextField } from "../ui/fields.js";
import { useLongWork } from "../ui/task.js";
import { TaskStatus } from "../ui/TaskStatus.js";
import { shelve } from "./shelf.js";

/** Not whole numbers alone, which an object would put first. */
const LENGTHS = { "0.5": "0.5 s", "0.1": "0.1 s, a glance", "2.0": "2 s", "10.0": "10 s, for a paper" };

const STAGES: Record<BenchProgress["stage"], string> = {
  loading: "Loading",
  "warm-up": "Warming up",
  sampling: "Timing",
  paused: "Paused while the tab is hidden, at",
};

interface BenchmarkProps {
  targets: readonly Target[];
  place: Place;
  /** The choice of targets. */
  children?: ReactNode;
}

export function Benchmark({ targets, place, children }: BenchmarkProps): JSX.Element {
  const [label, setLabel] = useState("");
  const seconds = chosenKey(LENGTHS, place.get("seconds"));
  const soundness = place.get("soundness");

  const task = useLongWork<void, BenchProgress>(async (signal, onProgress) => {
    const options = { seconds: Number(seconds), soundness, label: label.trim() || undefined };
    const names = targets.map(({ name }) => name);
    const { measured, failure } = await salvage(bench(names, { ...options, keepPartial: true, signal, onProgress }));
    shelve(measured, "here");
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
        <SelectField label="Time for each" value={seconds} onChange={(next) => place.set({ seconds: next })}>
          {Object.entries(LENGTHS).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </SelectField>
        <TextField
          label="A cheat's odds"
          value={soundness ?? ""}
          placeholder="such as 2^-32"
          onChange={(text) => place.set({ soundness: text.trim() || undefined })}
        />
        <TextField label="Name of this run" value={label} placeholder="optional" onChange={setLabel} />
      </div>
      <button type="button" className="button primary" disabled={targets.length === 0} onClick={task.start}>
        Time {plural(targets.length, "target")}
      </button>
      <TaskStatus task={task} label={`${STAGES[stage]} ${target}`} fraction={fraction} />
    </div>
  );
}
