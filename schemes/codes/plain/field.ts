// GF(2^m), and vectors over it with an element in each entry.
import type { ByteStream } from "../../shared/script/stream.js";

export type Vector = Uint16Array;

/** A primitive modulus for each m from 1. */
const MODULI = [
  0x3, 0x7, 0xb, 0x13, 0x25, 0x43, 0x83, 0x11d, 0x211, 0x409, 0x805, 0x1053, 0x201b, 0x402b, 0x8003, 0x1002d,
];

/** Each element takes `bits` bits, with the lowest first. */
export function pack(vector: Vector, bits: number): Uint8Array {
  const bytes = new Uint8Array(Math.ceil((vector.length * bits) / 8));
  let [held, count, next] = [0, 0, 0];
  for (let at = 0; at < vector.length; at++) {
    held |= vector[at]! << count;
    for (count += bits; count >= 8; count -= 8, held >>= 8) bytes[next++] = held;
  }
  if (count > 0) bytes[next] = held;
  return bytes;
}

export function unpack(bytes: Uint8Array, length: number, bits: number): Vector {
  const vector = new Uint16Array(length);
  let [held, count, next] = [0, 0, 0];
  for (let at = 0; at < length; at++, held >>= bits, count -= bits) {
    for (; count < bits; count += 8) held |= bytes[next++]! << count;
    vector[at] = held & ((1 << bits) - 1);
  }
  return vector;
}

/** The sum is as long as `a`. */
export function add(a: Vector, b: Vector): Vector {
  const sum = new Uint16Array(a.length);
  for (let at = 0; at < a.length; at++) sum[at] = a[at]! ^ b[at]!;
  return sum;
}

export function weightOf(vector: Vector): number {
  let weight = 0;
  for (let at = 0; at < vector.length; at++) if (vector[at] !== 0) weight++;
  return weight;
}

export class GaloisField {
  readonly bits: number;
  /** The number of elements other than zero. */
  readonly #units: number;
  /** The powers are stored twice over, so that a sum of logarithms needs no reduction. */
  readonly #powers: Uint16Array;
  readonly #logs: Uint16Array;

  constructor(bits: number) {
    this.bits = bits;
    this.#units = 2 ** bits - 1;
    this.#powers = new Uint16Array(2 * this.#units);
    this.#logs = new Uint16Array(2 ** bits);
    for (let log = 0, power = 1; log < this.#units; log++) {
      this.#powers[log] = this.#powers[log + this.#units] = power;
      this.#logs[power] = log;
      power = (power << 1) ^ (power >> (bits - 1) ? MODULI[bits - 1]! : 0);
    }
  }

  multiply(a: number, b: number): number {
    return a === 0 || b === 0 ? 0 : this.#powers[this.#logs[a]! + this.#logs[b]!]!;
  }

  /** `b` is not zero. */
  divide(a: number, b: number): number {
    return a === 0 ? 0 : this.#powers[this.#logs[a]! + this.#units - this.#logs[b]!]!;
  }

  /** a + factor · b. */
  addMultiple(a: Vector, factor: number, b: Vector): Vector {
    return a.map((element, at) => element ^ this.multiply(factor, b[at]!));
  }

  bytesFor(length: number): number {
    return Math.ceil((length * this.bits) / 8);
  }

  pack(vector: Vector): Uint8Array {
    return pack(vector, this.bits);
  }

  draw(stream: ByteStream, length: number): Vector {
    return unpack(stream.read(this.bytesFor(length)), length, this.bits);
  }

  /** Over GF(2) there is no choice, and nothing is read. */
  drawNonzero(stream: ByteStream): number {
    return this.bits === 1 ? 1 : 1 + stream.below(this.#units);
  }
}
