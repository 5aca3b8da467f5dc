// An ATmega1284P on avr8js, wired as wasm/chips/avr/contacts.h expects: three registers stand for its contacts.
import { avrInstruction, CPU } from "avr8js";
import { Chip } from "../chip.js";
import { Flash } from "./flash.js";

const SIGNAL_REGISTER = 0x3e;
const INPUT_REGISTER = 0x4a;
const OUTPUT_REGISTER = 0x4b;
const STACK_POINTER_HIGH = 0x5e;

const RAM_START = 0x100;
const UNTOUCHED = 0xa5;

export class Avr extends Chip {
  /** 16-bit pointers reach this much RAM. Where data lies makes no difference to the cycles. */
  static readonly MOST_RAM_BYTES = 0x10000 - RAM_START;

  readonly name = "avr";
  readonly numberBytes = 2;
  protected readonly mostCycles = 2e9;

  readonly #flash: Flash;
  readonly #cpu: CPU;

  constructor(image: Uint8Array, ramBytes = Avr.MOST_RAM_BYTES) {
    super();
    this.#flash = new Flash(image);
    const cpu = new CPU(this.#flash.words, ramBytes);
    this.#flash.attach(cpu);
    cpu.data.fill(UNTOUCHED, RAM_START);
    cpu.readHooks[INPUT_REGISTER] = () => this.nextInput();
    cpu.writeHooks[OUTPUT_REGISTER] = (byte) => this.takeOutput(byte);
    cpu.writeHooks[SIGNAL_REGISTER] = (signal) => this.takeSignal(signal);
    // The start-up code puts the stack at the real chip's last address. That one write is moved to this RAM's.
    cpu.writeHooks[STACK_POINTER_HIGH] = () => {
      cpu.data[STACK_POINTER_HIGH] = (cpu.data.length - 1) >> 8;
      cpu.writeHooks[STACK_POINTER_HIGH] = () => false;
      return true;
    };
    this.#cpu = cpu;
  }

  get cycles(): number {
    return this.#cpu.cycles;
  }

  get writtenFlashBytes(): number {
    return this.#flash.writtenBytes;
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

  protected execute(instructions: number): void {
    const cpu = this.#cpu;
    for (let left = instructions; left > 0 && !this.isDone; left--) avrInstruction(cpu);
  }
}
