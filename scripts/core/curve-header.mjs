// Derives curve.h, every constant that wasm/src/pairing needs, from a curve's few defining numbers.
import { readFileSync } from "node:fs";
import { fromRoot } from "../lib/paths.mjs";
import { FAMILIES } from "./curve-families.mjs";
import { abs, addPoints, bitLength, mod, parseSigned, powerInFp2, powerModulo, signedDigits } from "./curve-math.mjs";

/** @import { FamilyNumbers } from "./curve-families.mjs" */
/** @import { Fp2 } from "./curve-math.mjs" */
/** @typedef {[string, string]} HexPair */
/** @typedef {{ Z: number, A: string, B: string, isogeny: Record<string, string[]> }} Sswu The map of RFC 9380. A polynomial starts with its constant. */
/** @typedef {{ name: string, family: keyof typeof FAMILIES, sswu?: Sswu, u: string, b: number, beta: number, xi: [number, number], P1: HexPair, P2: [HexPair, HexPair] }} Curve */
/** @typedef {{ name: string, p: string, q: string, b: string, P1: HexPair }} NistCurve It has a = −3, and no pairing. */
/** @typedef {Record<string, string | number | bigint>} Defines */

/** @typedef {{ limbBits: number, spareBits: number }} Radix */

/** These are as in wasm/src/pairing/fp_form.h, which relies on R >= 32 p, and in the Cortex-M0+'s own. */
const [LIMBS, WORDS] = [
  { limbBits: 29, spareBits: 5 },
  { limbBits: 32, spareBits: 0 },
];

/** @type {(items: (string | number | bigint)[]) => string} */
const braces = (items) => `{${items.join(", ")}}`;

/** @type {(value: bigint, bits: number, count: number) => string} */
function split(value, bits, count) {
  const pieces = Array.from({ length: count }, (_, i) => BigInt.asUintN(bits, value >> BigInt(bits * i)));
  return braces(pieces.map((piece) => `0x${piece.toString(16)}`));
}

/** The primes of a curve, and how its numbers are written in C. */
class Layout {
  /** @param {{ p: bigint, q: bigint }} primes @param {Radix} radix */
  constructor({ p, q }, { limbBits, spareBits }) {
    this.limbBits = limbBits;
    this.p = p;
    this.q = q;
    this.limbs = Math.ceil((bitLength(this.p) + spareBits) / limbBits);
    this.wordCount = Math.ceil(bitLength(this.p) / 32);
    this.scalarWordCount = Math.ceil(bitLength(q) / 32);
    this.R = 1n << BigInt(limbBits * this.limbs);
  }

  /** @type {(value: bigint) => string} */
  words = (value) => split(value, 32, this.wordCount);

  /** @type {(value: bigint) => string} */
  scalar = (value) => split(value, 32, this.scalarWordCount);

  /** In Montgomery form. @type {(value: bigint) => string} */
  fp = (value) => split(mod(value * this.R, this.p), this.limbBits, this.limbs);

  /** Also an affine point of G1. @type {(values: bigint[]) => string} */
  fpPair = (values) => values.map((value) => `{${this.fp(value)}}`).join(", ");

  /** @type {(value: bigint[]) => string} */
  fp2 = (value) => `{${this.fpPair(value)}}`;
}

/** -1/p modulo one limb. @type {(p: bigint, bits: number) => bigint} */
function minusInverse(p, bits) {
  const range = 1n << BigInt(bits);
  return range - powerModulo(p, range / 2n - 1n, range);
}

/** The kernel of wasm/src needs these. @type {(layout: Layout) => Defines} */
function limbDefines({ p, limbs, limbBits }) {
  const headLimbs = bitLength(p) - limbBits * (limbs - 1) >= 20 ? 1 : 2;
  const headBits = bitLength(p) - limbBits * (limbs - headLimbs);
  const headShift = headBits > 30 ? headBits - 24 : 0; // fp_estimate_quotient needs a head of 20 to 30 bits
  const head = p >> BigInt(limbBits * (limbs - headLimbs) + headShift);
  return {
    CURVE_P: split(p, limbBits, limbs),
    CURVE_MINUS_P_INVERSE: `UINT64_C(${minusInverse(p, limbBits)})`,
    CURVE_HEAD_LIMBS: headLimbs,
    CURVE_HEAD_SHIFT: headShift,
    CURVE_HEAD_RECIPROCAL: `INT64_C(${(1n << 48n) / head})`,
  };
}

/** An assembler reads these too. @type {(layout: Layout) => Defines} */
function wordDefines({ p, words }) {
  return { CURVE_P_LIST: words(p).slice(1, -1), CURVE_MINUS_P_INVERSE_WORD: `0x${minusInverse(p, 32).toString(16)}` };
}

/** @type {(layout: Layout) => Defines} */
function fieldDefines(layout) {
  const { p, q, limbs, wordCount, scalarWordCount, R, words, scalar, fp } = layout;
  if (p % 8n === 1n) throw new Error("fp_sqrt does not cover p = 1 mod 8");
  return {
    FP_LIMBS: limbs,
    CURVE_BYTES: Math.ceil(bitLength(p) / 8),
    CURVE_WORDS: wordCount,
    CURVE_P_WORDS: words(p),
    SCALAR_BYTES: Math.ceil(bitLength(q) / 8),
    SCALAR_WORDS: scalarWordCount,
    CURVE_Q_WORDS: scalar(q),
    CURVE_P_MOD_8: p % 8n,
    ...(layout.limbBits === WORDS.limbBits ? wordDefines : limbDefines)(layout),
    CURVE_ONE: fp(1n),
    CURVE_R_SQUARED: fp(R),
    CURVE_ROOT_EXPONENT: words(p % 4n === 3n ? (p + 1n) / 4n : (p - 5n) / 8n),
  };
}

/** @type {(layout: Layout, curve: Curve) => Defines} */
function towerDefines({ p, fp, fpPair, fp2 }, curve) {
  /** @type {Fp2} */
  const xi = [BigInt(curve.xi[0]), BigInt(curve.xi[1])];
  /** @type {(sixths: number) => string} */
  const xiPower = (sixths) => fp2(powerInFp2(xi, (BigInt(sixths) * (p - 1n)) / 6n, { p, beta: BigInt(curve.beta) }));
  return {
    CURVE_NAME: JSON.stringify(curve.name),
    CURVE_IS_BLS: Number(curve.family === "bls12"),
    CURVE_BETA: `(${curve.beta})`,
    CURVE_XI_RE: curve.xi[0],
    CURVE_XI_IM: curve.xi[1],
    CURVE_A: 0,
    CURVE_B: curve.b,
    CURVE_B_ELEMENT: fp(BigInt(curve.b)),
    CURVE_TWIST_B: fp2(xi.map((part) => part * BigInt(curve.b))),
    CURVE_FROBENIUS: braces([0, 1, 2, 3, 4, 5].map(xiPower)),
    CURVE_PSI: braces([-2, -3].map(xiPower)),
    CURVE_P1: braces([fpPair(curve.P1.map(BigInt)), "false"]),
    CURVE_P2: braces([...curve.P2.map((coordinate) => fp2(coordinate.map(BigInt))), "false"]),
  };
}

/**
 * (k, 0) = c0 row0 + c1 row1 for c_i = k numerator_i / q. A row changes sign where that makes its
 * numerator positive. Two roundings down leave each c_i less than 2 too small, which bounds the halves.
 * @type {(layout: Layout, numbers: FamilyNumbers) => Defines}
 */
function glvDefines({ p, q, scalarWordCount, scalar, fp }, { basis: [a, b, c], cubeRoot, eigenvalue }) {
  const rows = [
    { row: [a, b], numerator: c },
    { row: [b, -c], numerator: b },
  ];
  const signed = rows.map(({ row, numerator }) => row.map((entry) => (numerator < 0n ? -entry : entry)));
  return {
    CURVE_HALF_BITS: bitLength(2n * ((a > c ? a : c) + abs(b))),
    CURVE_GLV_BASIS: braces(signed.map((row) => braces(row.map(scalar)))),
    CURVE_GLV_FRACTIONS: braces(
      rows.map(({ numerator }) => scalar((abs(numerator) << BigInt(32 * scalarWordCount)) / q)),
    ),
    CURVE_G1_CUBE_ROOT: fp(cubeRoot),
    CURVE_G2_CUBE_ROOT: fp(mod(cubeRoot * cubeRoot, p)),
    CURVE_EIGENVALUE: scalar(abs(eigenvalue)),
    CURVE_EIGENVALUE_IS_NEGATIVE: Number(eigenvalue < 0n),
  };
}

/** @type {(digits: number[]) => number} */
const weight = (digits) => digits.filter((digit) => digit !== 0).length;

/** @type {(digits: number[]) => number} */
const oddPowers = (digits) => (Math.max(...digits.map(Math.abs)) + 1) / 2;

/** @type {(u: bigint, numbers: FamilyNumbers) => Defines} */
function loopDefines(u, numbers) {
  const loop = signedDigits(abs(numbers.loop), 2);
  // 1 0 -1 is also 1 1, which saves a doubling.
  if (loop[1] === 0 && loop[2] === -1) loop.splice(0, 3, 1, 1);
  const afterLeadingOne = loop.slice(1);

  /** @type {(digits: number[]) => number} */
  const products = (digits) => weight(digits) + oddPowers(digits);
  const forms = [2, 3, 4, 5].map((width) => signedDigits(u, width));
  const cheapest = forms.reduce((best, form) => (products(form) < products(best) ? form : best));
  return {
    CURVE_U_IS_NEGATIVE: Number(u < 0n),
    CURVE_LOOP_DIGITS: braces(afterLeadingOne),
    CURVE_MILLER_LINES: afterLeadingOne.length + weight(afterLeadingOne) + numbers.closingLines,
    CURVE_U_DIGITS: braces(cheapest),
    CURVE_U_ODD_POWERS: oddPowers(cheapest),
  };
}

/** @type {(layout: Layout, u: bigint, sswu: Sswu) => Defines} */
function sswuDefines({ p, fp, scalar }, u, { Z, A, B, isogeny }) {
  /** @type {(value: bigint | string | number) => string} */
  const element = (value) => braces([fp(BigInt(value))]);
  const { xNumerator = [], xDenominator = [], yNumerator = [], yDenominator = [] } = isogeny;
  return {
    CURVE_U_SQUARED: scalar(u * u),
    CURVE_COFACTOR_MULTIPLE: scalar(1n - u),
    SSWU_Z: Z,
    SSWU_A: element(A),
    SSWU_B: element(B),
    SSWU_ROOT_OF_MINUS_Z: element(powerModulo(p - BigInt(Z), (p + 1n) / 4n, p)),
    SSWU_X_NUMERATOR: braces(xNumerator.map(element)),
    SSWU_X_DENOMINATOR: braces(xDenominator.map(element)),
    SSWU_Y_NUMERATOR: braces(yNumerator.map(element)),
    SSWU_Y_DENOMINATOR: braces(yDenominator.map(element)),
  };
}

/** @type {(curve: Curve, radix: Radix) => Defines} */
function pairingDefines(curve, radix) {
  const u = parseSigned(curve.u);
  const numbers = FAMILIES[curve.family](u);
  const layout = new Layout(numbers, radix);
  return {
    ...fieldDefines(layout),
    ...towerDefines(layout, curve),
    ...glvDefines(layout, numbers),
    ...loopDefines(u, numbers),
    ...(curve.sswu && sswuDefines(layout, u, curve.sswu)),
  };
}

/** As COMB_TEETH in pairing/g1.h. */
const COMB_TEETH = 6;

/** Its generator's comb is a constant, so that one signature need not build it. @type {(curve: NistCurve, radix: Radix) => Defines} */
function nistDefines(curve, radix) {
  const layout = new Layout({ p: BigInt(curve.p), q: BigInt(curve.q) }, radix);
  const { p, q, fp, fpPair } = layout;
  /** @type {(first: bigint[] | undefined, second: bigint[]) => bigint[]} */
  const add = (first, second) => addPoints(first, second, { p, a: -3n });
  const generator = curve.P1.map(BigInt);
  /** @type {(bigint[] | undefined)[]} */
  const entries = [undefined];
  for (let tooth = generator; entries.length < 2 ** COMB_TEETH;) {
    entries.push(...entries.map((entry) => add(entry, tooth)));
    for (let bit = 0; bit < bitLength(q) / COMB_TEETH; bit++) tooth = add(tooth, tooth);
  }
  /** @type {(point: bigint[] | undefined) => string} */
  const affine = (point) => braces([fpPair(point ?? [0n, 0n]), String(!point)]);
  return {
    ...fieldDefines(layout),
    CURVE_NAME: JSON.stringify(curve.name),
    CURVE_IS_BLS: 0,
    CURVE_A: "(-3)",
    CURVE_B_ELEMENT: fp(BigInt(curve.b)),
    CURVE_P1: affine(generator),
    CURVE_P1_COMB: braces([braces(entries.map(affine))]),
    CURVE_HALF_BITS: bitLength(q),
    CURVE_G1_CUBE_ROOT: fp(1n),
  };
}

/** @type {Map<string, string>} */
const written = new Map();

/** @type {(id: string, inWords?: boolean) => string} */
export function curveHeader(id, inWords = false) {
  const key = `${id} ${inWords}`;
  const text = written.get(key) ?? writeHeader(id, inWords ? WORDS : LIMBS);
  written.set(key, text);
  return text;
}

/** @type {(id: string, radix: Radix) => string} */
function writeHeader(id, radix) {
  /** @type {Record<string, Curve | NistCurve>} */
  const curves = JSON.parse(readFileSync(fromRoot("wasm/src/pairing/curves.json"), "utf8"));
  const curve = curves[id];
  if (!curve) throw new Error(`wasm/src/pairing/curves.json has no curve "${id}"`);
  const defines = "u" in curve ? pairingDefines(curve, radix) : nistDefines(curve, radix);
  const lines = Object.entries(defines).map(([name, value]) => `#define ${name} ${value}`);
  return ["/* Generated by scripts/core/curve-header.mjs. */", "#pragma once", ...lines, ""].join("\n");
}
