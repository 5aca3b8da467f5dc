import { checked, tex, type Guide } from "../guide.js";

const EARLY_CHALLENGE = "The challenge, before it has committed.";
const HOLDS_PUBLIC_KEY = "It holds only the public key.";
const OUTCOME = "Why the card answered or aborted.";
const MASK = "A mask, fresh for each attempt.";
const SHORT_HALF = "Half of the secret key: a short polynomial.";
const CHALLENGE = "The challenge: a sparse polynomial, expanded from its seed.";
const ABORTS = { "aborted attempts": "How often the card has started again." };

export const schnorrGuide: Guide = {
  roles: {
    card: {
      about: "It alone holds the secret x.",
      neverSees: EARLY_CHALLENGE,
      values: { x: "The secret key.", r: "The one-time mask. Two responses under one r give x away." },
    },
    reader: { about: HOLDS_PUBLIC_KEY, neverSees: "x and r. The response s is uniform whatever x is.", values: {} },
  },
  equations: checked("response", "reader", { equation: "[s]P_1 = R + [c]X" }),
};

export const glpGuide: Guide = {
  roles: {
    card: {
      about: "It alone holds s1 and s2, and decides whether a response is safe to send.",
      neverSees: EARLY_CHALLENGE,
      values: {
        s1: SHORT_HALF,
        s2: SHORT_HALF,
        t: "The public key, a·s1 + s2.",
        y1: MASK,
        y2: MASK,
        u: "a·y1 + y2, to which the card commits.",
        c: CHALLENGE,
        "s1·c": "What the mask y1 must hide.",
        "s2·c": "What the mask y2 must hide.",
        z1: "y1 + s1·c.",
        z2: "y2 + s2·c.",
        "largest |z|": "The card aborts if this is above 16352.",
        outcome: OUTCOME,
      },
    },
    reader: {
      about: HOLDS_PUBLIC_KEY,
      neverSees: "The key, the masks, and the z of an aborted attempt, which depends on the key.",
      values: { ...ABORTS, c: CHALLENGE, "a·z1 + z2 − t·c": "It is the card's u if the card is honest." },
    },
  },
  equations: checked("response", "reader", {
    "response-bound": tex`\lVert z_1 \rVert_\infty,\ \lVert z_2 \rVert_\infty \le 16352`,
    commitment: tex`a z_1 + z_2 - t c = u \pmod q`,
  }),
};

export const blissGuide: Guide = {
  roles: {
    card: {
      about: "It alone holds s1 and s2, and decides whether a response is safe to send.",
      neverSees: EARLY_CHALLENGE,
      values: {
        s1: SHORT_HALF,
        s2: SHORT_HALF,
        Nκ: "A bound on ‖s·c‖² over all challenges. A key for which it is too large is drawn again.",
        â: "The public key.",
        y1: MASK,
        y2: MASK,
        u: "lift(y1) + y2 modulo 2q.",
        "high(u)": "What the card commits to.",
        c: CHALLENGE,
        v1: "The first half of v = s·c, which the mask must hide.",
        v2: "The second half of v.",
        z1: "y1 ± v1.",
        z2: "y2 ± v2. It is never sent.",
        "‖v‖²": "With ⟨z, v⟩, it sets the odds of keeping this attempt.",
        "⟨z, v⟩": "How far z leans towards the secret.",
        ω: "The coin that is compared with those odds.",
        h: "What z2 carries into the high bits.",
        outcome: OUTCOME,
      },
    },
    reader: {
      about: HOLDS_PUBLIC_KEY,
      neverSees: "The key, the masks, the random sign, and the z of an aborted attempt.",
      values: {
        ...ABORTS,
        c: CHALLENGE,
        "lift(z1) + q·c": "It differs from the card's u by the short z2.",
        "its high bits + h": "They are the card's commitment if the card is honest.",
      },
    },
  },
  equations: checked("response", "reader", {
    "response-bound": tex`\lVert z_1 \rVert_\infty \le 2100,\quad \lVert h \rVert_\infty \le 2`,
    "response-norm": tex`\lVert (z_1,\ 1024\,h) \rVert_2 \le 12872`,
    commitment: tex`\mathrm{high}(\mathrm{lift}(z_1) + q c) + h = \mathrm{high}(u) \pmod{24}`,
  }),
};

const ERRORS = {
  e1: "The first short error of the encryption.",
  e2: "The second short error.",
  e3: "The third short error.",
};

export const doustiJaliliGuide: Guide = {
  roles: {
    card: {
      about: "It alone holds the decryption key s.",
      neverSees: "The reader's x in the clear, before it has fixed its answer.",
      values: {
        ...ERRORS,
        s: "The secret key: a short polynomial.",
        r: "The short noise in the public key.",
        u: "The mask over its answer.",
        ρ: "The randomness of its commitment to u.",
        "s·c1 + c2": "Near q/2 where x has a one, and near 0 elsewhere.",
        "x′": "What it decrypted.",
        outcome: OUTCOME,
      },
    },
    reader: {
      about: "It holds the public key, and encrypts a challenge under it.",
      neverSees:
        "The key s, and the opening ρ unless it has shown that it knew the answer already. " +
        "But on the set paper, a dishonest reader can work s out from the aborts.",
      values: {
        ...ABORTS,
        ...ERRORS,
        x: "The random bits that it encrypts.",
        u: "The card's mask, if the card decrypted rightly.",
        "COM(u; ρ)": "The commitment, computed again.",
      },
    },
  },
  equations: checked("response", "reader", {
    commitment: tex`\mathrm{COM}(\text{answer} \oplus x;\ \rho) = \text{commitment}`,
  }),
};
