// The chip's flash, with the self-programming that avr8js lacks. Erasing and writing a page take no cycles here. On
// the real chip each takes about 4 ms.
import type { CPU } from "avr8js";
import { CHIPS } from "../specification.js";

const BOOT_SECTION = 0x1fc00;
const PAGE_WORDS = 128;
const ERASED = 0xffff;
const TRAILER_BYTES = 2;

const CONTROL_REGISTER = 0x57;
const COMMAND = { fill: 0x01, erase: 0x03, write: 0x05 };
const Z_REGISTER = 30;
const Z_EXTENSION = 0x5b;

export class Flash {
  /** With any more than the chip's own, avr8js would assume a 22-bit program counter. */
  readonly words = new Uint16Array(CHIPS.avr.flashBytes / 2).fill(ERASED);

  readonly #buffer = new Uint16Array(PAGE_WORDS).fill(ERASED);
  readonly #writtenPages = new Set<number>();

  /** An image is the program, the boot section, and the length of that in two bytes. */
  constructor(image: Uint8Array) {
    const [low = 0, high = 0] = image.subarray(-TRAILER_BYTES);
    const programBytes = image.length - TRAILER_BYTES - (low + 256 * high);
    const bytes = new Uint8Array(this.words.buffer);
    bytes.set(image.subarray(0, programBytes));
    bytes.set(image.subarray(programBytes, -TRAILER_BYTES), BOOT_SECTION);
  }

  get writtenBytes(): number {
    return 2 * PAGE_WORDS * this.#writtenPages.size;
  }

  /** The SPM instruction must follow its command at once, so the command itself does the work. */
  attach(cpu: CPU): void {
    cpu.writeHooks[CONTROL_REGISTER] = (command) => {
      if (2 * cpu.pc >= BOOT_SECTION) this.#perform(cpu, command);
      return true; // the register stays clear, which says that it is done
    };
  }

  #perform({ data, dataView }: CPU, command: number): void {
    const word = (0x10000 * (data[Z_EXTENSION] ?? 0) + dataView.getUint16(Z_REGISTER, true)) >> 1;
    const start = word - (word % PAGE_WORDS);
    const page = this.words.subarray(start, start + PAGE_WORDS);
    if (command === COMMAND.fill) this.#buffer[word - start] = dataView.getUint16(0, true);
    if (command === COMMAND.erase) page.fill(ERASED);
    if (command !== COMMAND.write) return;
    // Writing can only clear bits.
    page.set(page.map((old, at) => old & (this.#buffer[at] ?? ERASED)));
    this.#buffer.fill(ERASED);
    this.#writtenPages.add(start);
  }
}
