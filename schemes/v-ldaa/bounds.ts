// The widths, bounds and sizes that follow from a set, as exact integers. wasm/src/schemes/v-ldaa/sets.c is its twin.
import type { SetValues } from "./sets.js";

/** A pseudonym's noise is uniform from −7 to 7. */
export const NOISE = 7;

const DIGEST_BYTES = 32;
const TAG_BYTES = 32;
const LENGTH_BYTES = 4;

/** The polynomials of one block hide one witness. */
export interface ResponseBlock {
  count: number;
  /** The masks' standard deviation. */
  xi: bigint;
  /** A coefficient takes this many bits. */
  width: number;
  betaSquared: bigint;
}

export type BlockName = "key" | "sig" | "rev" | "tpm" | "r" | "s" | "z";

export interface Bounds {
  /** The revocation signature has this many rounds. */
  rho: number;
  qWidth: number;
  credentialWidth: number;
  credentialBoundSquared: bigint;
  linkThresholdSquared: bigint;
  /** If the provable threshold would link everyone, a lower one stands in for it. */
  linkIsCapped: boolean;
  blocks: Record<BlockName, ResponseBlock>;
}

export const bitLength = (value: bigint): number => value.toString(2).length;

/** The largest integer whose `degree`-th power is at most `value`. */
export function integerRoot(value: bigint, degree: number): bigint {
  let root = 0n;
  for (let bit = 1n << BigInt(Math.ceil(bitLength(value) / degree)); bit > 0n; bit >>= 1n) {
    if ((root + bit) ** BigInt(degree) <= value) root += bit;
  }
  return root;
}

export function deriveBounds({ d: degree, q, k, kappa, lambda, gamma: realGamma }: SetValues): Bounds {
  const d = BigInt(degree);
  const gamma = BigInt(Math.ceil(realGamma));
  const rho = Math.ceil(lambda / bitLength(d));
  const noise = BigInt(NOISE ** 2) * d;
  const credentialBoundSquared = (121n * gamma ** 2n * BigInt(k + 2) * d) / 100n;

  const block = (count: number, witnessSquared: bigint, gain = kappa ** 2): ResponseBlock => {
    const xi = integerRoot(144n * BigInt(gain) * witnessSquared, 2) + 1n;
    return { count, xi, width: bitLength(8n * xi) + 1, betaSquared: 2n * BigInt(count) * d * xi ** 2n };
  };
  const blocks = {
    key: block(2, 2n * d),
    sig: block(2, d + noise),
    rev: block(2 * rho, d + noise, rho),
    tpm: block(3, 2n * d + noise),
    r: block(4 * k + 6, BigInt(4 * k + 6) * d),
    s: block(k + 2, credentialBoundSquared),
    z: block(3, 2n * d * credentialBoundSquared),
  };
  const provable = 16n * d ** 2n * blocks.rev.betaSquared;
  const cap = (q ** 2n * d) / 64n;
  return {
    rho,
    qWidth: bitLength(q),
    credentialWidth: bitLength(8n * gamma) + 1,
    credentialBoundSquared,
    linkThresholdSquared: cap < provable ? cap : provable,
    linkIsCapped: cap < provable,
    blocks,
  };
}

/** The sizes are in bytes, and go under the name of their message where there is one. */
export function deriveSizes({ d, k }: SetValues, bounds: Bounds, basenameBytes: number): Record<string, number> {
  const element = (d / 8) * bounds.qWidth;
  const responses = (...names: BlockName[]): number =>
    names.reduce((total, name) => total + (d / 8) * bounds.blocks[name].count * bounds.blocks[name].width, 0);
  const proof = (...names: BlockName[]): number => DIGEST_BYTES + responses(...names);
  const namedPseudonym = LENGTH_BYTES + basenameBytes + element;
  const attestation = 2 * k * element + proof("tpm", "r", "s", "z");
  const certificate = namedPseudonym + proof("rev") + attestation;
  return {
    "endorsement-key": element,
    "public-key": 1 + DIGEST_BYTES + (k + 1) * element,
    "join-request": 2 * (DIGEST_BYTES + element + proof("key")),
    credential: TAG_BYTES + (d / 8) * (k + 2) * bounds.credentialWidth,
    "revocation signature": proof("rev"),
    "commitments and attestation": attestation,
    certificate,
    signature: proof("sig"),
    "certificate and signature": certificate + proof("sig"),
    order: namedPseudonym + proof("key"),
  };
}

/** Past this many draws on average, a set's γ counts as too small for any trapdoor. */
export const MOST_TRAPDOOR_DRAWS = 100;

/**
 * Estimates how often R is drawn until α²(s1² + 1) ≤ 0.9γ². In each of its d/2 distinct FFT slots R is nearly a complex
 * Gaussian 2×k matrix, whose squared singular values have Laguerre's density. A draw is kept if none is too large.
 */
export function trapdoorDraws(d: number, k: number, gammaOverAlpha: number): number {
  const limit = Math.max(0, 0.9 * gammaOverAlpha ** 2 - 1) / ((2 * d) / 3);
  const poissonBelow = (count: number): number => {
    let sum = 0;
    for (let j = 0, term = Math.exp(-limit); j < count; j++, term *= limit / j) sum += term;
    return sum;
  };
  const tooLargeInOneSlot = k * (poissonBelow(k - 1) + poissonBelow(k + 1)) - 2 * (k - 1) * poissonBelow(k);
  return Math.exp((d / 2) * tooLargeInOneSlot);
}

/** Base-2 logarithm of the number of sparse challenges: kappa places, each with a sign. */
export function challengeBits({ d, kappa }: SetValues): number {
  let bits = kappa;
  for (let term = 0; term < kappa; term++) bits += Math.log2((d - term) / (term + 1));
  return bits;
}
