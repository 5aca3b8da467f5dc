import { readFileSync } from "node:fs";

export const fromHex = (hex) => new Uint8Array(Buffer.from(hex, "hex"));
export const hex = (bytes) => Buffer.from(bytes).toString("hex");
export const text = (string) => new TextEncoder().encode(string);
export const join = (...parts) => new Uint8Array(Buffer.concat(parts));
export const counting = (length, first = 0) => Uint8Array.from({ length }, (_, at) => first + at);
export const bigEndian = (value, length) =>
  fromHex(
    BigInt(value)
      .toString(16)
      .padStart(2 * length, "0"),
  );
export const toNumber = (bytes) => BigInt(`0x${hex(bytes)}`);

export function littleEndian(value, length) {
  return bigEndian(value, length).reverse();
}

export function flipBit(bytes, bit) {
  const flipped = bytes.slice();
  flipped[bit >> 3] ^= 1 << (bit & 7);
  return flipped;
}

function fieldRange({ fields }, name) {
  const at = fields.findIndex((field) => field.name === name);
  if (at < 0) throw new Error(`The message has no field ${name}.`);
  return [fields[at - 1]?.end ?? 0, fields[at].end];
}

export const fieldOf = (message, name) => message.bytes.slice(...fieldRange(message, name));

export function withField(message, name, value) {
  const [start, end] = fieldRange(message, name);
  return join(message.bytes.subarray(0, start), value, message.bytes.subarray(end));
}

export const readVectors = (name) =>
  JSON.parse(readFileSync(new URL(`../vectors/${name}.json`, import.meta.url), "utf8"));
