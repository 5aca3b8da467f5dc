// How a benchmark's timings and progress are written.
import { formatCount, formatMs } from "../../common/format.js";
import type { BenchProgress } from "../sampling/schedule.js";
import type { Timing } from "./schema.js";

export const BELOW_RESOLUTION = "below clock resolution";

export function formatMean({ meanMs, belowResolution }: Timing): string {
  return belowResolution ? BELOW_RESOLUTION : formatMs(meanMs);
}

/** The margin is half the width of the interval, in percent of the mean and rounded up. */
export function formatMargin({ meanMs, interval }: Timing): string {
  if (!interval) return "";
  const percent = (50 * (interval.highMs - interval.lowMs)) / meanMs;
  return `±${percent < 9.9 ? (Math.ceil(10 * percent) / 10).toFixed(1) : formatCount(Math.ceil(percent))}%`;
}

const ACTIVITIES = {
  loading: "Loading",
  "warm-up": "Warming up",
  sampling: "Timing",
  counting: "Counting",
  paused: "Waiting for",
};

export function describeProgress({ stage, target, fraction }: BenchProgress): string {
  return `${Math.floor(100 * fraction)}% ${ACTIVITIES[stage]} ${target}`;
}
