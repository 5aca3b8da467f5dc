// What a scheme's notes hold, and the sentences for the names that belong to the core's shared layers.

/** A sentence for every name that the C code uses. */
export interface Notes {
  /** Parts are the timed sections of steps. */
  parts: Record<string, string>;
  messages: Record<string, { about: string; fields: Record<string, string> }>;
  /** Each says what is wrong when that check refuses. */
  checks: Record<string, string>;
}

export const COMMON_CHECKS = {
  length: "The message is too long or too short.",
  "pinned-key": "The public key is not the one that this role already trusts.",
};

export const CURVE_CHECKS = {
  "scalar-range": "A scalar is not below the group order q.",
  "not-identity": "A point is the identity, which would satisfy every equation.",
  "point-prefix": "A point's first byte is not that of a compressed point.",
  "coordinate-range": "A coordinate is not below the prime p.",
  "on-curve": "A point is not on the curve.",
  subgroup: "A point lies on the curve or its twist, but outside G1 or G2.",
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

export const DAA_JOIN_REQUEST = {
  about: "The issuer's challenge, which makes this Join fresh.",
  fields: { nI: "32 random bytes." },
};

export const DAA_CHECKS = {
  ...COMMON_CHECKS,
  ...CURVE_CHECKS,
  "pending-nonce": "The response answers no request that is still open.",
  rogue: "The key is on the rogue list.",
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
      "coefficient-range": "A coefficient of a ring element is not below q.",
      "attempt-limit": `The card did not respond within ${mostAttempts} attempts.`,
      ...checks,
    },
  };
}
