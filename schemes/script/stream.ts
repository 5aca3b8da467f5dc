import { shake256 } from "js-sha3";
import { joinBytes } from "../../wasm/bindings/bytes.js";

const GENERATOR_TAG = 0xfe;
const SHAKE256_RATE = 136;

/** Output that is read piece by piece, without end. */
export type ReadBytes = (length: number) => Uint8Array;

/**
 * `prefix(n)` gives the stream's first n bytes. js-sha3 cannot resume squeezing, so a read past the end starts
 * again at twice the length, which keeps the total linear. A good `expected` avoids that.
 */
export function streamOf(prefix: (length: number) => Uint8Array, expected: number): ReadBytes {
  let bytes: Uint8Array = new Uint8Array();
  let at = 0;
  return (length) => {
    if (at + length > bytes.length) bytes = prefix(Math.max(at + length, 2 * bytes.length, expected));
    at += length;
    return bytes.slice(at - length, at);
  };
}

/** A role's generator, with the bytes of the core's: the coins, and then SHAKE256 of FE and the seed. */
export function generatorOf(seed: Uint8Array, coins: Uint8Array = new Uint8Array()): ReadBytes {
  const input = joinBytes(Uint8Array.of(GENERATOR_TAG), seed);
  return streamOf((length) => joinBytes(coins, new Uint8Array(shake256.arrayBuffer(input, 8 * length))), SHAKE256_RATE);
}
