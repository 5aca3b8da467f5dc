// The work behind a diagram: a live run in role workers, and then a short benchmark for its times.
import type { BenchResults, ResultRow } from "../../bench/results/schema.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { InputOptions } from "../../schemes/shared/local-inputs.js";
import { outline, type Entry, type PhaseOutline } from "../../workers/outline.js";
import { runTarget, type RunOptions, type RunResult } from "../../workers/run.js";
import { roleName } from "../ui/labels.js";
import { inTurn } from "../ui/measurement.js";
import { useTask, type Task } from "../ui/task.js";

/** A scene is a run, arranged to be drawn and stepped through. */
export interface Scene {
  target: Target;
  transcript: RunResult;
  phases: PhaseOutline[];
  /** The entries are every message and step of all rounds, in the order drawn. A position is an index of them. */
  entries: Entry[];
  positions: Map<Entry, number>;
}

/** A target's rows are empty until its benchmark has run. */
export type Rows = readonly ResultRow[];

export const NO_ROWS: Rows = [];

export function makeScene(target: Target, transcript: RunResult): Scene {
  const phases = outline(transcript, target.phases);
  const entries = phases.flatMap(({ stretches }) => stretches.flatMap(({ rounds }) => rounds.flat()));
  return { target, transcript, phases, entries, positions: new Map(entries.map((entry, at) => [entry, at])) };
}

export const phaseOf = (entry: Entry): string => (entry.kind === "message" ? entry.message : entry.step).phase;

/** An entry in one of many rounds gets words such as "round 3 of 28". */
export function roundOf({ phases }: Scene, entry: Entry): string | undefined {
  for (const { unit, rounds } of phases.flatMap(({ stretches }) => stretches)) {
    const at = rounds.findIndex((round) => round.includes(entry));
    if (at >= 0) return rounds.length > 1 ? `${unit} ${at + 1} of ${rounds.length}` : undefined;
  }
  return undefined;
}

const SECONDS_PER_TARGET = 0.5;
const MOST_REMEMBERED = 8;

export interface RunInputs extends InputOptions {
  seed: string;
  /** The run is the recorded one with a real TPM, whatever the other inputs are. */
  isRecorded?: boolean;
}

export interface RunProgress {
  label: string;
  fraction: number;
}

/** One seed gives one run, so the last few are kept and not repeated. */
function recentCache<Value>(): (key: string, make: () => Promise<Value>) => Promise<Value> {
  const kept = new Map<string, Value>();
  return async (key, make) => {
    const value = kept.get(key) ?? (await make());
    kept.delete(key);
    kept.set(key, value);
    for (const old of [...kept.keys()].slice(0, -MOST_REMEMBERED)) kept.delete(old);
    return value;
  };
}

const rememberScene = recentCache<Scene>();
const rememberTimes = recentCache<BenchResults>();

export const keyOf = ({ name, choice, phases }: Target, inputs: object): string =>
  JSON.stringify([name, choice.settings ?? {}, phases.map((phase) => phase.name), inputs]);

/** Runs the target honestly, with its roles' values inspected. */
export function sceneOf(
  target: Target,
  { isRecorded, ...inputs }: RunInputs,
  signal: AbortSignal,
  report: (progress: RunProgress) => void = () => undefined,
): Promise<Scene> {
  if (isRecorded) {
    return import("./recorded.js").then(async ({ replayRecording }) =>
      makeScene(target, await replayRecording(target, signal)),
    );
  }
  const { phases } = target;
  let fraction = 0.5 / phases.length;
  const options: RunOptions = {
    ...inputs,
    inspect: true,
    signal,
    onProgress({ phase, role }) {
      fraction = (phases.findIndex(({ name }) => name === phase) + 0.5) / phases.length;
      report({ label: `Running ${phase}: the ${roleName(role)}`, fraction });
    },
    onStepProgress(role, done, total) {
      report({ label: `The ${roleName(role)} is at ${done}${total > 0 ? ` of ${total}` : ""}`, fraction });
    },
  };
  return rememberScene(keyOf(target, inputs), async () => makeScene(target, await runTarget(target, options)));
}

/** With no target, the task is idle. */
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
      times = {
        ...times,
        [name]: await rememberTimes(keys[at] ?? "", () =>
          inTurn(signal, () => bench(name, { ...options, count: false })),
        ),
      };
      report(times);
    }
    return times;
  });
}
