// Cuts arriving bytes into frames, however they are split, and bounds the memory that they take.
import { AttestlabError } from "../../common/errors.js";
import { MAX_INPUT_BYTES } from "../../wasm/bindings/core.js";
import * as frames from "./frames.js";

/** No step takes more. */
export const MOST_FRAME_BYTES = MAX_INPUT_BYTES;

/** An honest side sends a few messages before it waits, as with a key and its proof. */
const MOST_UNREAD_BYTES = 2 * MOST_FRAME_BYTES;

/** A frame costs this much beside its body, so that a flood of empty ones counts too. */
const FRAME_OVERHEAD_BYTES = 512;

/** A run that holds no more than this is served even when the others have used the shared allowance up. */
const SMALL_RUN_BYTES = 64 * 1024;

/** All runs of a server share one allowance for the bytes that they hold unread. */
export interface Allowance {
  leftBytes: number;
}

export class Inbox {
  readonly #shared: Allowance;
  readonly #frames: { frame: frames.Frame; cost: number }[] = [];
  #heldBytes = 0;
  #hasHello = false;
  #expecting: "preamble" | "header" | frames.FrameType = "preamble";
  #piece = new Uint8Array(frames.PREAMBLE.length);
  #filled = 0;

  constructor(shared: Allowance = { leftBytes: Infinity }) {
    this.#shared = shared;
  }

  get first(): frames.Frame | undefined {
    return this.#frames[0]?.frame;
  }

  /** Throws at the first thing that is wrong. The frames before it stay. */
  add(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length;) {
      const taken = bytes.subarray(at, at + this.#piece.length - this.#filled);
      this.#piece.set(taken, this.#filled);
      this.#filled += taken.length;
      at += taken.length;
      if (this.#expecting === "preamble") frames.checkPreamble(this.#piece.subarray(0, this.#filled));
      while (this.#filled === this.#piece.length) this.#finishPiece();
    }
  }

  dropFirst(): void {
    this.#hold(-(this.#frames.shift()?.cost ?? 0));
  }

  /** Lets go of everything. Nothing may be added afterwards. */
  clear(): void {
    this.#frames.length = 0;
    this.#piece = new Uint8Array();
    this.#hold(-this.#heldBytes);
  }

  #finishPiece(): void {
    if (this.#expecting === "header") {
      const { type, length } = frames.decodeHeader(this.#piece);
      this.#makeRoom(type, length);
      return this.#expect(type, length);
    }
    if (this.#expecting !== "preamble") {
      const frame = frames.decodeBody(this.#expecting, this.#piece);
      this.#frames.push({ frame, cost: this.#piece.length + FRAME_OVERHEAD_BYTES });
    }
    this.#expect("header", frames.HEADER_BYTES);
  }

  #expect(what: "header" | frames.FrameType, length: number): void {
    this.#expecting = what;
    this.#piece = new Uint8Array(length);
    this.#filled = 0;
  }

  #makeRoom(type: frames.FrameType, length: number): void {
    const most = type === "message" ? MOST_FRAME_BYTES : frames.MOST_CONTROL_BYTES;
    if (length > most) {
      const reason = `The other side announced a frame of ${length} bytes, and the limit is ${most}.`;
      throw new AttestlabError("LIMIT", reason);
    }
    if (type !== "error" && (type === "hello") === this.#hasHello) {
      throw frames.badFrame(this.#hasHello ? "a second hello" : `a "${type}" frame before its hello`);
    }
    this.#hasHello = true;
    const cost = length + FRAME_OVERHEAD_BYTES;
    if (this.#heldBytes + cost > MOST_UNREAD_BYTES) {
      throw new AttestlabError("LIMIT", `The other side sent over ${MOST_UNREAD_BYTES} bytes ahead of the flow.`);
    }
    if (this.#heldBytes + cost > SMALL_RUN_BYTES && cost > this.#shared.leftBytes) {
      throw new AttestlabError("BUSY", "The server has no room for another large message now. Try again later.");
    }
    this.#hold(cost);
  }

  #hold(bytes: number): void {
    this.#heldBytes += bytes;
    this.#shared.leftBytes -= bytes;
  }
}
