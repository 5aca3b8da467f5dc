// What a reader must know before quoting a file's figures.
import { mean, sampleStandardDeviation } from "simple-statistics";
import { formatMs, plural } from "../../common/format.js";
import type { BenchResults, BenchWarning, MeasuredTarget } from "../results/schema.js";
import { BASELINE_RATIO } from "./kernels.js";
import { ENOUGH_TURNS } from "./schedule.js";
import type { Disturbance } from "./watch.js";

/** With a tick this long, a run of under 5 ms cannot be timed by itself. */
const COARSE_TICK_MS = 0.05;
const NOISY = 0.1;
const NOISE_WINDOWS = 20;

/** Noise is how much the machine's speed varied. Readings are joined in windows, which evens out a coarse clock. */
export function noiseOf(targets: readonly MeasuredTarget[]): number {
  const readings = targets
    .flatMap(({ samples }) => samples.referenceMs.map((ms, turn) => ({ ms, atMs: samples.atMs[turn] ?? 0 })))
    .sort((a, b) => a.atMs - b.atMs);
  const size = Math.max(ENOUGH_TURNS, Math.floor(readings.length / NOISE_WINDOWS));
  const windows = Array.from({ length: Math.floor(readings.length / size) }, (_, at) =>
    mean(readings.slice(at * size, (at + 1) * size).map(({ ms }) => ms)),
  );
  return windows.length > 1 && mean(windows) > 0 ? sampleStandardDeviation(windows) / mean(windows) : 0;
}

function hasFewTurns({ samples }: MeasuredTarget): boolean {
  const uses = samples.phases.filter(({ repeats }) => repeats);
  return uses.length === 0 || uses.some(({ runs }) => runs.filter(Boolean).length < ENOUGH_TURNS);
}

export function warningsOf(
  { environment, targets, complete }: Pick<BenchResults, "environment" | "targets" | "complete">,
  discarded: Record<Disturbance, number>,
): BenchWarning[] {
  const { clockTickMs, canaryRatio, noise } = environment;
  const named = (test: (target: MeasuredTarget) => boolean): string =>
    targets.flatMap((target) => (test(target) ? [target.id] : [])).join(", ");
  const [cold, sparse] = [named(({ warmUp }) => !warmUp.settled), named(hasFewTurns)];
  const repeated = (count: number): string => `${plural(count, "turn")} had to be discarded and repeated.`;
  const messages: Partial<Record<BenchWarning["kind"], string | false>> = {
    interrupted: !complete && "It was interrupted, and holds what had been measured by then.",
    "baseline-compiler":
      canaryRatio >= BASELINE_RATIO &&
      `WebAssembly was held in the baseline compiler (the canary's ratio is ${canaryRatio.toFixed(1)}, not 1), ` +
        "so these times are too long and rank nothing. Close the developer tools, and turn coverage off.",
    "coarse-clock":
      clockTickMs >= COARSE_TICK_MS &&
      `The clock ticks only every ${formatMs(clockTickMs)}. Means hold, but medians of short runs are of batches.`,
    "hidden-tab": discarded["hidden-tab"] > 0 && `The page was hidden, so ${repeated(discarded["hidden-tab"])}`,
    "clock-jump":
      discarded["clock-jump"] > 0 && `The clock jumped, or the machine slept, so ${repeated(discarded["clock-jump"])}`,
    "noisy-machine":
      noise >= NOISY &&
      `The machine's speed varied by ${Math.round(100 * noise)}%. Ratios within this run hold better than its times.`,
    "not-warm": cold !== "" && `Times were still falling when the warm-up ended for ${cold}.`,
    "few-samples": sparse !== "" && `There are few samples of ${sparse}. Give more seconds.`,
  };
  return Object.entries(messages).flatMap(([kind, message]) =>
    message ? [{ kind: kind as BenchWarning["kind"], message }] : [],
  );
}
