// Means and their uncertainty. Neighbouring turns are alike, since a machine's speed drifts, so the spread is
// taken between a few long batches of turns and never between single runs: the method of batch means.
import { mean as meanOf, median, sum } from "simple-statistics";

const MOST_BATCHES = 10;
const LEAST_BATCHES = 3;

/** These are the 97.5% points of Student's t, by degrees of freedom from 2. */
const STUDENT = [4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
export const NORMAL_95 = 1.96;

/** A series holds the turns of one phase. */
export interface Series {
  totals: readonly number[];
  weights: readonly number[];
}

export interface Estimate {
  mean: number;
  /** To first order, the mean's relative error is the sum of these. Each turn that had a part in the mean has one. */
  errors: { round: number; error: number }[];
}

/** Adds up each series' total over its weight. The estimate is undefined if a series has no weight. */
export function estimate(rounds: readonly number[], series: readonly Series[]): Estimate | undefined {
  const errors = new Map<number, number>();
  let mean = 0;
  for (const { totals, weights } of series) {
    const weight = sum(weights);
    if (weight === 0) return undefined;
    const own = sum(totals) / weight;
    mean += own;
    for (const [turn, total] of totals.entries()) {
      const error = (total - own * (weights[turn] ?? 0)) / weight;
      if (total > 0 || weights[turn]) errors.set(turn, (errors.get(turn) ?? 0) + error);
    }
  }
  const inOrder = [...errors].sort(([a], [b]) => a - b);
  return { mean, errors: inOrder.map(([turn, error]) => ({ round: rounds[turn] ?? turn, error: error / mean })) };
}

/** Gives the first round of each batch. */
function batchStarts({ errors }: Estimate): number[] {
  const count = Math.min(MOST_BATCHES, errors.length);
  return Array.from({ length: count }, (_, batch) => errors[Math.floor((batch * errors.length) / count)]?.round ?? 0);
}

function batchErrors({ errors }: Estimate, starts: number[]): number[] {
  const batches = starts.map(() => 0);
  let batch = 0;
  for (const { round, error } of errors) {
    while (round >= (starts[batch + 1] ?? Infinity)) batch++;
    batches[batch] = (batches[batch] ?? 0) + error;
  }
  return batches;
}

function marginOfBatches(batches: number[]): number | undefined {
  const count = batches.length;
  const quantile = STUDENT[count - LEAST_BATCHES];
  const variance = (sum(batches.map((error) => error ** 2)) * count) / (count - 1);
  return quantile === undefined || !Number.isFinite(variance) ? undefined : quantile * Math.sqrt(variance);
}

/** The margin is half the width of the 95% interval of the mean's logarithm. Too few turns give none. */
export function marginOf(figure: Estimate): number | undefined {
  return marginOfBatches(batchErrors(figure, batchStarts(figure)));
}

/** Gives the margin of the ratio of two means from the same rounds, in which a drift that both share cancels. */
export function pairedMarginOf(first: Estimate, second: Estimate): number | undefined {
  const starts = batchStarts(first.errors.length < second.errors.length ? first : second);
  const others = batchErrors(first, starts);
  return marginOfBatches(batchErrors(second, starts).map((error, batch) => error - (others[batch] ?? 0)));
}

/**
 * Gives the typical one of many ratios in order of time, with the margin of its logarithm. Each batch has its median, to
 * which a turn that another process interrupted means nothing.
 */
export function typicalRatioOf(ratios: readonly number[]): { ratio: number; margin: number | undefined } {
  const count = Math.min(MOST_BATCHES, ratios.length);
  const startOf = (batch: number): number => Math.floor((batch * ratios.length) / count);
  const batches = Array.from({ length: count }, (_, at) =>
    median(ratios.slice(startOf(at), startOf(at + 1)).map(Math.log)),
  );
  const centre = meanOf(batches);
  return { ratio: Math.exp(centre), margin: marginOfBatches(batches.map((batch) => (batch - centre) / count)) };
}
