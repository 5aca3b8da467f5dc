// A time of which a median and a 95th percentile are known is taken to be log-normal.
import { errorFunction, sum } from "simple-statistics";

export interface Spread {
  medianMs: number;
  p95Ms: number;
}

/** The 95th percentile of the normal distribution lies this many deviations above its mean. */
const DEVIATIONS_TO_P95 = 1.6448536;
/** Beyond this many deviations, a tail is too small for a double to tell it from nothing. */
const MOST_DEVIATIONS = 9;
const PRECISION = 1e-9;

const deviationOf = ({ medianMs, p95Ms }: Spread): number =>
  medianMs > 0 ? Math.log(p95Ms / medianMs) / DEVIATIONS_TO_P95 : 0;

export const varies = ({ medianMs, p95Ms }: Spread): boolean => p95Ms > medianMs;

/** Gives the mean of the times' sum. */
export const meanOf = (spreads: Spread[]): number =>
  sum(spreads.map((spread) => spread.medianMs * Math.exp(deviationOf(spread) ** 2 / 2)));

/**
 * Gives the chance that the times add up to more than `ms`. A chip that is slow at one operation is taken to be slow at
 * all, which gives the widest spread. So all times lie equally many deviations from their medians, and bisection finds
 * how many.
 */
export function chanceAbove(spreads: Spread[], ms: number): number {
  const totalAt = (deviations: number): number =>
    sum(spreads.map((spread) => spread.medianMs * Math.exp(deviationOf(spread) * deviations)));
  let [low, high] = [-MOST_DEVIATIONS, MOST_DEVIATIONS];
  if (totalAt(low) > ms) return 1;
  if (!spreads.some(varies)) return 0;
  while (high - low > PRECISION) {
    const middle = (low + high) / 2;
    if (totalAt(middle) > ms) high = middle;
    else low = middle;
  }
  // The tail never ends, so rounding must not make it nothing.
  return Math.max(Number.EPSILON, (1 - errorFunction(high / Math.SQRT2)) / 2);
}
