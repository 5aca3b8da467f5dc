import { checked, SENTENCES, tex, type Guide } from "../shared/guide.js";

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
        outcome: SENTENCES.outcome,
      },
    },
    reader: {
      about: "It holds the public key, and encrypts a challenge under it.",
      neverSees:
        "The key s, and the opening ρ unless it has shown that it knew the answer already. " +
        "But on the set paper, a dishonest reader can work s out from the aborts.",
      values: {
        ...SENTENCES.aborts,
        ...ERRORS,
        x: "The random bits that it encrypts.",
        u: "The card's mask, if the card decrypted rightly.",
        "COM(u; ρ)": "The commitment, computed again.",
      },
    },
  },
  secrets: { card: ["s", "r"] },
  equations: checked("response", "reader", {
    commitment: tex`\mathrm{COM}(\text{answer} \oplus x;\ \rho) = \text{commitment}`,
  }),
};
