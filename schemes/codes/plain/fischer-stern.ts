// The generator of Fischer and Stern (1996) with (n, r, w) = (1024, 512, 100). A step reads its state as the rank
// of a word of weight w, and takes that word's syndrome: 58 bytes of new state and 6 of output.
import { numberOf } from "../../primitives/library/numbers.js";
import { ByteStream } from "../../shared/script/stream.js";
import { bytesOf, wordsOf } from "./whirlpool.js";

const LENGTH = 1024;
const WEIGHT = 100;
const SYNDROME_WORDS = 16;

export const STATE_BYTES = 58;

/** C(j, t) is at [t][j]. */
function binomialTable(): bigint[][] {
  const rows = [Array<bigint>(LENGTH).fill(1n)];
  for (let t = 1; t <= WEIGHT; t++) {
    const row = [0n];
    for (let j = 1; j < LENGTH; j++) row.push(row[j - 1]! + rows[t - 1]![j - 1]!);
    rows.push(row);
  }
  return rows;
}

/** The matrix's columns are the first bytes of `pi`. */
export function makeFischerStern(pi: Uint8Array): (seed: Uint8Array) => ByteStream {
  const binomials = binomialTable();
  const columns = wordsOf(pi.subarray(0, 4 * SYNDROME_WORDS * LENGTH));

  function syndromeOfRank(state: Uint8Array): Uint8Array {
    const sum = new Int32Array(SYNDROME_WORDS);
    let rank = numberOf(state);
    for (let t = WEIGHT, j = LENGTH - 1; t > 0; t--, j--) {
      const row = binomials[t]!;
      while (row[j]! > rank) j--; // it stops at t - 1 at the latest, where the binomial is zero
      rank -= row[j]!;
      for (let at = 0; at < SYNDROME_WORDS; at++) sum[at]! ^= columns[j * SYNDROME_WORDS + at]!;
    }
    return bytesOf(sum);
  }

  return (seed) => {
    let state = seed;
    return new ByteStream(() => {
      const syndrome = syndromeOfRank(state);
      state = syndrome.subarray(0, STATE_BYTES);
      return syndrome.subarray(STATE_BYTES);
    });
  };
}
