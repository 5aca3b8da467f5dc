import { checked, SENTENCES, tex, type Guide } from "../shared/guide.js";

export const glpGuide: Guide = {
  roles: {
    card: {
      about: "It alone holds s1 and s2, and decides whether a response is safe to send.",
      neverSees: SENTENCES.earlyChallenge,
      values: {
        s1: SENTENCES.shortHalf,
        s2: SENTENCES.shortHalf,
        t: "The public key, a·s1 + s2.",
        y1: SENTENCES.mask,
        y2: SENTENCES.mask,
        u: "a·y1 + y2, to which the card commits.",
        c: SENTENCES.challenge,
        "s1·c": "What the mask y1 must hide.",
        "s2·c": "What the mask y2 must hide.",
        z1: "y1 + s1·c.",
        z2: "y2 + s2·c.",
        "largest |z|": "The card aborts if this is above the bound L, which is 16352 in the paper.",
        outcome: SENTENCES.outcome,
      },
    },
    reader: {
      about: SENTENCES.holdsPublicKey,
      neverSees: "The key, the masks, and the z of an aborted attempt, which depends on the key.",
      values: {
        ...SENTENCES.aborts,
        c: SENTENCES.challenge,
        "a·z1 + z2 − t·c": "It is the card's u if the card is honest.",
      },
    },
  },
  secrets: { card: ["s1", "s2", "y1", "y2"] },
  equations: checked("response", "reader", {
    "response-bound": tex`\lVert z_1 \rVert_\infty,\ \lVert z_2 \rVert_\infty \le L`,
    commitment: tex`a z_1 + z_2 - t c = u \pmod q`,
  }),
};
