// The square part R of H = (I | R) and G = (I | R). A structured one is multiplied from its blocks' first rows.
import type { ByteStream } from "../../shared/script/stream.js";
import type { Code } from "../roles.js";
import { BLOCK, drawnElements } from "../sets.js";
import { pack, unpack, type GaloisField, type Vector } from "./field.js";

type Kind = Code["matrix"];

export interface Matrix {
  /** R · v. */
  timesColumn(vector: Vector): Vector;
}

/** Packs the bits into `count` words, with the first bit lowest. */
function toWords(bits: Vector, count: number): Int32Array {
  const bytes = new Uint8Array(4 * count);
  bytes.set(pack(bits, 1));
  return new Int32Array(bytes.buffer); // every engine that runs WebAssembly is little-endian in practice
}

/** Copies `length` bits of a packed string, from bit `start`, into `count` words. */
function wordsAt(packed: Uint8Array, start: number, length: number, count: number): Int32Array {
  const bytes = new Uint8Array(4 * count);
  const [first, shift] = [start >> 3, start & 7];
  for (let at = 0; 8 * at < length; at++) {
    bytes[at] = (packed[first + at]! | ((packed[first + at + 1] ?? 0) << 8)) >> shift;
  }
  if (length % 8 > 0) bytes[length >> 3]! &= (1 << (length % 8)) - 1;
  return new Int32Array(bytes.buffer);
}

function parityOf(word: number): number {
  for (let shift = 16; shift > 0; shift >>= 1) word ^= word >>> shift;
  return word & 1;
}

/** The lower group of each pair of groups of 1, 2, 4, 8 and 16 bits. */
const LOWER_GROUPS = [0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff];

/** Moves bit t to t XOR `row`, for a row below 32. */
function swapGroups(word: number, row: number): number {
  for (let level = 0; level < LOWER_GROUPS.length; level++) {
    const [size, lower] = [1 << level, LOWER_GROUPS[level]!];
    if (row & size) word = ((word & lower) << size) | ((word >>> size) & lower);
  }
  return word;
}

export class BinaryMatrix implements Matrix {
  readonly #kind: Kind;
  readonly #k: number;
  /** A row has this many words, which make a whole number of blocks. */
  readonly #words: number;
  /** A random matrix stores every row, and a structured one the first of each 64. */
  readonly #stored: Int32Array[];
  readonly #derived: Int32Array;

  constructor(kind: Kind, k: number, packed: Uint8Array) {
    this.#kind = kind;
    this.#k = k;
    this.#words = 2 * Math.ceil(k / BLOCK);
    const length = kind === "random" ? k : 32 * this.#words;
    this.#stored = Array.from({ length: drawnElements(kind, k) / length }, (_, row) =>
      wordsAt(packed, row * length, length, this.#words),
    );
    this.#derived = new Int32Array(this.#words);
  }

  timesColumn(vector: Vector): Vector {
    const column = toWords(vector, this.#words);
    const product = new Uint16Array(this.#k);
    for (let index = 0; index < this.#k; index++) {
      const row = this.#row(index);
      let sum = 0;
      for (let at = 0; at < this.#words; at++) sum ^= row[at]! & column[at]!;
      product[index] = parityOf(sum);
    }
    return product;
  }

  /** u · R. */
  rowTimes(vector: Vector): Vector {
    const sum = new Int32Array(this.#words);
    for (let index = 0; index < this.#k; index++) {
      if (vector[index] === 0) continue;
      const row = this.#row(index);
      for (let at = 0; at < this.#words; at++) sum[at]! ^= row[at]!;
    }
    return unpack(new Uint8Array(sum.buffer), this.#k, 1);
  }

  /** The returned row is valid until the next call. */
  #row(index: number): Int32Array {
    if (this.#kind === "random") return this.#stored[index]!;
    const first = this.#stored[Math.floor(index / BLOCK)]!;
    // In both kinds, 32 rows down a block's two words have changed places.
    const [flip, shift] = [(index >> 5) & 1, index & 31];
    for (let at = 0; at < this.#words; at++) {
      const [own, other] = [first[at ^ flip]!, first[at ^ flip ^ 1]!];
      this.#derived[at] =
        this.#kind === "qc" ? (own << shift) | ((other >>> 1) >>> (31 - shift)) : swapGroups(own, shift);
    }
    return this.#derived;
  }
}

class FieldMatrix implements Matrix {
  readonly #field: GaloisField;
  readonly #kind: Kind;
  readonly #k: number;
  readonly #drawn: Vector;

  constructor(field: GaloisField, kind: Kind, k: number, drawn: Vector) {
    this.#field = field;
    this.#kind = kind;
    this.#k = k;
    this.#drawn = drawn;
  }

  timesColumn(vector: Vector): Vector {
    const product = new Uint16Array(this.#k);
    for (let row = 0; row < this.#k; row++) {
      let sum = 0;
      for (let column = 0; column < this.#k; column++) {
        sum ^= this.#field.multiply(this.#drawn[this.#placeOf(row, column)]!, vector[column]!);
      }
      product[row] = sum;
    }
    return product;
  }

  #placeOf(row: number, column: number): number {
    if (this.#kind === "random") return row * this.#k + column;
    const block = (row >> 6) * ((this.#k + BLOCK - 1) >> 6) + (column >> 6);
    return block * BLOCK + ((this.#kind === "qc" ? column - row : column ^ row) & (BLOCK - 1));
  }
}

export function drawMatrix(field: GaloisField, kind: Kind, k: number, stream: ByteStream): BinaryMatrix | FieldMatrix {
  const count = drawnElements(kind, k);
  if (field.bits === 1) return new BinaryMatrix(kind, k, stream.read(field.bytesFor(count)));
  return new FieldMatrix(field, kind, k, field.draw(stream, count));
}
