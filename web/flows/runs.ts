// The work behind a diagram: a live run in role workers, and then a short benchmark for its times.
import type { BenchResults } from "../../bench/results/schema.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { InputOptions } from "../../schemes/shared/local-inputs.js";
import { runTarget, type RunOptions } from "../../workers/run.js";
import { useTask, type Task } from "../ui/task.js";
import { roleName } from "../ui/words.js";
import { makeScene, type Scene } from "./scene.js";

export const DEFAULT_SEED = "attestlab";

const SECONDS_PER_TARGET = 0.5;
const MOST_REMEMBERED = 8;

export interface RunInputs extends InputOptions {
  seed: string;
}

export interface RunProgress {
  label: string;
  fraction: number;
}

/** One seed gives one run, so the last few are kept and not repeated. */
function memory<Value>(): (key: string, make: () => Promise<Value>) => Promise<Value> {
  const kept = new Map<string, Value>();
  return async (key, make) => {
    const value = kept.get(key) ?? (await make());
    kept.delete(key);
    kept.set(key, value);
    for (const old of [...kept.keys()].slice(0, -MOST_REMEMBERED)) kept.delete(old);
    return value;
  };
}

const rememberScene = memory<Scene>();
const rememberTimes = memory<BenchResults>();

export const keyOf = ({ name, choice, phases }: Target, inputs: object): string =>
  JSON.stringify([name, choice.settings ?? {}, phases.map((phase) => phase.name), inputs]);

/** The options of `run` that turn its steps into words and a fraction. */
export function reporting(
  { phases }: Target,
  report: (progress: RunProgress) => void,
): Pick<RunOptions, "onProgress" | "onStepProgress"> {
  let phasesDone = 0;
  return {
    onProgress({ phase, role }) {
      phasesDone = phases.findIndex(({ name }) => name === phase);
      report({ label: `Running ${phase}: the ${roleName(role)}`, fraction: (phasesDone + 0.5) / phases.length });
    },
    onStepProgress(role, done, total) {
      const label = `The ${roleName(role)} is at ${done}${total > 0 ? ` of ${total}` : ""}`;
      report({ label, fraction: (phasesDone + 0.5) / phases.length });
    },
  };
}

/** An honest, inspected run. */
export function sceneOf(
  target: Target,
  inputs: RunInputs,
  signal: AbortSignal,
  report: (progress: RunProgress) => void = () => undefined,
): Promise<Scene> {
  const options = { ...inputs, ...reporting(target, report), inspect: true, signal };
  return rememberScene(keyOf(target, inputs), async () => makeScene(target, await runTarget(target, options)));
}

/** With no target, it is idle. */
export function useScene(target: Target | undefined, inputs: RunInputs): Task<Scene, RunProgress> {
  return useTask(target && keyOf(target, inputs), (signal, report) =>
    sceneOf(target as Target, inputs, signal, report),
  );
}

export type Times = Record<string, BenchResults>;

/** Times the targets one after another, and reports each as it is done. */
export function useTimes(targets: readonly Target[], { message, basename }: RunInputs): Task<Times, Times> {
  const keys = targets.map((target) => keyOf(target, { message, basename }));
  return useTask(keys.length > 0 ? keys.join() : undefined, async (signal, report) => {
    const { bench } = await import("../../bench/sampling/bench.js");
    let times: Times = {};
    for (const [at, { name, choice }] of targets.entries()) {
      const options = { ...choice.settings, seconds: SECONDS_PER_TARGET, message, basename, signal };
      times = { ...times, [name]: await rememberTimes(keys[at] ?? "", () => bench(name, options)) };
      report(times);
    }
    return times;
  });
}
