import { checked, SENTENCES, tex, type Guide } from "../shared/guide.js";

export const blissGuide: Guide = {
  roles: {
    card: {
      about: "It alone holds s1 and s2, and decides whether a response is safe to send.",
      neverSees: SENTENCES.earlyChallenge,
      values: {
        s1: SENTENCES.shortHalf,
        s2: SENTENCES.shortHalf,
        Nκ: "A bound on ‖s·c‖² over all challenges. A key for which it is too large is drawn again.",
        â: "The public key.",
        y1: SENTENCES.mask,
        y2: SENTENCES.mask,
        u: "lift(y1) + y2 modulo 2q.",
        "high(u)": "What the card commits to.",
        c: SENTENCES.challenge,
        v1: "The first half of v = s·c, which the mask must hide.",
        v2: "The second half of v.",
        z1: "y1 ± v1.",
        z2: "y2 ± v2. It is never sent.",
        "‖v‖²": "With ⟨z, v⟩, it sets the odds of keeping this attempt.",
        "⟨z, v⟩": "How far z leans towards the secret.",
        ω: "The coin that is compared with those odds.",
        h: "What z2 carries into the high bits.",
        outcome: SENTENCES.outcome,
      },
    },
    reader: {
      about: SENTENCES.holdsPublicKey,
      neverSees: "The key, the masks, the random sign, and the z of an aborted attempt.",
      values: {
        ...SENTENCES.aborts,
        c: SENTENCES.challenge,
        "lift(z1) + q·c": "It differs from the card's u by the short z2.",
        "its high bits + h": "They are the card's commitment if the card is honest.",
      },
    },
  },
  secrets: { card: ["s1", "s2", "y1", "y2"] },
  equations: checked("response", "reader", {
    "response-bound": tex`\lVert z_1 \rVert_\infty \le 2100,\quad \lVert h \rVert_\infty \le 2`,
    "response-norm": tex`\lVert (z_1,\ 1024\,h) \rVert_2 \le 12872`,
    commitment: tex`\mathrm{high}(\mathrm{lift}(z_1) + q c) + h = \mathrm{high}(u) \pmod{24}`,
  }),
};
