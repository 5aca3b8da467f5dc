// Modular arithmetic on BigInt, to hold the C code against.
import { bigEndian } from "./bytes.ts";

export const bitLength = (value) => (value === 0n ? 0 : value.toString(2).length);
export const shortest = (value) => (value === 0n ? new Uint8Array() : bigEndian(value, (bitLength(value) + 7) >> 3));

/** 0 if there is none. */
export function inverseOf(value, modulus) {
  let [previous, remainder, previousFactor, factor] = [modulus, value % modulus, 0n, 1n];
  while (remainder > 0n) {
    const quotient = previous / remainder;
    [previous, remainder] = [remainder, previous - quotient * remainder];
    [previousFactor, factor] = [factor, previousFactor - quotient * factor];
  }
  return previous === 1n ? (previousFactor + modulus) % modulus : 0n;
}

function power(base, exponent, modulus) {
  if (exponent < 0n) return power(inverseOf(base, modulus), -exponent, modulus);
  let result = 1n;
  for (const bit of exponent.toString(2)) result = (result * result * (bit === "1" ? base : 1n)) % modulus;
  return result;
}

/** Each term is a base and an exponent of either sign. */
export const productOfPowers = (modulus, ...terms) =>
  terms.reduce((product, [base, exponent]) => (product * power(base, exponent, modulus)) % modulus, 1n);
