// What both emulators share: the contacts through which wasm/chips/firmware.c takes requests and signals its work.
import type { Cycles } from "../../wasm/bindings/outcome.js";
import type { ChipName } from "./specification.js";

/** wasm/chips/signals.h has the same numbers. */
const SIGNAL = { start: 1, stop: 2, hashStart: 3, hashStop: 4, done: 5 };

const INSTRUCTIONS_BETWEEN_REPORTS = 1 << 20;

/** One request used this much memory. */
export interface Footprint {
  ramBytes: number;
  /** These are the addresses of the lines of flash that it ran or read. */
  flashLines: Uint32Array;
}

export const FLASH_LINE_BYTES = 8;

export interface ChipReply {
  bytes: Uint8Array;
  /** Each interval of work lies between the signals start and stop. */
  intervals: Cycles[];
  footprint?: Footprint;
}

export abstract class Chip {
  /** This is called now and then with the cycles so far. */
  onProgress: ((cycles: number) => void) | undefined;

  abstract readonly name: ChipName;
  /** The firmware's numbers are as wide as its pointers. */
  abstract readonly numberBytes: number;
  /** A request that takes longer than this will never end. */
  protected abstract readonly mostCycles: number;

  protected isDone = false;

  #input = new Uint8Array().values();
  #output: number[] = [];
  #intervals: Cycles[] = [];
  #startedAt = 0;
  #hashStartedAt = 0;
  #hashing = 0;

  abstract get cycles(): number;
  abstract get writtenFlashBytes(): number;
  abstract peakRamBytes(): number;

  /** Stops early once the request is done. */
  protected abstract execute(instructions: number): void;

  exchange(request: Uint8Array<ArrayBuffer>): ChipReply {
    this.#input = request.values();
    this.#output = [];
    this.#intervals = [];
    this.isDone = false;
    const limit = this.cycles + this.mostCycles;
    for (;;) {
      this.execute(INSTRUCTIONS_BETWEEN_REPORTS);
      if (this.isDone) return { bytes: Uint8Array.from(this.#output), intervals: this.#intervals };
      if (this.cycles > limit) throw new Error("the chip does not answer");
      this.onProgress?.(this.cycles);
    }
  }

  protected nextInput(): number {
    return this.#input.next().value ?? 0;
  }

  protected takeOutput(byte: number): void {
    this.#output.push(byte);
  }

  protected takeSignal(signal: number): void {
    const now = this.cycles;
    if (signal === SIGNAL.start) [this.#startedAt, this.#hashing] = [now, 0];
    if (signal === SIGNAL.hashStart) this.#hashStartedAt = now;
    if (signal === SIGNAL.hashStop) this.#hashing += now - this.#hashStartedAt;
    if (signal === SIGNAL.stop)
      this.#intervals.push({ hashing: this.#hashing, rest: now - this.#startedAt - this.#hashing });
    if (signal === SIGNAL.done) this.isDone = true;
  }
}
