// The one rule that gives every built-in set its level. The manual states it on its page of all schemes.
import type { Strength } from "./definition.js";

/** Below this an attack is within reach of a few computers. */
export const BROKEN_BELOW_BITS = 60;
export const STRONG_FROM_BITS = 128;

export const NO_ESTIMATE = "No strength estimate.";

const UNREVIEWED =
  "Estimated, unreviewed. This is attestlab's own set: it has no full security proof, and no outside review.";

/** A set's level follows from this evidence, and is never written by hand. */
export interface Evidence extends Pick<Strength, "label" | "method"> {
  /** The paper's claim in bits, if it makes one for this set. */
  claimedBits?: number | null;
  /** The cost of the cheapest offline attack, or the level at which a standard rates the set. */
  estimatedBits: number;
  /** The known weaknesses in words, if there are any. */
  weakness?: string | undefined;
  /** An attack that the estimate does not price, such as a dishonest peer's, works in practice. */
  hasPracticalAttack?: boolean;
  /** This project chose and estimated the numbers, with no paper, standard or outside review behind them. */
  isOwnSet?: boolean;
}

function levelOf({ estimatedBits, weakness, hasPracticalAttack, isOwnSet }: Evidence): Strength["level"] {
  if (estimatedBits < BROKEN_BELOW_BITS || hasPracticalAttack) return "broken";
  if (estimatedBits < STRONG_FROM_BITS || weakness !== undefined) return "weak";
  return isOwnSet ? "unreviewed" : "strong";
}

export function rate(evidence: Evidence): Strength {
  const { label, claimedBits = null, estimatedBits, method, weakness } = evidence;
  const level = levelOf(evidence);
  const warning = level === "unreviewed" ? UNREVIEWED : (weakness ?? null);
  return { level, ...(label !== undefined && { label }), claimedBits, estimatedBits, method, warning };
}

const WORST_FIRST: Strength["level"][] = ["broken", "unknown", "weak", "unreviewed", "strong"];

/** The first strong set wins. Without one, the best level wins, then the highest estimate, and then the earliest set. */
export function strongestOf<Name>(sets: [Name, ...Name[]], strengthOf: (set: Name) => Strength): Name {
  return sets.reduce((best, set) => {
    const [held, other] = [strengthOf(best), strengthOf(set)];
    if (held.level === "strong") return best;
    const levelsAbove = WORST_FIRST.indexOf(other.level) - WORST_FIRST.indexOf(held.level);
    return (levelsAbove || (other.estimatedBits ?? 0) - (held.estimatedBits ?? 0)) > 0 ? set : best;
  });
}

/** Numbers and schemes that a user brings get this strength. */
export function noEstimate(method: string, warning = NO_ESTIMATE): Strength {
  return { level: "unknown", claimedBits: null, estimatedBits: null, method, warning };
}

export const CORE_SVP =
  "The cost is core-SVP, 2^(0.292β) for BKZ with block size β. It omits overheads: Kyber512 scores 118 and is rated as AES-128.";
