// An ATmega1284P on avr8js, wired as wasm/chips/avr/firmware.c expects: three registers stand for its contacts.
import { avrInstruction, CPU } from "avr8js";
import type { Cycles } from "../../wasm/bindings/outcome.js";
import { Flash } from "./flash.js";

const SIGNAL_REGISTER = 0x3e;
const INPUT_REGISTER = 0x4a;
const OUTPUT_REGISTER = 0x4b;
const STACK_POINTER_HIGH = 0x5e;

/** wasm/chips/avr/signals.h has the same numbers. */
const SIGNAL = { start: 1, stop: 2, hashStart: 3, hashStop: 4, done: 5 };

const RAM_START = 0x100;

/** 16-bit pointers reach this much RAM. Where data lies makes no difference to the cycles. */
export const MOST_RAM_BYTES = 0x10000 - RAM_START;

const UNTOUCHED = 0xa5;
const INSTRUCTIONS_BETWEEN_REPORTS = 1 << 20;
const MOST_CYCLES_A_REQUEST = 2e9;

export interface ChipReply {
  bytes: Uint8Array;
  /** Each interval of work lies between the signals start and stop. */
  intervals: Cycles[];
}

export class Chip {
  /** This is called now and then with the cycles so far. */
  onProgress: ((cycles: number) => void) | undefined;

  readonly flash: Flash;

  readonly #cpu: CPU;
  #input = new Uint8Array().values();
  #output: number[] = [];
  #intervals: Cycles[] = [];
  #startedAt = 0;
  #hashStartedAt = 0;
  #hashing = 0;
  #isDone = false;

  /** With more RAM than the real chip has, a program that is too large can still say by how much. */
  constructor(image: Uint8Array, ramBytes: number) {
    this.flash = new Flash(image);
    const cpu = new CPU(this.flash.words, ramBytes);
    this.flash.attach(cpu);
    cpu.data.fill(UNTOUCHED, RAM_START);
    cpu.readHooks[INPUT_REGISTER] = () => this.#input.next().value ?? 0;
    cpu.writeHooks[OUTPUT_REGISTER] = (byte) => void this.#output.push(byte);
    cpu.writeHooks[SIGNAL_REGISTER] = (signal) => this.#receive(signal);
    // The start-up code puts the stack at the real chip's last address. That one write is moved to this RAM's.
    cpu.writeHooks[STACK_POINTER_HIGH] = () => {
      cpu.data[STACK_POINTER_HIGH] = (cpu.data.length - 1) >> 8;
      cpu.writeHooks[STACK_POINTER_HIGH] = () => false;
      return true;
    };
    this.#cpu = cpu;
  }

  exchange(request: Uint8Array<ArrayBuffer>): ChipReply {
    this.#input = request.values();
    this.#output = [];
    this.#intervals = [];
    this.#isDone = false;
    const limit = this.#cpu.cycles + MOST_CYCLES_A_REQUEST;
    while (!this.#runAWhile()) {
      if (this.#cpu.cycles > limit) throw new Error("the chip does not answer");
      this.onProgress?.(this.#cpu.cycles);
    }
    return { bytes: Uint8Array.from(this.#output), intervals: this.#intervals };
  }

  /** The peak is all RAM but the longest run of unwritten bytes, which lies between the heap and the stack. */
  peakRamBytes(): number {
    const ram = this.#cpu.data.subarray(RAM_START);
    let longest = 0;
    let current = 0;
    for (const byte of ram) {
      current = byte === UNTOUCHED ? current + 1 : 0;
      if (current > longest) longest = current;
    }
    return ram.length - longest;
  }

  #runAWhile(): boolean {
    const cpu = this.#cpu;
    for (let left = INSTRUCTIONS_BETWEEN_REPORTS; left > 0 && !this.#isDone; left--) avrInstruction(cpu);
    return this.#isDone;
  }

  #receive(signal: number): void {
    const now = this.#cpu.cycles;
    if (signal === SIGNAL.start) [this.#startedAt, this.#hashing] = [now, 0];
    if (signal === SIGNAL.hashStart) this.#hashStartedAt = now;
    if (signal === SIGNAL.hashStop) this.#hashing += now - this.#hashStartedAt;
    if (signal === SIGNAL.stop)
      this.#intervals.push({ hashing: this.#hashing, rest: now - this.#startedAt - this.#hashing });
    if (signal === SIGNAL.done) this.#isDone = true;
  }
}
