// The core-SVP cost of lattice problems, in bits: that of one sieve at the block size which BKZ needs.
// Hybrid attacks are not modelled.

/** The model does not hold below LEAST_BLOCK, and MOST_BLOCK costs over 1,000 bits. */
export const LEAST_BLOCK = 50;
export const MOST_BLOCK = 3425;

/** One sieve at block size β costs 2^(cost·β). */
export const CLASSICAL_COST = 0.292;
export const QUANTUM_COST = 0.265;

/** A sieve yields 2^(0.2075 b) short vectors. */
const SIEVE_YIELD = 0.2075;

/** The natural logarithm of the root Hermite factor. */
function logHermite(block: number): number {
  return (Math.log(Math.PI * block) / block + Math.log(block / (2 * Math.PI * Math.E))) / (2 * block - 2);
}

/** Returns Infinity if no block size up to MOST_BLOCK suffices. */
function leastBlock(suffices: (block: number) => boolean): number {
  for (let block = LEAST_BLOCK; block <= MOST_BLOCK; block++) if (suffices(block)) return block;
  return Infinity;
}

/** The two whole numbers beside `best`, kept from `least` to `most`. */
function around(best: number, least: number, most: number): number[] {
  return [Math.floor(best), Math.ceil(best)].map((count) => Math.min(Math.max(count, least), most));
}

export interface SisProblem {
  rows: number;
  columns: number;
  q: number;
  bound: number;
}

/** Returns null if the bound is at least q, so that there is no problem to solve. */
export function sisBits({ rows, columns, q, bound }: SisProblem, cost: number): number | null {
  if (bound >= q) return null;
  const logVolume = rows * Math.log(q);
  const needed = leastBlock((block) => {
    const slope = logHermite(block);
    const dimensions = around(Math.sqrt(logVolume / slope), 1, columns);
    return dimensions.some((m) => m * slope + logVolume / m <= Math.log(bound));
  });
  return cost * needed;
}

export interface LweProblem {
  dimension: number;
  samples: number;
  q: number;
  /** Standard deviations. */
  secret: number;
  error: number;
}

function primalBlock({ dimension: n, samples, q, secret, error }: LweProblem): number {
  // With N = n + m + 1, the lattice's volume is q^N / e^deficit.
  const deficit = (n + 1) * Math.log(q) - n * Math.log(error / secret);
  return leastBlock((block) => {
    const slope = logHermite(block);
    const dimensions = around(Math.sqrt(Math.max(deficit, 0) / slope), n + 2, n + 1 + samples);
    const needed = Math.log(error * Math.sqrt(block));
    return dimensions.some((N) => needed <= (2 * block - N) * slope + Math.log(q) - deficit / N);
  });
}

/** Short vectors of the dual lattice tell the samples from uniform ones. If one sieve yields too few, it is repeated. */
function dualBits({ dimension: n, samples, q, secret, error }: LweProblem, cost: number): number {
  const logVolume = n * Math.log((q * secret) / error);
  let least = Infinity;
  for (let block = LEAST_BLOCK; block <= MOST_BLOCK; block++) {
    const slope = logHermite(block);
    const dimensions = around(Math.sqrt(Math.max(logVolume, 0) / slope), n + 1, n + samples);
    const length = Math.min(...dimensions.map((N) => Math.exp((N - 1) * slope + logVolume / N)));
    const vectorBits = (2 * Math.PI * ((length * error) / q)) ** 2 / Math.LN2;
    least = Math.min(least, cost * block + Math.max(0, vectorBits - SIEVE_YIELD * block));
  }
  return least;
}

/** The cheaper of the primal and the dual attack. */
export function lweBits(problem: LweProblem, cost: number): number {
  return Math.min(cost * primalBlock(problem), dualBits(problem, cost));
}
