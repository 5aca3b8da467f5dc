// What each counted operation costs alone.
import type { Operation, OperationCount, Probes } from "../../wasm/bindings/probes.js";
import { bestTimeOf } from "./clock.js";
import type { Kernels } from "./kernels.js";
import { addCounts, keyOfOperation } from "./turn.js";

/** A call that repeats an operation lasts about this share of a window. */
const CALL_SHARE = 1 / 16;
const MOST_REPEATS = 2 ** 20;

/** Each pass takes all operations in turn, so that a slow moment of the machine spoils no best time. */
const PASSES = 6;

interface Trial {
  /** Times one call that repeats the operation so many times. */
  timeOf: (times: number) => number;
  times: number;
  /** One repetition calls these other operations. */
  inner: OperationCount[];
  setUpMs: number;
  totalMs: number;
}

function innerOperations(spare: Probes, operation: Operation, times: number): OperationCount[] {
  const countsOf = (repeats: number, weight: number): OperationCount[] => {
    spare.takeCounts();
    spare.repeat(operation, repeats);
    return spare.takeCounts().map((counted) => ({ ...counted, count: counted.count * weight }));
  };
  const totals = new Map<string, OperationCount>();
  addCounts(totals, [...countsOf(times, 1 / times), ...countsOf(0, -1 / times)]);
  return [...totals.values()].filter(({ counter, count }) => counter !== operation.counter && count > 0);
}

function planTrial(spare: Probes, operation: Operation, windowMs: number): Trial {
  const timeOf = (times: number): number => bestTimeOf(() => spare.repeat(operation, times), windowMs, 1);
  const setUpMs = timeOf(0);
  let times = 1;
  while (times < MOST_REPEATS && timeOf(times) < 2 * setUpMs + CALL_SHARE * windowMs) times *= 8;
  return { timeOf, times, inner: innerOperations(spare, operation, times), setUpMs, totalMs: Infinity };
}

/**
 * Gives the cost of each operation, without that of the counted ones that it calls. The unit is the reference kernel,
 * which holds while the machine's speed drifts. `spare` must play no role.
 */
export function priceOperations(spare: Probes, operations: Operation[], { windowMs, reference }: Kernels): number[] {
  const trials = new Map<string, Trial>();
  const plan = (operation: Operation): void => {
    if (trials.has(keyOfOperation(operation))) return;
    const trial = planTrial(spare, operation, windowMs);
    trials.set(keyOfOperation(operation), trial);
    trial.inner.forEach(plan);
  };
  operations.forEach(plan);

  let referenceMs = Infinity;
  for (let pass = 0; pass < PASSES; pass++) {
    for (const trial of trials.values()) {
      if (pass % 2 === 1) trial.setUpMs = Math.min(trial.setUpMs, trial.timeOf(0));
      trial.totalMs = Math.min(trial.totalMs, trial.timeOf(trial.times));
    }
    referenceMs = Math.min(referenceMs, bestTimeOf(reference, windowMs, 2));
  }

  const ownMs = (operation: Operation): number => {
    const trial = trials.get(keyOfOperation(operation));
    if (!trial) return 0;
    let ms = (trial.totalMs - trial.setUpMs) / trial.times;
    for (const inner of trial.inner) ms -= inner.count * ownMs(inner);
    return Math.max(0, ms);
  };
  return operations.map((operation) => ownMs(operation) / referenceMs);
}
