// Estimates half of a GLP key from the responses alone, which works only if the card never aborts.
//
// z = y + s·c, with y uniform within ±K. Deep inside that range z is uniform whatever s is. Near the edge it is
// not: z = K + d needs (s·c) ≥ d. So each coefficient near the edge votes on the 32 coefficients of s that were
// summed into it, and the votes are scaled so that their mean is the coefficient itself.
import { resolveTarget } from "../schemes/catalog/targets.js";
import { CARELESS_GLP } from "./careless-modules.js";
import { startRole, type StudiedRole } from "./roles.js";

const [DEGREE, MASK_BOUND, WEIGHT] = [512, 16384, 32];

/** Coefficients within this of the edge vote. s·c has a standard deviation of 4.6. */
const REACH = 16;

/** Pr[the other 31 terms of a coefficient of s·c sum to at least d], for a uniformly ternary s. */
function tailOfOtherTerms(): (d: number) => number {
  let odds = [1];
  for (let terms = 1; terms < WEIGHT; terms++) {
    const before = odds;
    const at = (sum: number): number => before[sum] ?? 0;
    odds = Array.from({ length: before.length + 2 }, (_, sum) => (at(sum - 2) + at(sum - 1) + at(sum)) / 3);
  }
  return (d) => odds.slice(d + WEIGHT - 1).reduce((total, share) => total + share, 0);
}

/** The weight of a vote from |z| = edge + d, at index d + REACH. */
function voteWeights(): number[] {
  const tail = tailOfOtherTerms();
  const offsets = Array.from({ length: 2 * REACH + 1 }, (_, at) => at - REACH);
  const slope = (d: number): number => (tail(d - 1) - tail(d + 1)) / 2;
  const information = offsets.reduce((total, d) => total + slope(d) ** 2 / tail(d), 0);
  // In a response, each coefficient of s enters WEIGHT coefficients of z, and each of those has two edges.
  const meanOfVotes = (2 * WEIGHT * information) / (2 * MASK_BOUND + 1);
  return offsets.map((d) => slope(d) / tail(d) / meanOfVotes);
}

export interface Overheard {
  attempts: number;
  responses: number;
  /** The key is the real s1, which the estimate never uses. */
  key: number[];
  estimate: number[];
}

export class Eavesdropper {
  readonly #card: StudiedRole;
  readonly #listener: StudiedRole;
  readonly #key: number[];
  /** The responses end at K, give or take s·c, or at the bound past which the real card aborts. */
  readonly #edge: number;
  readonly #weights = voteWeights();
  readonly #votes = new Float64Array(DEGREE);
  #attempts = 0;
  #responses = 0;

  private constructor(card: StudiedRole, listener: StudiedRole, key: number[], edge: number) {
    this.#card = card;
    this.#listener = listener;
    this.#key = key;
    this.#edge = edge;
  }

  /** With `rejection` it listens to the real card. Both cards have the key that `run` makes from this seed. */
  static async start(seed: string, rejection: boolean): Promise<Eavesdropper> {
    const target = resolveTarget("glp");
    const twin = await startRole(target, "card", seed, { inspect: true });
    twin.bytes("generateKey");
    // A card's saved state is the first 32 bytes that it drew.
    const card = rejection
      ? await startRole(target, "card", seed)
      : await startRole(target, "careless-card", seed, { files: CARELESS_GLP, coins: twin.save() });
    card.bytes("generateKey");
    const listener = await startRole(target, "listener", seed, { files: CARELESS_GLP });
    const edge = rejection ? MASK_BOUND - WEIGHT : MASK_BOUND;
    return new Eavesdropper(card, listener, twin.shown.get("s1") as number[], edge);
  }

  /** Challenges the card so many more times. */
  listen(attempts: number): Overheard {
    for (let attempt = 0; attempt < attempts; attempt++) {
      this.#card.bytes("commit");
      const response = this.#card.bytes("respond", this.#listener.bytes("challenge"));
      if (response.length > 0) this.#count(this.#listener.bytes("decode", response).buffer);
    }
    this.#attempts += attempts;
    const estimate = Array.from(this.#votes, (votes) => votes / Math.max(1, this.#responses));
    return { attempts: this.#attempts, responses: this.#responses, key: this.#key, estimate };
  }

  #count(decoded: ArrayBufferLike): void {
    const exponents = new Uint16Array(decoded, 0, WEIGHT);
    const z = new Int16Array(decoded, exponents.byteLength, DEGREE);
    this.#responses++;
    for (let i = 0; i < DEGREE; i++) {
      const value = z[i] ?? 0;
      const offset = Math.abs(value) - this.#edge;
      if (offset < -REACH) continue;
      const vote = Math.sign(value) * (this.#weights[offset + REACH] ?? 0);
      for (const exponent of exponents) {
        // x^512 = −1, so a term that wraps around changes its sign.
        const j = (i - exponent) & (2 * DEGREE - 1);
        this.#votes[j % DEGREE] = (this.#votes[j % DEGREE] ?? 0) + (j < DEGREE ? vote : -vote);
      }
    }
  }
}
