// How rounds turn into a cheat's odds. All results are −log2 of those odds.
import { MOST_ROUNDS } from "../shared/settings.js";

export type Purpose = "identify" | "sign";

/** A three-pass cheat survives a round with odds 2/3, and a five-pass one with q / (2 (q − 1)). */
export function oddsOfOneRound(m: number): number {
  return m === 1 ? 2 / 3 : 2 ** m / (2 * (2 ** m - 1));
}

/** log2(2^a + 2^b), where the powers themselves would overflow. */
function addLogs(a: number, b: number): number {
  return Math.max(a, b) + Math.log2(1 + 2 ** -Math.abs(a - b));
}

/**
 * Kales and Zaverucha (2020): a forger first grinds until `hits` of its guesses of α are right, and then
 * grinds the other rounds' bits. Returns the cheapest split.
 */
export function fivePassForgery(m: number, rounds: number): { bits: number; hits: number } {
  const luck = 1 / (2 ** m - 1);
  let best = { bits: Infinity, hits: 0 };
  let exactly = rounds * Math.log2(luck); // log2 Pr[exactly `hits`]
  let atLeast = -Infinity;
  for (let hits = rounds; hits >= 0; hits--) {
    atLeast = addLogs(atLeast, exactly);
    const bits = addLogs(-atLeast, rounds - hits);
    if (bits < best.bits) best = { bits, hits };
    exactly += Math.log2((hits / (rounds - hits + 1)) * ((1 - luck) / luck));
  }
  return best;
}

export function soundnessBits(m: number, purpose: Purpose, rounds: number): number {
  return m > 1 && purpose === "sign" ? fivePassForgery(m, rounds).bits : -rounds * Math.log2(oddsOfOneRound(m));
}

/** The fewest rounds that reach `bits`. More rounds never help a cheat, so a bisection finds them. */
export function roundsFor(m: number, purpose: Purpose, bits: number): number {
  let [tooFew, enough] = [0, MOST_ROUNDS];
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (soundnessBits(m, purpose, middle) >= bits) enough = middle;
    else tooFew = middle;
  }
  return enough;
}
