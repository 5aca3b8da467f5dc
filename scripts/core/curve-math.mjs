// The little number theory that the generated headers need, on BigInt.

/** @typedef {[bigint, bigint]} Fp2 */

/** @type {(a: bigint, modulus: bigint) => bigint} */
export const mod = (a, modulus) => ((a % modulus) + modulus) % modulus;

/** @type {(a: bigint) => bigint} */
export const abs = (a) => (a < 0n ? -a : a);

/** @type {(a: bigint) => number} */
export const bitLength = (a) => abs(a).toString(2).length;

/** Reads "0x…" or "-0x…". @type {(text: string) => bigint} */
export const parseSigned = (text) => (text.startsWith("-") ? -BigInt(text.slice(1)) : BigInt(text));

/**
 * @template T
 * @param {T} base
 * @param {bigint} exponent
 * @param {T} one
 * @param {(a: T, b: T) => T} multiply
 * @returns {T}
 */
export function power(base, exponent, one, multiply) {
  let result = one;
  for (const bit of exponent.toString(2)) {
    result = multiply(result, result);
    if (bit === "1") result = multiply(result, base);
  }
  return result;
}

/**
 * Powers in Fp[i] / (i² − beta).
 * @param {Fp2} base
 * @param {bigint} exponent
 * @param {{ p: bigint, beta: bigint }} field
 * @returns {Fp2}
 */
export function powerInFp2(base, exponent, { p, beta }) {
  /** @type {(a: Fp2, b: Fp2) => Fp2} */
  const multiply = ([a0, a1], [b0, b1]) => [mod(a0 * b0 + beta * a1 * b1, p), mod(a0 * b1 + a1 * b0, p)];
  return power(base, mod(exponent, p * p - 1n), [1n, 0n], multiply);
}

/**
 * The signed-window form of `value`, highest digit first.
 * @param {bigint} value
 * @param {number} width
 * @returns {number[]}
 */
export function signedDigits(value, width) {
  const digits = [];
  for (let rest = value; rest !== 0n; rest /= 2n) {
    const digit = rest % 2n === 0n ? 0n : BigInt.asIntN(width, rest);
    digits.unshift(Number(digit));
    rest -= digit;
  }
  return digits;
}

/** @type {(base: bigint, exponent: bigint, modulus: bigint) => bigint} */
export const powerModulo = (base, exponent, modulus) => power(base, exponent, 1n, (a, b) => (a * b) % modulus);

/**
 * Adds two affine points of y² = x³ + ax + b that are not opposite. An undefined first point is the identity.
 * @type {(first: bigint[] | undefined, second: bigint[], curve: { p: bigint, a: bigint }) => bigint[]}
 */
export function addPoints(first, second, { p, a }) {
  if (!first) return second;
  const [[x1 = 0n, y1 = 0n], [x2 = 0n, y2 = 0n]] = [first, second];
  const [rise, run] = x1 === x2 ? [3n * x1 * x1 + a, 2n * y1] : [y2 - y1, x2 - x1];
  const slope = rise * powerModulo(mod(run, p), p - 2n, p);
  const x = mod(slope * slope - x1 - x2, p);
  return [x, mod(slope * (x1 - x) - y1, p)];
}
