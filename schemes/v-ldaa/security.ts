// The lattice problems that V-LDAA rests on, and the conditions under which they mean anything.
import { pow } from "@noble/curves/abstract/modular.js";
import type { Condition } from "../shared/definition.js";
import { challengeBits, MOST_TRAPDOOR_DRAWS, NOISE, trapdoorDraws, type BlockName, type Bounds } from "./bounds.js";
import { lweBits, sisBits } from "./core-svp.js";
import type { SetValues } from "./sets.js";

export interface Estimate {
  problem: string;
  protects: string;
  /** There is no cost if the bound is at least q, since anyone can then solve the problem. */
  bits: number | null;
}

const WITNESSES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n, 41n, 43n, 47n, 53n];

/** Miller and Rabin's test, which these witnesses make exact below 2^81. */
function isProbablePrime(n: bigint): boolean {
  if (WITNESSES.some((witness) => n % witness === 0n)) return WITNESSES.includes(n);
  return WITNESSES.every((witness) => {
    let exponent = n - 1n;
    while (exponent % 2n === 0n && pow(witness, exponent, n) === 1n) exponent /= 2n;
    const last = pow(witness, exponent, n);
    return last === 1n || (last === n - 1n && exponent !== n - 1n);
  });
}

const betaOf = ({ blocks }: Bounds, name: BlockName): number => Math.sqrt(Number(blocks[name].betaSquared));

/** B, the norm of the vector that a forger of attestations yields. It comes from a proof sketch. */
export function extractedNorm({ d, kappa, alpha, gamma }: SetValues, bounds: Bounds): number {
  const [r, s, z] = [betaOf(bounds, "r"), betaOf(bounds, "s"), betaOf(bounds, "z")];
  return 4 * Math.sqrt(d) * r * s + 4 * kappa * ((1 + gamma / alpha) * s + z);
}

/** `cost` is that of a sieve, classical or quantum. */
export function estimates(values: SetValues, bounds: Bounds, cost: number): Estimate[] {
  const { d, k, kappa } = values;
  const q = Number(values.q);
  const beta = (name: BlockName): number => betaOf(bounds, name);
  const deviation = (most: number): number => Math.sqrt((most * (most + 1)) / 3);
  const lwe = (rank: number, samples: number, noise: number): number =>
    lweBits({ dimension: rank * d, samples: samples * d, q, secret: deviation(1), error: deviation(noise) }, cost);
  const sis = (columns: number, bound: number): number | null =>
    sisBits({ rows: d, columns: columns * d, q, bound }, cost);
  const rows: [string, string, number | null][] = [
    ["Ring-LWE, ternary", "the trapdoor and every key", lwe(1, 1, 1)],
    ["Ring-LWE, noise up to 7", "unlinkability of pseudonyms", lwe(1, Infinity, NOISE)],
    ["Module-LWE, rank 2", "hiding of the tag", lwe(2, 2, 1)],
    ["SIS, 2·T_s", "the credential", sis(k + 2, 2 * Math.sqrt(Number(bounds.credentialBoundSquared)))],
    ["SIS on a1, 8κ·β_r", "binding of the commitments", sis(4, 8 * kappa * beta("r"))],
    ["SIS on (D, 1, nym), 2β_sig + 2κ", "signatures and orders", sis(3, 2 * beta("sig") + 2 * kappa)],
    ["SIS on (D, 1), 4κd·β_rev + 4β_tpm", "Link and Revoke", sis(2, 4 * kappa * d * beta("rev") + 4 * beta("tpm"))],
    ["SIS on (ā, a2′, a_T, a_H, u), B", "the attestation", sis(10, extractedNorm(values, bounds))],
  ];
  return rows.map(([problem, protects, bits]) => ({ problem, protects, bits }));
}

export function conditions(values: SetValues, bounds: Bounds): Condition[] {
  const { d, q, k, delta, lambda, alpha, gamma } = values;
  const hasTrapdoor = trapdoorDraws(d, k, gamma / alpha) <= MOST_TRAPDOOR_DRAWS;
  const everyBetaIsBelowQ = Object.values(bounds.blocks).every(({ betaSquared }) => betaSquared < q ** 2n);
  const rows: [string, boolean, string][] = [
    ["q is prime", isProbablePrime(q), "tags form a field"],
    ["q ≡ 3 mod 8", q % 8n === 3n, "differences of challenges are invertible"],
    ["δ^(k−1) < q < δ^k", delta ** BigInt(k - 1) < q && q < delta ** BigInt(k), "the gadget has k digits"],
    ["α ≥ 2.3(δ + 1)", alpha >= 2.3 * (Number(delta) + 1), "credentials do not leak the trapdoor"],
    ["α²(s1² + 1) ≤ 0.9γ²", hasTrapdoor, "a random trapdoor is short enough to hide"],
    ["2d + 1 < q/4", 4n * BigInt(2 * d + 1) < q, "the endorsement channel always decrypts"],
    ["there are 2^λ challenges", challengeBits(values) >= lambda, "a challenge cannot be guessed"],
    ["2·T_s < q", 4n * bounds.credentialBoundSquared < q ** 2n, "a credential needs the trapdoor"],
    ["every β < q", everyBetaIsBelowQ, "a response needs a secret"],
    ["τ is not capped", !bounds.linkIsCapped, "a corrupt TPM cannot evade Link"],
    ["B < q", extractedNorm(values, bounds) < Number(q), "an attestation needs a credential"],
  ];
  return rows.map(([statement, holds, purpose]) => ({ statement, holds, purpose }));
}
