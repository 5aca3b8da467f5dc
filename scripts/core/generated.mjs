// Headers that are computed at build time. A module.json lists those it needs under "generated", and its
// sources include them by that name, with no folder. Every table is ZK_FLASH, so it takes no RAM on a card.
import { powerModulo } from "./curve-math.mjs";
import { decayPowers, gaussianTails, leastRoot, stageRoots, uniformFromShake } from "./lattice-tables.mjs";

/** As GAUSSIAN_GUIDE_BITS in lattice/gaussian.h. */
const GUIDE_BITS = 10;
/** A longer table would take too long to scan, so it gets a guide. */
const MOST_SCANNED_TAILS = 64;
const COMMIT_KEY_TAG = 21;

/** @type {(value: bigint | string) => string} */
const literal = (value) => (typeof value === "string" ? value : `${value}U`);

/** @type {(bits: number, name: string, values: (bigint | string)[]) => string} */
const table = (bits, name, values) =>
  `static const ZK_FLASH uint${bits}_t ${name}[${values.length}] = {${values.map(literal).join(", ")}};`;

/** @type {(degree: string, modulus: string) => string[]} */
function ring(degree, modulus) {
  const [n, q] = [BigInt(degree), BigInt(modulus)];
  if (n < 16n || n > 4096n || q >= 1n << 23n) throw new Error(`A ring needs 16 ≤ n ≤ 4096 and q < 2^23.`);
  const width = q < 1n << 15n ? 16 : 32;
  const radix = 1n << BigInt(width);
  const name = `RING_${n}_${q}`;

  /** What `scale` in ring16.c and ring32.c expects beside a factor. @type {(factor: bigint) => string} */
  const quotient = (factor) => `${width === 16 ? ((factor << 15n) + q / 2n) / q : (factor << 32n) / q}U`;
  /** @type {(factor: bigint) => string} */
  const withQuotient = (factor) => `{${factor}U, ${quotient(factor)}}`;
  /** @type {(kind: string, root: bigint) => string[]} */
  const rootTables = (kind, root) => {
    const roots = stageRoots(root, n, q);
    return [table(width, `${name}_${kind}`, roots), table(width, `${name}_${kind}_QUOTIENTS`, roots.map(quotient))];
  };

  const psi = leastRoot(n, q);
  return [
    `#include "lattice/ring${width}.h"`,
    ...rootTables("FORWARD", psi),
    ...rootTables("INVERSE", powerModulo(psi, q - 2n, q)),
    `static const ring${width}_params ${name} = {`,
    `    .n = ${n}, .bits = ${q.toString(2).length}, .q = ${q}U,`,
    `    .q_inverse = ${powerModulo(q, radix / 2n - 1n, radix)}U,`,
    `    .radix = ${withQuotient(radix % q)},`,
    `    .n_inverse = ${withQuotient(powerModulo(n, q - 2n, q))},`,
    `    .forward = {${name}_FORWARD, ${name}_FORWARD_QUOTIENTS},`,
    `    .inverse = {${name}_INVERSE, ${name}_INVERSE_QUOTIENTS},`,
    "};",
  ];
}

/** @type {(sigma: string) => string[]} */
function gaussian(sigma) {
  const name = `GAUSSIAN_${sigma}`;
  const tails = gaussianTails(sigma.replace("_", "."));
  const start = ['#include "lattice/gaussian.h"', table(64, `${name}_TAILS`, [...tails, 0n])];
  /** @type {(guide: string) => string} */
  const declared = (guide) => `static const gaussian_table ${name} = {${name}_TAILS, ${guide}, ${tails.length}};`;
  const guide = Array.from({ length: 2 ** GUIDE_BITS }, (_, top) => {
    const nextRange = BigInt(top + 1) << BigInt(63 - GUIDE_BITS);
    return BigInt(tails.filter((tail) => tail >= nextRange).length);
  });
  const guided = [table(16, `${name}_GUIDE`, guide), declared(`${name}_GUIDE`)];
  if (tails.length > MOST_SCANNED_TAILS) return [...start, ...guided];
  // The emulated AVR is there to count the cycles of the papers' methods.
  return [...start, "#ifdef __AVR__", ...guided, "#else", declared("NULL"), "#endif"];
}

/** @type {(sigma: string) => string[]} */
const decay = (sigma) => [table(64, `DECAY_${sigma}`, decayPowers(sigma.replace("_", "."), 32))];

/** @returns {string[]} */
function commitmentKey() {
  const input = Buffer.concat([Buffer.of(COMMIT_KEY_TAG), Buffer.from("ktx")]);
  return [table(16, "COMMITMENT_KEY", uniformFromShake(input, 257, 20 * 128))];
}

/**
 * `lines` takes what the pattern captured of a header's name. There, `_` stands for the decimal point of σ.
 * @type {{ pattern: RegExp, lines: (...groups: string[]) => string[] }[]}
 */
const GENERATORS = [
  { pattern: /^ring_(\d+)_(\d+)\.h$/, lines: ring },
  { pattern: /^gaussian_(\d+(?:_\d+)?)\.h$/, lines: gaussian },
  { pattern: /^decay_(\d+(?:_\d+)?)\.h$/, lines: decay },
  { pattern: /^commitment_key\.h$/, lines: commitmentKey },
];

/** @type {Map<string, string>} */
const written = new Map();

/** @type {(name: string) => boolean} */
export const isGenerated = (name) => GENERATORS.some(({ pattern }) => pattern.test(name));

/** @type {(name: string) => string} */
function generate(name) {
  for (const { pattern, lines } of GENERATORS) {
    const groups = pattern.exec(name)?.slice(1);
    if (groups) return ["#pragma once", '#include "base/platform.h"', ...lines(...groups), ""].join("\n");
  }
  throw new Error(`A module.json asks for ${name}, which nothing in scripts/core/generated.mjs writes.`);
}

/** @type {(name: string) => string} */
export function generatedHeader(name) {
  const text = written.get(name) ?? generate(name);
  written.set(name, text);
  return text;
}
