// The memory of an RP2040, as wasm/chips/cortex-m0/layout.ld lays it out. rp2040js's own map has a fixed RAM, and lets
// pass the accesses on which the real core faults.
import { RP2040 } from "rp2040js";
import { FLASH_LINE_BYTES, type Footprint } from "../chip.js";

export const FLASH_START = 0x10000000;
export const RAM_START = 0x20000000;

/** wasm/chips/cortex-m0/contacts.h has these words at an address that the real chip leaves unused. */
const CONTACTS_START = 0x30000000;
export const CONTACT = { byte: 0, signal: 4, heapEnd: 8, rangeStart: 12, classify: 16, declassify: 20 };

const STACK_POINTER = 13;

export interface Contacts {
  read(): number;
  write(contact: number, value: number): void;
}

function fault(address: number, bytes: number): never {
  throw new Error(`it faulted on ${bytes} B at the address 0x${(address >>> 0).toString(16)}`);
}

/** Gives the bytes in each of the three widths that the core uses. */
function viewsOf(length: number): [Uint8Array, Uint16Array, Uint32Array] {
  const buffer = new ArrayBuffer(FLASH_LINE_BYTES * Math.ceil(length / FLASH_LINE_BYTES));
  return [new Uint8Array(buffer), new Uint16Array(buffer), new Uint32Array(buffer)];
}

export class Bus extends RP2040 {
  readonly ramEnd: number;

  readonly #contacts: Contacts;
  readonly #flash8: Uint8Array;
  readonly #flash16: Uint16Array;
  readonly #flash32: Uint32Array;
  readonly #ram8: Uint8Array;
  readonly #ram16: Uint16Array;
  readonly #ram32: Uint32Array;
  readonly #isLineUsed: Uint8Array;
  #heapEnd = RAM_START;
  #leastFree: number;

  constructor(image: Uint8Array, ramBytes: number, contacts: Contacts) {
    super();
    [this.#flash8, this.#flash16, this.#flash32] = viewsOf(image.length);
    [this.#ram8, this.#ram16, this.#ram32] = viewsOf(ramBytes);
    this.#flash8.set(image);
    this.#isLineUsed = new Uint8Array(this.#flash8.length / FLASH_LINE_BYTES);
    this.#contacts = contacts;
    this.#leastFree = this.#ram8.length;
    this.ramEnd = RAM_START + this.#ram8.length;
  }

  /** The constructor of RP2040 calls this before there is any memory to start from. */
  override reset(): void {}

  /** Gives what has been used since the last call. */
  takeFootprint(): Footprint {
    const lines = [...this.#isLineUsed.keys()].filter((line) => this.#isLineUsed[line]);
    const ramBytes = this.#ram8.length - this.#leastFree;
    this.#isLineUsed.fill(0);
    this.#leastFree = this.#ram8.length;
    return { ramBytes, flashLines: Uint32Array.from(lines) };
  }

  override readUint8(address: number): number {
    const value = address < RAM_START ? this.#flash8[this.#inFlash(address)] : this.#ram8[address - RAM_START];
    return value ?? fault(address, 1);
  }

  override readUint16(address: number): number {
    if (address & 1) fault(address, 2);
    const value =
      address < RAM_START ? this.#flash16[this.#inFlash(address) >> 1] : this.#ram16[(address - RAM_START) >> 1];
    return value ?? fault(address, 2);
  }

  override readUint32(address: number): number {
    if (address & 3) fault(address, 4);
    if (address === CONTACTS_START + CONTACT.byte) return this.#contacts.read();
    const value =
      address < RAM_START ? this.#flash32[this.#inFlash(address) >> 2] : this.#ram32[(address - RAM_START) >> 2];
    return value ?? fault(address, 4);
  }

  override writeUint8(address: number, value: number): void {
    this.#ram8[this.#inRam(address, 1)] = value;
  }

  override writeUint16(address: number, value: number): void {
    this.#ram16[this.#inRam(address, 2) >> 1] = value;
  }

  override writeUint32(address: number, value: number): void {
    if (address < CONTACTS_START) this.#ram32[this.#inRam(address, 4) >> 2] = value;
    else if (address === CONTACTS_START + CONTACT.heapEnd) this.#heapEnd = value;
    else if (address <= CONTACTS_START + CONTACT.declassify) this.#contacts.write(address - CONTACTS_START, value);
    else fault(address, 4);
  }

  #inFlash(address: number): number {
    const offset = address - FLASH_START;
    this.#isLineUsed[offset >> 3] = 1;
    return offset;
  }

  /** Free RAM lies between the heap and the stack. A push writes below the stack pointer before it moves that. */
  #inRam(address: number, bytes: number): number {
    if (address < RAM_START || address >= this.ramEnd || address & (bytes - 1)) fault(address, bytes);
    const stack = this.core.registers[STACK_POINTER] ?? 0;
    const free = (address < stack && address >= this.#heapEnd ? address : stack) - this.#heapEnd;
    if (free < this.#leastFree) {
      if (free < 0) throw new Error("its stack ran into its heap");
      this.#leastFree = free;
    }
    return address - RAM_START;
  }
}
