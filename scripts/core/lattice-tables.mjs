// The numbers behind the lattice layer's tables, in exact integers.
import { createHash } from "node:crypto";
import { powerModulo } from "./curve-math.mjs";

/** Fractions are held to 96 decimals, of which the longest chain of products loses 8. */
const ONE = 1n << 320n;

/** The least ψ with ψ^n = −1 modulo the prime q. @type {(n: bigint, q: bigint) => bigint} */
export function leastRoot(n, q) {
  if ((n & (n - 1n)) !== 0n || q % (2n * n) !== 1n)
    throw new Error(`There is no transform of length ${n} modulo ${q}.`);
  for (let base = 2n; base < q; base++) {
    const root = powerModulo(base, (q - 1n) / (2n * n), q);
    if (powerModulo(root, n, q) !== q - 1n) continue;
    const all = Array.from({ length: Number(n) }, (_, at) => powerModulo(root, BigInt(2 * at + 1), q));
    return all.reduce((least, other) => (other < least ? other : least));
  }
  throw new Error(`${q} is not a prime.`);
}

/**
 * Entry half + j is ψ^((2j + 1)·n / 2·half), for j below half = 1, 2, 4, … Entry 0 is spare.
 * @type {(psi: bigint, n: bigint, q: bigint) => bigint[]}
 */
export function stageRoots(psi, n, q) {
  const roots = [0n];
  for (let half = 1n; half < n; half *= 2n) {
    for (let j = 0n; j < half; j++) roots.push(powerModulo(psi, ((2n * j + 1n) * n) / (2n * half), q));
  }
  return roots;
}

/** exp(−1 / 2σ²) by its series, for σ in decimal notation. @type {(sigma: string) => bigint} */
function unitWeight(sigma) {
  const [whole = "", decimals = ""] = sigma.split(".");
  const [numerator, denominator] = [100n ** BigInt(decimals.length), 2n * BigInt(whole + decimals) ** 2n];
  let sum = 0n;
  for (let [term, k] = [ONE, 1n]; term !== 0n; k++) {
    sum += term;
    term = (-term * numerator) / (denominator * k);
  }
  return sum;
}

/** Entry k is ⌊2^63 · Pr[|x| > k]⌋ for a discrete Gaussian, without the zeros. @type {(sigma: string) => bigint[]} */
export function gaussianTails(sigma) {
  const unit = unitWeight(sigma);
  const weights = [];
  for (let [weight, ratio] = [unit, unit]; weight > 0n;) {
    weights.push(2n * weight);
    ratio = (ratio * unit * unit) / (ONE * ONE);
    weight = (weight * ratio) / ONE;
  }
  let tail = weights.reduce((sum, weight) => sum + weight);
  const total = ONE + tail;
  const tails = [];
  for (const weight of weights) {
    tails.push((tail << 63n) / total);
    tail -= weight;
  }
  return tails.filter((entry) => entry > 0n);
}

/** Entry i is ⌊2^64 · exp(−2^i / 2σ²)⌋. @type {(sigma: string, count: number) => bigint[]} */
export function decayPowers(sigma, count) {
  const powers = [];
  for (let power = unitWeight(sigma); powers.length < count; power = (power * power) / ONE) {
    powers.push((power << 64n) / ONE);
  }
  return powers;
}

/** What `count` calls of zk_sample_below give for a short bound. @type {(input: Buffer, bound: number, count: number) => bigint[]} */
export function uniformFromShake(input, bound, count) {
  const stream = createHash("shake256", { outputLength: 4 * count })
    .update(input)
    .digest();
  const values = [];
  for (let at = 0; values.length < count; at += 2) {
    const word = stream.readUInt16LE(at);
    if (word < 65536 - (65536 % bound)) values.push(BigInt(word % bound));
  }
  return values;
}
