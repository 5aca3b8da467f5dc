// The hash and the expanding stream of a set: SHAKE256 from js-sha3, or FSB with the Fischer–Stern generator.
import { readAsset } from "#platform";
import { shake256 } from "js-sha3";
import { joinBytes } from "../../../common/bytes.js";
import { PI_TABLE } from "../../shared/pi-table.js";
import { shakeStream, type ByteStream } from "../../shared/script/stream.js";
import type { Code } from "../roles.js";
import { makeFischerStern, STATE_BYTES } from "./fischer-stern.js";
import { makeFsb } from "./fsb.js";

export const TAG = { matrix: 0, key: 1, coins: 2, permutation: 3, mask: 4, commitment: 5 };

/** A stream adds this to its tag, so that its seed is no hash of the same input. */
const FSB_STREAM_TAG = 128;

export interface Symmetric {
  hash(tag: number, ...parts: Uint8Array[]): Uint8Array;
  /** `expected` is about how many bytes will be read. */
  stream(tag: number, expected: number, ...parts: Uint8Array[]): ByteStream;
}

const tagged = (tag: number, parts: Uint8Array[]): Uint8Array => joinBytes(Uint8Array.of(tag), ...parts);

async function loadFsb(): Promise<Symmetric> {
  const pi = await readAsset(PI_TABLE);
  const [fsb, generator] = [makeFsb(pi), makeFischerStern(pi)];
  return {
    hash: (tag, ...parts) => fsb(tagged(tag, parts)),
    stream(tag, _, ...parts) {
      const digests = [0, 1, 2].map((index) => fsb(tagged(tag + FSB_STREAM_TAG, [...parts, Uint8Array.of(index)])));
      return generator(joinBytes(...digests).subarray(0, STATE_BYTES));
    },
  };
}

let fsbPrimitives: Symmetric | undefined;

export async function loadSymmetric({ primitives, hashBytes }: Code): Promise<Symmetric> {
  if (primitives === "fsb") return (fsbPrimitives ??= await loadFsb());
  return {
    hash: (tag, ...parts) => new Uint8Array(shake256.arrayBuffer(tagged(tag, parts), 8 * hashBytes)),
    stream: (tag, expected, ...parts) => shakeStream(tagged(tag, parts), expected),
  };
}
