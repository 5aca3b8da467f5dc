import * as hex from "@exodus/bytes/hex.js";
import { AttestlabError } from "./errors.js";

export type Bytes = Uint8Array | ArrayBuffer | readonly number[];

/** Text stands for its UTF-8 bytes. */
export type BytesOrText = Bytes | string;

const isByte = (value: unknown): boolean => typeof value === "number" && (value & 0xff) === value;

/** This avoids `instanceof`, which refuses values from another realm. */
export const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice("[object ".length, -1);

/** A buffer that was transferred, and any view of it, looks empty. Only copying it fails. */
function refuseDetached(value: Uint8Array | ArrayBuffer, name: string): void {
  try {
    if (value.byteLength === 0) value.slice(0);
  } catch (cause) {
    const reason = "its buffer is detached or has shrunk, as after a transfer to a worker";
    throw new AttestlabError("BAD_ARGUMENT", `${name} has lost its bytes: ${reason}.`, { cause });
  }
}

/** A view of exactly the caller's bytes. It may share their memory, so copy it to keep or send it. */
export function viewBytes(value: Bytes, name: string): Uint8Array {
  const kind = kindOf(value);
  if (ArrayBuffer.isView(value) && kind === "Uint8Array") {
    refuseDetached(value, name);
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (kind === "ArrayBuffer") {
    refuseDetached(value as ArrayBuffer, name);
    return new Uint8Array(value as ArrayBuffer);
  }
  if (Array.isArray(value) && Array.from(value).every(isByte)) return Uint8Array.from(value);
  const found = kind === "Array" ? "an array with other values than 0 to 255" : kind.toLowerCase();
  throw new AttestlabError("BAD_ARGUMENT", `${name} must be bytes, such as a Uint8Array, but got ${found}.`);
}

export function viewBytesOrText(value: BytesOrText, name: string): Uint8Array {
  if (typeof value !== "string") return viewBytes(value, name);
  // All lone surrogates have one encoding, so different texts would share a signature.
  if (/\p{Surrogate}/u.test(value)) throw new AttestlabError("BAD_ARGUMENT", `${name} has half of a surrogate pair.`);
  return new TextEncoder().encode(value);
}

// These two have types of our own, since the library's would need Node's in a user's project.
export const toHex: (bytes: Uint8Array) => string = hex.toHex;
export const fromHex = (digits: string): Uint8Array<ArrayBuffer> => hex.fromHex(digits);

export function joinBytes(...parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** No bytes give one empty chunk. */
export function cut(bytes: Uint8Array, size: number): Uint8Array[] {
  const count = Math.max(1, Math.ceil(bytes.length / size));
  return Array.from({ length: count }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

/** Joins any number of chunks, which one call with that many arguments could not. */
export function joinAll(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length <= 2) return joinBytes(...chunks);
  const half = chunks.length >> 1;
  return joinBytes(joinAll(chunks.slice(0, half)), joinAll(chunks.slice(half)));
}

export const bigEndian16 = (value: number): number[] => [(value >> 8) & 0xff, value & 0xff];

export const readBigEndian16 = (bytes: Uint8Array, at: number): number => 256 * (bytes[at] ?? 0) + (bytes[at + 1] ?? 0);

export function startsWith(bytes: Uint8Array, prefix: Uint8Array | number[]): boolean {
  return prefix.every((byte, at) => bytes[at] === byte);
}

export function bigEndian32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

export function littleEndian(value: number, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, at) => value >>> (8 * at));
}

/** Makes a cyclic redundancy check that takes the lowest bit of each byte first. */
export function reflectedCrc(polynomial: number): (bytes: Uint8Array, initial: number) => number {
  const table = Uint32Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte;
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? polynomial : 0);
    return remainder;
  });
  return (bytes, initial) => bytes.reduce((crc, byte) => (crc >>> 8) ^ (table[(crc ^ byte) & 0xff] ?? 0), initial);
}

/** Long inputs enter the core in pieces of this size, which stay in the processor's cache. */
export const CHUNK_BYTES = 64 * 1024;

export function* chunksOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}
