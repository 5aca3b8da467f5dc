// V-LDAA's encodings and ring, in big integers.
import { createHash } from "node:crypto";
import { SETS } from "../../dist/schemes/v-ldaa/sets.js";
import { join, littleEndian, text } from "./bytes.ts";

export function pack(values, width) {
  const bytes = new Uint8Array((values.length * width) / 8);
  let [pending, bits, at] = [0n, 0, 0];
  for (const value of values) {
    pending |= BigInt.asUintN(width, BigInt(value)) << BigInt(bits);
    for (bits += width; bits >= 8; bits -= 8, pending >>= 8n) bytes[at++] = Number(pending & 255n);
  }
  return bytes;
}

export function unpack(bytes, width) {
  const values = [];
  let [pending, bits] = [0n, 0];
  for (const byte of bytes) {
    pending |= BigInt(byte) << BigInt(bits);
    for (bits += 8; bits >= width; bits -= width, pending >>= BigInt(width))
      values.push(BigInt.asUintN(width, pending));
  }
  return values;
}

export const words = (values) => pack(values, 64);
export const fromWords = (bytes) => [...new BigInt64Array(bytes.slice().buffer)];

export const field = (bytes) => join(littleEndian(bytes.length, 4), bytes);

export function hash(label, parts, outputLength = 32) {
  const input = join(...[text(`V-LDAA/${label}`), ...parts].map(field));
  return new Uint8Array(createHash("shake256", { outputLength }).update(input).digest());
}

/** Gives `below(bound)` on the stream with that label. */
export function streamOf(label, ...parts) {
  const seed = hash(label, parts);
  let [block, at, counter] = [new Uint8Array(), 0, 0];
  function nextByte() {
    if (at === block.length) [block, at] = [hash("block", [seed, littleEndian(counter++, 4)], 4096), 0];
    return BigInt(block[at++]);
  }
  return (bound) => {
    const bits = (bound - 1n).toString(2).length;
    for (;;) {
      let value = 0n;
      for (let shift = 0; shift < bits; shift += 8) value |= nextByte() << BigInt(shift);
      if (BigInt.asUintN(bits, value) < bound) return BigInt.asUintN(bits, value);
    }
  };
}

export function ringOf(set) {
  const { d, q } = SETS[set];
  const width = q.toString(2).length;
  const mod = (value) => ((value % q) + q) % q;
  const poly = (coefficient) => Array.from({ length: d }, (_, at) => coefficient(at));
  return {
    d,
    q,
    width,
    mod,
    poly,
    encode: (values) => pack(values.map(mod), width),
    decode: (bytes) => unpack(bytes, width),
    /** One coefficient of a schoolbook product over the integers. */
    productAt: (a, b, at) => a.reduce((sum, value, i) => sum + value * (i <= at ? b[at - i] : -b[d + at - i]), 0n),
  };
}

/** The bytes of a message's field, and where they start. */
export function fieldOf({ bytes, fields }, name) {
  const at = fields.findIndex((candidate) => candidate.name === name);
  const start = fields[at - 1]?.end ?? 0;
  return { start, bytes: bytes.slice(start, fields[at].end) };
}

/** A message whose field begins with other bytes. */
export function withField(message, name, bytes) {
  const altered = message.bytes.slice();
  altered.set(bytes, fieldOf(message, name).start);
  return altered;
}
