// What every framing has in common.
import { joinBytes } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import type { Field } from "../../wasm/bindings/outcome.js";
import type { Link } from "./link.js";

/** A command travels from the reader, the host or the verifier, and a response back. */
export type Direction = "command" | "response";

/** Either half may be empty: a card that speaks first is asked with an empty command. */
export type Exchange = Record<Direction, Uint8Array>;

export interface LineFrame {
  /** The way that its bytes travel. An acknowledgement goes against the message that it serves. */
  direction: Direction;
  /** The half of the exchange that it helps to carry. */
  serves: Direction;
  label: string;
  bytes: Uint8Array;
  /** Those named "data" hold the message's own bytes. */
  fields: Field[];
}

export interface Framing {
  /** "device" joins a card or a TPM to its reader or host, and "network" a prover to its verifier. */
  reach: "device" | "network";
  /** The usual payload of a frame is also the largest. */
  payloadBytes: { least: number; most: number };
  bitsPerByte: number;
  /** The frames of each exchange. */
  build(link: Link, exchanges: readonly Exchange[]): LineFrame[][];
  /** Reads the frames' bytes and directions alone, and checks whatever a receiver could check. */
  reassemble(frames: readonly ReceivedFrame[][]): Exchange[];
  /** Where it is not one. */
  roundTrips?(link: Link, exchange: Exchange): number;
}

export type ReceivedFrame = Pick<LineFrame, "direction" | "bytes">;
export type Piece = Pick<LineFrame, "bytes" | "fields">;
export type Part = [name: string, bytes: Uint8Array | number[]];

export const DIRECTIONS = ["command", "response"] as const;
export const NO_BYTES = new Uint8Array();

export const opposite = (direction: Direction): Direction => (direction === "command" ? "response" : "command");

/** Lays named parts end to end. Empty ones leave no field. */
export function layOut(parts: Part[]): Piece {
  const bytes = new Uint8Array(parts.reduce((total, [, part]) => total + part.length, 0));
  const fields: Field[] = [];
  let end = 0;
  for (const [name, part] of parts.filter(([, { length }]) => length > 0)) {
    bytes.set(part, end);
    end += part.length;
    fields.push({ name, end });
  }
  return { bytes, fields };
}

/** The parts of a piece that lie from `start` to `end`, under their own names. */
export function partsBetween({ bytes, fields }: Piece, start: number, end: number): Part[] {
  return fields.map(({ name, end: fieldEnd }, at) => {
    const from = Math.max(start, fields[at - 1]?.end ?? 0);
    return [name, bytes.subarray(from, Math.max(from, Math.min(end, fieldEnd)))];
  });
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

/** A cyclic redundancy check that takes the lowest bit of each byte first. */
export function reflectedCrc(polynomial: number): (bytes: Uint8Array, initial: number) => number {
  const table = Uint32Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte;
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? polynomial : 0);
    return remainder;
  });
  return (bytes, initial) => bytes.reduce((crc, byte) => (crc >>> 8) ^ (table[(crc ^ byte) & 0xff] ?? 0), initial);
}

export function expectFrames(condition: unknown, fault: string): asserts condition {
  if (!condition) throw new AttestlabError("BAD_ARGUMENT", `Cannot reassemble the frames: ${fault}.`);
}
