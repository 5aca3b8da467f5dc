import { shake256 } from "js-sha3";
import { joinBytes } from "../../../common/bytes.js";

const GENERATOR_TAG = 0xfe;
const SHAKE256_RATE = 136;

/** The bytes of a word that is tried for a number below `bound`, as in the core. */
export const wordBytes = (bound: number): number => (bound <= 4096 ? 2 : 4);

/** A stream is read piece by piece, and never ends. */
export class ByteStream {
  readonly #refill: () => Uint8Array;
  #ready: Uint8Array;
  #at = 0;

  constructor(refill: () => Uint8Array, first: Uint8Array = new Uint8Array()) {
    this.#refill = refill;
    this.#ready = first;
  }

  byte(): number {
    if (this.#at === this.#ready.length) [this.#ready, this.#at] = [this.#refill(), 0];
    return this.#ready[this.#at++] ?? 0;
  }

  read(length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    for (let at = 0; at < length; at++) bytes[at] = this.byte();
    return bytes;
  }

  /** A uniform number, by rejection of little-endian words. */
  below(bound: number): number {
    const isLong = wordBytes(bound) === 4;
    const words = isLong ? 2 ** 32 : 2 ** 16;
    for (;;) {
      let word = this.byte() | (this.byte() << 8);
      if (isLong) word += 2 ** 16 * (this.byte() | (this.byte() << 8));
      if (word < words - (words % bound)) return word % bound;
    }
  }
}

/**
 * js-sha3 cannot resume squeezing, so a read past the end starts again at twice the length, which keeps the
 * total linear. A good `expected` length avoids that.
 */
export function shakeStream(input: Uint8Array, expected: number, first?: Uint8Array): ByteStream {
  let given = 0;
  return new ByteStream(() => {
    const length = Math.max(2 * given, Math.ceil(expected / SHAKE256_RATE) * SHAKE256_RATE);
    const fresh = new Uint8Array(shake256.arrayBuffer(input, 8 * length)).subarray(given);
    given = length;
    return fresh;
  }, first);
}

/** A role's generator, with the bytes of the core's: the coins, and then SHAKE256 of FE and the seed. */
function generatorOf(seed: Uint8Array, coins?: Uint8Array): ByteStream {
  return shakeStream(joinBytes(Uint8Array.of(GENERATOR_TAG), seed), SHAKE256_RATE, coins);
}

/** A generator that can take fresh randomness between steps. */
export class RoleGenerator {
  #stream: ByteStream;
  #fresh: Uint8Array | undefined;

  constructor(seed: Uint8Array, coins?: Uint8Array) {
    this.#stream = generatorOf(seed, coins);
  }

  /** The hashing waits for a read, since most steps draw nothing. */
  stir(fresh: Uint8Array): void {
    this.#fresh = fresh;
  }

  read(length: number): Uint8Array {
    if (this.#fresh) this.#stream = generatorOf(joinBytes(this.#stream.read(this.#fresh.length), this.#fresh));
    this.#fresh = undefined;
    return this.#stream.read(length);
  }
}
