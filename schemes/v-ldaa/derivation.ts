// Everything that follows from a V-LDAA set, as `attestlab params` prints it.
import type { Derivation, DerivedTable, OwnValues } from "../shared/definition.js";
import { challengeBits, deriveBounds, deriveSizes, type Bounds } from "./bounds.js";
import { CLASSICAL_COST, LEAST_BLOCK, MOST_BLOCK, QUANTUM_COST } from "./core-svp.js";
import { withOwnValues } from "./own-values.js";
import { conditions, estimates, extractedNorm, type Estimate } from "./security.js";
import { SETS, type SetName, type SetValues } from "./sets.js";

const BASENAME_BYTES = 6;

const WITNESSES: Record<string, string> = {
  key: "a ternary pair",
  sig: "e0, e′",
  rev: "e0, e′, ρ times",
  tpm: "e0, e1, e′",
  r: "r, σ5(r_0), e_H",
  s: "the credential",
  z: "s3",
};

const bitsOf = (value: number | bigint): string => Math.log2(Number(value)).toFixed(1);
const bitsOfRoot = (square: bigint): string => bitsOf(Math.sqrt(Number(square)));

function formatBits(bits: number | null, cost: number): string {
  if (bits === null) return "none";
  if (bits > cost * MOST_BLOCK) return `> ${Math.floor((cost * MOST_BLOCK) / 100) * 100}`;
  return `${bits <= cost * LEAST_BLOCK ? "≤ " : ""}${Math.round(bits)}`;
}

type SecurityRow = Omit<Estimate, "bits"> & Record<"classicalBits" | "quantumBits", string>;

function securityRows(values: SetValues, bounds: Bounds): SecurityRow[] {
  const quantum = estimates(values, bounds, QUANTUM_COST);
  return estimates(values, bounds, CLASSICAL_COST).map(({ problem, protects, bits }, at) => ({
    problem,
    protects,
    classicalBits: formatBits(bits, CLASSICAL_COST),
    quantumBits: formatBits(quantum[at]?.bits ?? null, QUANTUM_COST),
  }));
}

function parameterTable(values: SetValues, bounds: Bounds): DerivedTable {
  const { d, q, k, delta, kappa, lambda, alpha, gamma } = values;
  const rows = [
    ["d", d, "degree of the ring"],
    ["q", q, `modulus, 2^${bitsOf(q)}, sent in ${bounds.qWidth} bits`],
    ["k", k, "digits of the gadget"],
    ["δ", delta, "its base"],
    ["κ", kappa, `terms of a challenge, of which there are 2^${Math.round(challengeBits(values))}`],
    ["ρ", bounds.rho, `rounds of the revocation signature, for λ = ${lambda}`],
    ["α", alpha, "standard deviation of the gadget's preimages"],
    ["γ", gamma, `that of a credential, sent in ${bounds.credentialWidth} bits`],
    ["T_s", `2^${bitsOfRoot(bounds.credentialBoundSquared)}`, "bound on a credential"],
    ["τ", `2^${bitsOfRoot(bounds.linkThresholdSquared)}`, `threshold of Link${bounds.linkIsCapped ? ", capped" : ""}`],
    ["B", `2^${bitsOf(extractedNorm(values, bounds))}`, "norm of what a forger of attestations yields"],
  ];
  return { title: "Parameters", columns: ["Name", "Value", "Is"], rows: rows.map((row) => row.map(String)) };
}

function blockTable({ blocks }: Bounds): DerivedTable {
  const rows = Object.entries(blocks).map(([name, { count, xi, width, betaSquared }]) =>
    [name, WITNESSES[name], count, xi, width, bitsOfRoot(betaSquared)].map(String),
  );
  return { title: "Responses", columns: ["Block", "Hides", "Polynomials", "Mask ξ", "Bits", "log2 β"], rows };
}

function sizeTable(sizes: Record<string, number>): DerivedTable {
  return {
    title: "Sizes, derived",
    columns: ["Of", "Bytes"],
    rows: Object.entries(sizes).map(([name, bytes]) => [name, bytes.toLocaleString("en")]),
    note: `With a basename of ${BASENAME_BYTES} bytes.`,
  };
}

function securityTable(security: SecurityRow[]): DerivedTable {
  return {
    title: "Security, estimated",
    columns: ["Problem", "Protects", "Classical", "Quantum"],
    rows: security.map((row) => [row.problem, row.protects, row.classicalBits, row.quantumBits]),
    note:
      `Core-SVP bits of the cheaper of the primal and dual attacks: ${CLASSICAL_COST} or ${QUANTUM_COST} times the block size of BKZ. ` +
      '"none" means that the bound is at least q. Hybrid attacks are not modelled, and B comes from a proof sketch.',
  };
}

function asData<T>(value: T): Record<string, unknown> {
  const text = JSON.stringify(value, (_, inner: unknown) => (typeof inner === "bigint" ? String(inner) : inner));
  return JSON.parse(text) as Record<string, unknown>;
}

export function derive(set: SetName, own: OwnValues): Derivation {
  const values = withOwnValues(SETS[set], own);
  const bounds = deriveBounds(values);
  const sizes = deriveSizes(values, bounds, BASENAME_BYTES);
  const security = securityRows(values, bounds);
  return {
    tables: [parameterTable(values, bounds), blockTable(bounds), sizeTable(sizes), securityTable(security)],
    conditions: conditions(values, bounds),
    values: asData({ ...values, ...bounds, extractedNorm: extractedNorm(values, bounds), sizes, security }),
  };
}
