// A time of which a median and a 95th percentile are known is taken to be log-normal.
import { errorFunction } from "simple-statistics";

export interface Spread {
  medianMs: number;
  p95Ms: number;
}

/** The 95th percentile of the normal distribution lies this many deviations above its mean. */
const DEVIATIONS_TO_P95 = 1.6448536;

const deviationOf = ({ medianMs, p95Ms }: Spread): number =>
  medianMs > 0 ? Math.log(p95Ms / medianMs) / DEVIATIONS_TO_P95 : 0;

export const meanOf = (spread: Spread): number => spread.medianMs * Math.exp(deviationOf(spread) ** 2 / 2);

export function chanceAbove(spread: Spread, ms: number): number {
  const deviation = deviationOf(spread);
  if (deviation === 0 || ms <= 0) return spread.medianMs > ms ? 1 : 0;
  // The tail never ends, so rounding must not make it nothing.
  return Math.max(Number.EPSILON, (1 - errorFunction(Math.log(ms / spread.medianMs) / deviation / Math.SQRT2)) / 2);
}

/** A chip that is slow at one operation is taken to be slow at all, which gives the widest spread. */
export const addSpreads = (spreads: Spread[]): Spread => ({
  medianMs: spreads.reduce((total, { medianMs }) => total + medianMs, 0),
  p95Ms: spreads.reduce((total, { p95Ms }) => total + p95Ms, 0),
});
