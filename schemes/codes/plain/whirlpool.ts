// Whirlpool (ISO/IEC 10118-3), with which FSB ends. A row of the state is two words, with its first byte highest.

const BLOCK_BYTES = 64;
const LENGTH_BYTES = 32;
const ROUNDS = 10;

const nibbles = (hex: string): number[] => Array.from(hex, (digit) => parseInt(digit, 16));
const E = nibbles("1B9CD6F3E874A250");
const T = nibbles("7CBDE49F638A2510");
const MIXING_ROW = [1, 1, 4, 1, 8, 5, 2, 9];

function substitute(byte: number): number {
  const [a, b] = [E[byte >> 4]!, E.indexOf(byte & 15)];
  const c = T[a ^ b]!;
  return (E[a ^ c]! << 4) | E.indexOf(b ^ c);
}

function multiply(a: number, b: number): number {
  let product = 0;
  for (; b > 0; b >>= 1, a = (a << 1) ^ (a >> 7 ? 0x11d : 0)) if (b & 1) product ^= a;
  return product;
}

export function wordsOf(bytes: Uint8Array): Int32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return Int32Array.from({ length: bytes.length / 4 }, (_, at) => view.getInt32(4 * at));
}

export function bytesOf(words: Int32Array): Uint8Array {
  const bytes = new Uint8Array(4 * words.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = words[at >> 2]! >>> (24 - 8 * (at & 3));
  return bytes;
}

/** Pads with 80, zeros and the length in bits, which has a field of `lengthBytes`. */
export function padded(data: Uint8Array, blockBytes: number, lengthBytes: number): Uint8Array {
  const bytes = new Uint8Array(Math.ceil((data.length + 1 + lengthBytes) / blockBytes) * blockBytes);
  bytes.set(data);
  bytes[data.length] = 0x80;
  new DataView(bytes.buffer).setBigUint64(bytes.length - 8, BigInt(8 * data.length));
  return bytes;
}

const SBOX = Uint8Array.from({ length: 256 }, (_, byte) => substitute(byte));
const CONSTANTS = wordsOf(SBOX);

/** Each column and byte adds one row: the substituted byte times a shift of the mixing row. */
const MIXED = wordsOf(
  Uint8Array.from({ length: 8 * 256 * 8 }, (_, at) => {
    const [column, byte, place] = [at >> 11, (at >> 3) & 255, at & 7];
    return multiply(SBOX[byte]!, MIXING_ROW[(place - column) & 7]!);
  }),
);

/** Substitutes, moves column j down by j, and mixes each row. */
function round(state: Int32Array): Int32Array {
  const rows = new Int32Array(16);
  for (let row = 0; row < 8; row++) {
    for (let column = 0; column < 8; column++) {
      const word = state[2 * ((row - column) & 7) + (column >> 2)]!;
      const entry = 2 * (256 * column + ((word >>> (24 - 8 * (column & 3))) & 255));
      rows[2 * row]! ^= MIXED[entry]!;
      rows[2 * row + 1]! ^= MIXED[entry + 1]!;
    }
  }
  return rows;
}

function addInto(sum: Int32Array, term: Int32Array): Int32Array {
  for (let at = 0; at < term.length; at++) sum[at]! ^= term[at]!;
  return sum;
}

export function whirlpool(data: Uint8Array): Uint8Array {
  const message = wordsOf(padded(data, BLOCK_BYTES, LENGTH_BYTES));
  const chain = new Int32Array(16);
  for (let at = 0; at < message.length; at += 16) {
    let key: Int32Array = chain.slice();
    let state: Int32Array = addInto(chain, message.subarray(at, at + 16));
    for (let index = 0; index < ROUNDS; index++) {
      key = addInto(round(key), CONSTANTS.subarray(2 * index, 2 * index + 2));
      state = addInto(round(state), key);
    }
    addInto(chain, state);
  }
  return bytesOf(chain);
}
