// What every framing has in common.
import { refuseArgument } from "../../common/errors.js";
import type { Field } from "../../wasm/bindings/outcome.js";
import type { Link } from "./link.js";

/** A command travels from the reader, the host or the verifier, and a response back. */
export type Direction = "command" | "response";

/** Either half may be empty: a card that speaks first is asked with an empty command. */
export type Exchange = Record<Direction, Uint8Array>;

export interface LineFrame {
  /** The frame's bytes travel this way. An acknowledgement goes against the message that it serves. */
  direction: Direction;
  /** The frame helps to carry this half of the exchange. */
  serves: Direction;
  label: string;
  bytes: Uint8Array;
  /** The fields named "data" hold the message's own bytes. */
  fields: Field[];
}

export interface Framing {
  /** "device" joins a card or a TPM to its reader or host, and "network" a prover to its verifier. */
  reach: "device" | "network";
  /** Many senders can share a link that broadcasts, since no frame waits for an answer. */
  broadcasts?: boolean;
  /** The usual payload of a frame is also the largest. Some framings take `only` certain sizes in the range. */
  payloadBytes: { least: number; most: number; only?: readonly number[] };
  bitsPerByte: number;
  /** Gives the frames of each exchange. */
  build(link: Link, exchanges: readonly Exchange[]): LineFrame[][];
  /** Reads the frames' bytes and directions alone, and checks whatever a receiver could check. */
  reassemble(frames: readonly ReceivedFrame[][]): Exchange[];
  /** Without this method, an exchange takes one round trip. */
  roundTrips?(link: Link, exchange: Exchange): number;
}

export type ReceivedFrame = Pick<LineFrame, "direction" | "bytes">;

export const DIRECTIONS = ["command", "response"] as const;
export const NO_BYTES = new Uint8Array();

export const opposite = (direction: Direction): Direction => (direction === "command" ? "response" : "command");

export function expectFrames(condition: unknown, fault: string): asserts condition {
  if (!condition) refuseArgument(`Cannot reassemble the frames: ${fault}.`);
}
