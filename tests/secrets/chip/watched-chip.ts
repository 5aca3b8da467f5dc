// A Cortex-M0+ that follows each secret bit through registers, flags and RAM, as valgrind's memcheck does for the other
// builds. Only a branch makes this core's cycles vary, so a step that branches on no secret takes the same cycles for any.
import { CONTACT, FLASH_START, RAM_START } from "../../../dist/workers/chips/cortex-m0/bus.js";
import { CortexM0 } from "../../../dist/workers/chips/cortex-m0/emulator.js";

const [SP, LR, PC] = [13, 14, 15];
const [N, Z, C, V] = [8, 4, 2, 1];
const ALL = 0xffffffff;

/** Each pair of conditions, from EQ and NE on, reads these flags. */
const FLAGS_READ = [Z, C, N, V, C | Z, N | V, N | Z | V];

/** These are the accesses with an offset in a register: the bytes, and whether they are loaded or loaded with a sign. */
const INDEXED = [[4], [2], [1], [1, "signed"], [4, "load"], [2, "load"], [1, "load"], [2, "signed"]];

const extend = (value, bytes) => (value << (32 - 8 * bytes)) >> (32 - 8 * bytes);
const swapHalves = (value) => (value << 16) | (value >>> 16);
const swapInHalves = (value) => ((value & 0x00ff00ff) << 8) | ((value >>> 8) & 0x00ff00ff);

/** These give what an instruction does to a value, and so also what it does to the mask of the value's secret bits. */
const SHIFTS = [
  (value, by) => (by < 32 ? value << by : 0),
  (value, by) => (by < 32 ? value >>> by : 0),
  (value, by) => value >> Math.min(by, 31),
  (value, by) => (value >>> by) | (value << (32 - (by % 32))),
];
const EXTENSIONS = [(v) => extend(v, 2), (v) => extend(v, 1), (v) => v & 0xffff, (v) => v & 0xff];
const REVERSALS = [(v) => swapHalves(swapInHalves(v)), swapInHalves, undefined, (v) => extend(swapInHalves(v), 2)];

export class WatchedChip extends CortexM0 {
  /** Each leak's kind stands under the address of its instruction. */
  leaks = new Map();
  classifiedBytes = 0;

  #image;
  #values;
  #masks = new Uint32Array(16);
  #flags = 0;
  #ram;
  #rangeStart = 0;

  constructor(image, ramBytes) {
    super(image, ramBytes);
    this.#image = new DataView(image.buffer, image.byteOffset, image.length);
    this.#values = this.bus.core.registers;
    this.#ram = new DataView(new ArrayBuffer(this.bus.ramEnd - RAM_START));
  }

  takeContact(contact, value) {
    super.takeContact(contact, value);
    if (contact === CONTACT.rangeStart) this.#rangeStart = value - RAM_START;
    if (contact === CONTACT.classify) this.classifiedBytes += value;
    if ((contact === CONTACT.classify || contact === CONTACT.declassify) && this.#rangeStart >= 0)
      new Uint8Array(this.#ram.buffer, this.#rangeStart, value).fill(contact === CONTACT.classify ? 0xff : 0);
  }

  execute(instructions) {
    for (let left = instructions; left > 0 && !this.isDone; left--) {
      this.#follow(this.#image.getUint16(this.#values[PC] - FLASH_START, true));
      super.execute(1);
    }
  }

  #requirePublic(mask, kind) {
    if (mask !== 0) this.leaks.set(this.#values[PC], kind);
  }

  /** A result is known not to be zero if one of its public bits is set. */
  #setResult(to, mask, value = 0) {
    if (to !== undefined) this.#masks[to] = mask;
    const zero = mask !== 0 && (value & ~mask) === 0 ? Z : 0;
    this.#flags = (this.#flags & (C | V)) | (mask >>> 31 ? N : 0) | zero;
  }

  /** A carry takes a secret bit to every higher one. */
  #sum(to, mask) {
    if (to !== undefined) this.#masks[to] = mask | -mask;
    this.#flags = mask === 0 ? 0 : N | Z | C | V;
  }

  #shift(kind, to, from, by) {
    const mask = this.#masks[from];
    this.#setResult(to, SHIFTS[kind](mask, by), SHIFTS[kind](this.#values[from], by));
    if (by === 0) return;
    const before = SHIFTS[kind](mask, by - 1);
    this.#flags = (this.#flags & ~C) | ((kind === 0 ? before >>> 31 : before & 1) ? C : 0);
  }

  #access(register, address, bytes, kind) {
    const [ram, at] = [this.#ram, address - RAM_START];
    const isInRam = at >= 0 && at < ram.byteLength;
    if (kind) {
      const mask = !isInRam
        ? 0
        : bytes === 4
          ? ram.getUint32(at, true)
          : bytes === 2
            ? ram.getUint16(at, true)
            : ram.getUint8(at);
      this.#masks[register] = kind === "signed" ? extend(mask, bytes) : mask;
    } else if (isInRam) {
      for (let byte = 0; byte < bytes; byte++) ram.setUint8(at + byte, this.#masks[register] >>> (8 * byte));
    }
  }

  #accessAll(list, address, kind) {
    for (let register = 0, at = address; list >> register !== 0; register++) {
      if ((list >> register) & 1) this.#access(register, (at += 4) - 4, 4, kind);
    }
  }

  #calculate(operation, to, from) {
    const [a, b, x, y] = [this.#values[to], this.#values[from], this.#masks[to], this.#masks[from]];
    const carry = this.#flags & C ? 1 : 0;
    const both = (x & y) | (x & b) | (a & y);
    switch (operation) {
      case 0:
        return this.#setResult(to, both, a & b);
      case 1:
        return this.#setResult(to, to === from ? 0 : x | y, a ^ b);
      case 2:
      case 3:
      case 4:
      case 7:
        return y & 0xff ? this.#sum(to, ALL) : this.#shift(Math.min(operation - 2, 3), to, to, b & 0xff);
      case 5:
        return this.#sum(to, x | y | carry);
      case 6:
        return this.#sum(to, (to === from ? 0 : x | y) | carry);
      case 8:
        return this.#setResult(undefined, both, a & b);
      case 9:
        return this.#sum(to, y);
      case 10:
      case 11:
        return this.#sum(undefined, x | y);
      case 12:
        return this.#setResult(to, (x & y) | (x & ~b) | (~a & y), a | b);
      case 13:
        return this.#setResult(to, x | y | -(x | y));
      case 14:
        return this.#setResult(to, (x & y) | (x & ~b) | (a & y), a & ~b);
      default:
        return this.#setResult(to, y, ~b);
    }
  }

  /** These add, compare, move and branch with any of the sixteen registers. */
  #followSpecial(opcode) {
    const [masks, operation] = [this.#masks, (opcode >> 8) & 3];
    const [to, from] = [(opcode & 7) | ((opcode >> 4) & 8), (opcode >> 3) & 15];
    const either = masks[to] | masks[from];
    if (operation === 1) this.#sum(undefined, either);
    else if (operation === 3 || to === PC) this.#requirePublic(masks[from], "branch");
    else masks[to] = operation === 0 ? either | -either : masks[from];
    if (opcode >> 7 === 0b010001111) masks[LR] = 0;
  }

  #followStack(opcode, to, from) {
    const [kind, masks, stack] = [(opcode >> 8) & 15, this.#masks, this.#values[SP]];
    if (kind === 2) masks[to] = EXTENSIONS[(opcode >> 6) & 3](masks[from]);
    if (kind === 10) masks[to] = REVERSALS[(opcode >> 6) & 3](masks[from]);
    if (kind >> 1 === 6) this.#accessAll(opcode & 0xff, stack, "load");
    if (kind >> 1 !== 2) return;
    const list = (opcode & 0xff) | ((kind & 1) << LR);
    let count = 0;
    for (let rest = list; rest !== 0; rest &= rest - 1) count++;
    this.#accessAll(list, stack - 4 * count);
  }

  /** The encodings are those of the ARMv6-M Architecture Reference Manual, by their top four bits. */
  #follow(opcode) {
    const [values, masks] = [this.#values, this.#masks];
    const [to, from, third, upper] = [opcode & 7, (opcode >> 3) & 7, (opcode >> 6) & 7, (opcode >> 8) & 7];
    const [group, offset, loads] = [opcode >> 12, (opcode >> 6) & 31, opcode & 0x800 ? "load" : undefined];
    if (opcode < 0x1800) this.#shift(opcode >> 11, to, from, opcode < 0x800 ? offset : offset || 32);
    else if (group === 1) this.#sum(to, masks[from] | (opcode & 0x400 ? 0 : masks[third]));
    else if (group === 2 && !loads) this.#setResult(upper, 0);
    else if (group <= 3) this.#sum(group === 3 ? upper : undefined, masks[upper]);
    else if (opcode < 0x4400) this.#calculate((opcode >> 6) & 15, to, from);
    else if (opcode < 0x4800) this.#followSpecial(opcode);
    else if (group === 4 || group === 10) masks[upper] = 0;
    else if (group === 5) {
      this.#requirePublic(masks[from] | masks[third], "address");
      this.#access(to, (values[from] + values[third]) >>> 0, ...INDEXED[(opcode >> 9) & 7]);
    } else if (group <= 8) {
      const bytes = [4, 1, 2][group - 6];
      this.#requirePublic(masks[from], "address");
      this.#access(to, values[from] + bytes * offset, bytes, loads);
    } else if (group === 9) this.#access(upper, values[SP] + 4 * (opcode & 0xff), 4, loads);
    else if (group === 11) this.#followStack(opcode, to, from);
    else if (group === 12) {
      this.#requirePublic(masks[upper], "address");
      this.#accessAll(opcode & 0xff, values[upper], loads);
    } else if (group === 13) this.#requirePublic(this.#flags & FLAGS_READ[(opcode >> 9) & 7], "branch");
    else if (group === 15) masks[LR] = 0;
  }
}
