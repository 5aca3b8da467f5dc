// What a scheme's notes hold, and the sentences for the names that belong to the core's shared layers.

/** A sentence for every name that the C code uses. */
export interface Notes {
  /** Parts are the timed sections of steps. */
  parts: Record<string, string>;
  messages: Record<string, { about: string; fields: Record<string, string> }>;
  checks: Record<string, string>;
}

export const COMMON_CHECKS = {
  length: "The message has exactly the expected length.",
  "pinned-key": "The public key is the one that this role already trusts.",
};

export const CURVE_CHECKS = {
  "scalar-range": "A scalar is below the group order q.",
  "not-identity": "A point is not the identity, which would satisfy every equation.",
  "point-prefix": "A compressed point starts with 02 or 03, or on BLS12-381 with its highest bit set.",
  "coordinate-range": "A coordinate is below the prime p.",
  "on-curve": "A point satisfies the curve's equation.",
  subgroup: "A point lies in G1 or G2, and not merely on the curve or its twist.",
};

export const DAA_PARTS = {
  "Key Generation": "Draws the role's long-term secrets, and computes the public half.",
  "Key Export": "Writes a key out.",
  Nonce: "Draws a fresh nonce.",
  "Rogue List": "Tries each leaked key against the pseudonym or the public key that it was shown.",
  Link: "Verifies two signatures and compares their pseudonyms.",
  Revocation: "Adds keys to the rogue list.",
};

export const DAA_NONCE = {
  about: "The verifier's challenge, which stops an old signature from being replayed.",
  fields: { nV: "32 random bytes." },
};

export const DAA_CHECKS = {
  ...COMMON_CHECKS,
  ...CURVE_CHECKS,
  "pending-nonce": "The response answers a request that is still open.",
  rogue: "The key is not on the rogue list.",
};

/** Adds the sentences that all schemes with retries share. */
export function retryingNotes(mostAttempts: number, { parts, messages, checks }: Notes): Notes {
  return {
    parts: {
      "Key Export": "Writes the public key again.",
      Retry: "Counts the abort, and asks for another attempt.",
      Reset: "Gives up an open run.",
      ...parts,
    },
    messages: {
      abort: { about: "An empty message: the card gives up this attempt, and does not say why.", fields: {} },
      retry: { about: "An empty message: the reader lets the card begin again, with new coins.", fields: {} },
      ...messages,
    },
    checks: {
      ...COMMON_CHECKS,
      "coefficient-range": "Every coefficient of a ring element is below q.",
      "attempt-limit": `The card responds within ${mostAttempts} attempts.`,
      ...checks,
    },
  };
}
