// The lattice layer's definitions, in the slowest and plainest form.
import { createHash } from "node:crypto";
import { join, text } from "./bytes.ts";

export const RINGS = [
  { n: 128, q: 257, psi: 3, bits: 9 },
  { n: 256, q: 7681, psi: 62, bits: 13 },
  { n: 512, q: 12289, psi: 49, bits: 14 },
  { n: 512, q: 8383489, psi: 42205, bits: 23 },
];

/** Dousti–Jalili's modern set has this ring, which the building blocks lack. */
export const MODERN_RING = { n: 1024, q: 12289, psi: 7, bits: 14 };

export const modulo = (value, q) => ((value % q) + q) % q;
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const dot = (a, b) => sum(a.map((value, at) => value * b[at]));
export const height = (values) => Math.max(...values.map(Math.abs));

export function xof(tag, data, outputLength) {
  const hash = createHash("shake256", { outputLength });
  return new Uint8Array(hash.update(join(Uint8Array.of(tag), typeof data === "string" ? text(data) : data)).digest());
}

/** The values at ψ, ψ³, ψ⁵ and so on. Products stay below 2^47. */
export function transform({ q, psi }, coefficients) {
  let point = psi;
  return coefficients.map(() => {
    const value = coefficients.reduceRight((total, coefficient) => modulo(total * point + coefficient, q), 0);
    point = (((point * psi) % q) * psi) % q;
    return value;
  });
}

/** Over the integers, modulo x^n + 1. */
export function multiply(a, b) {
  const n = a.length;
  const product = Array(n).fill(0);
  a.forEach((left, i) => {
    if (left !== 0) b.forEach((right, j) => (product[(i + j) % n] += i + j < n ? left * right : -left * right));
  });
  return product;
}

export function packBits(bits) {
  const bytes = new Uint8Array(Math.ceil(bits.length / 8));
  bits.forEach((bit, at) => (bytes[at >> 3] |= bit << (at & 7)));
  return bytes;
}

export const bitsOf = (value, width) => Array.from({ length: width }, (_, at) => (value >> at) & 1);
export const pack = (values, width) => packBits(values.flatMap((value) => bitsOf(value, width)));

export function unpack(bytes, width) {
  const bits = [...bytes].flatMap((byte) => bitsOf(byte, 8));
  const valueAt = (start) => bits.slice(start, start + width).reduceRight((value, bit) => 2 * value + bit, 0);
  return Array.from({ length: bits.length / width }, (_, at) => valueAt(at * width));
}
