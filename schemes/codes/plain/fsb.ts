// FSB-160 (Augot, Finiasz, Gaborit, Manuel and Sendrier, 2008). Bits are numbered from the most significant.
import { numberOf } from "../../primitives/library/numbers.js";
import { bytesOf, padded, whirlpool } from "./whirlpool.js";

const PRIME = 653;
const COLUMN_BITS = 640;
const COLUMN_WORDS = COLUMN_BITS / 32;
const WEIGHT = 80;
const COLUMNS_PER_CHOICE = 16384;
const VECTORS = 2048;
const VECTOR_BYTES = 82;
const BLOCK_BYTES = 60;
const DIGEST_BYTES = 20;

/** Each vector is stored twice over, so that a rotation is a window. */
const DOUBLED_WORDS = 42;

function doubledVectors(pi: Uint8Array): Int32Array {
  const words = new Int32Array(VECTORS * DOUBLED_WORDS);
  for (let index = 0; index < VECTORS; index++) {
    const bytes = pi.subarray(index * VECTOR_BYTES, (index + 1) * VECTOR_BYTES);
    const vector = numberOf(bytes) >> BigInt(8 * VECTOR_BYTES - PRIME);
    const doubled = ((vector << BigInt(PRIME)) | vector) << BigInt(32 * DOUBLED_WORDS - 2 * PRIME);
    const hex = doubled.toString(16).padStart(8 * DOUBLED_WORDS, "0");
    for (let at = 0; at < DOUBLED_WORDS; at++) {
      words[index * DOUBLED_WORDS + at] = parseInt(hex.slice(8 * at, 8 * at + 8), 16);
    }
  }
  return words;
}

/** The block is 80 numbers of six bits, four in each three bytes. */
function digitOf(block: Uint8Array, index: number): number {
  const at = 3 * (index >> 2);
  return (((block[at]! << 16) | (block[at + 1]! << 8) | block[at + 2]!) >> (18 - 6 * (index & 3))) & 63;
}

/** The new state is the sum of 80 columns, each chosen by a byte of the state and six bits of the block. */
function compress(vectors: Int32Array, state: Uint8Array, block: Uint8Array): Uint8Array {
  const sum = new Int32Array(COLUMN_WORDS);
  for (let index = 0; index < WEIGHT; index++) {
    const column = index * COLUMNS_PER_CHOICE + 256 * digitOf(block, index) + state[index]!;
    const start = PRIME - (column % COLUMN_BITS);
    const first = Math.floor(column / COLUMN_BITS) * DOUBLED_WORDS + (start >> 5);
    const shift = start & 31;
    for (let at = 0; at < COLUMN_WORDS; at++) {
      sum[at]! ^= (vectors[first + at]! << shift) | ((vectors[first + at + 1]! >>> 1) >>> (31 - shift));
    }
  }
  return bytesOf(sum);
}

/** `pi` has the parities of the decimals of π. */
export function makeFsb(pi: Uint8Array): (data: Uint8Array) => Uint8Array {
  const vectors = doubledVectors(pi);
  return (data) => {
    const message = padded(data, BLOCK_BYTES, 8);
    let state: Uint8Array = new Uint8Array(WEIGHT);
    for (let at = 0; at < message.length; at += BLOCK_BYTES) {
      state = compress(vectors, state, message.subarray(at, at + BLOCK_BYTES));
    }
    return whirlpool(state).slice(0, DIGEST_BYTES);
  };
}
