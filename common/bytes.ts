import { AttestlabError } from "./errors.js";

export type Bytes = Uint8Array | ArrayBuffer | readonly number[];

/** Text stands for its UTF-8 bytes. */
export type BytesOrText = Bytes | string;

const isByte = (value: unknown): boolean => typeof value === "number" && (value & 0xff) === value;

/** Not `instanceof`, which refuses values from another realm. */
const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice("[object ".length, -1);

/** A view of exactly the caller's bytes. It may share their memory, so copy it to keep or send it. */
export function viewBytes(value: Bytes, name: string): Uint8Array {
  const kind = kindOf(value);
  if (ArrayBuffer.isView(value) && kind === "Uint8Array") {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (kind === "ArrayBuffer") return new Uint8Array(value as ArrayBuffer);
  if (Array.isArray(value) && Array.from(value).every(isByte)) return Uint8Array.from(value);
  const found = kind === "Array" ? "an array with other values than 0 to 255" : kind.toLowerCase();
  throw new AttestlabError("BAD_ARGUMENT", `${name} must be bytes, such as a Uint8Array, but got ${found}.`);
}

export function viewBytesOrText(value: BytesOrText, name: string): Uint8Array {
  return typeof value === "string" ? new TextEncoder().encode(value) : viewBytes(value, name);
}

export function joinBytes(...parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

export function bigEndian32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

export function littleEndian(value: number, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, at) => value >>> (8 * at));
}

/** Long inputs enter the core in pieces of this size, which stay in the processor's cache. */
export const CHUNK_BYTES = 64 * 1024;

export function* chunksOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}
