import type { Facts, Strength } from "../shared/definition.js";
import { BROKEN_BELOW_BITS, noEstimate, rate } from "../shared/strength.js";
import type { Code } from "./roles.js";
import { BLOCK, drawnElements, SEED_BYTES } from "./sets.js";

/** Stern's algorithm on a binary code, by its length, before and after one fold of a quasi-dyadic matrix. */
const FOLDED: Record<number, string> = { 768: "2^91.5 to 2^84.7", 1280: "2^151.1 to 2^142.7" };

function describeKeyRecovery({ n, keyRecoveryBits }: Code): string {
  return n <= BLOCK
    ? `The secret has one of 2^${keyRecoveryBits} supports, which can all be tried.`
    : `Recovering the key of a random matrix takes 2^${keyRecoveryBits} bit operations (cryptographic-estimators 2.1.1).`;
}

function describeStructure({ n, m, matrix }: Code): string {
  if (matrix === "random") return "";
  const folded = m === 1 && matrix === "qd" && FOLDED[n];
  const folding = folded
    ? `One fold takes Stern's algorithm from ${folded}, and more were not costed.`
    : "Repeated folding was not costed.";
  return `The 64 shifts of a structured matrix save an attacker up to 3 bits. ${folding}`;
}

function describeCheating({ purpose, m, rounds, soundnessBits }: Code): string {
  const bits = soundnessBits.toFixed(2);
  if (purpose === "identify") return `A card without the key passes all ${rounds} rounds with odds 2^-${bits}.`;
  return `A forger retries offline, and needs 2^${bits} hashes for ${rounds} rounds${m > 1 ? " (Kales and Zaverucha, 2020)" : ""}.`;
}

/** An impersonator gets one try in each run, so only a forger's work caps the estimate. */
export function codeStrength(code: Code, warning: string | undefined): Strength {
  if (code.keyRecoveryBits === null) {
    return noEstimate(`Key recovery was not costed for these numbers. ${describeCheating(code)}`, warning);
  }
  const collisionBits = 4 * code.hashBytes;
  const forgeryBits = code.purpose === "sign" ? code.soundnessBits : Infinity;
  const estimatedBits = Math.floor(Math.min(code.keyRecoveryBits, collisionBits, forgeryBits));
  const collisions = `A collision in the commitments takes 2^${collisionBits} hashes.`;
  return rate({
    claimedBits: code.claimedBits,
    estimatedBits,
    method: [describeKeyRecovery(code), describeStructure(code), collisions, describeCheating(code)]
      .filter(Boolean)
      .join(" "),
    weakness: warning,
  });
}

export function codeFacts({ n, m, matrix, purpose, rounds, soundnessBits }: Code, usesGenerator: boolean): Facts {
  const lengthOfY = usesGenerator ? n : n / 2;
  return {
    rounds,
    soundnessBits,
    ...(purpose === "sign" && { forgeable: soundnessBits < BROKEN_BELOW_BITS }),
    publicKeyBytes: SEED_BYTES + Math.ceil((lengthOfY * m) / 8),
    matrixBytes: Math.ceil((drawnElements(matrix, n / 2) * m) / 8),
  };
}
