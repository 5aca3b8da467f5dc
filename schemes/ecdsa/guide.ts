import { checked, SENTENCES, tex, type Guide } from "../shared/guide.js";

const E = "SHA-256 of the message, modulo q.";

export const ecdsaGuide: Guide = {
  roles: {
    card: {
      about: "It alone holds the secret d.",
      neverSees: "The verdict.",
      values: {
        d: "The secret key.",
        e: E,
        k: "The one-time number. Signatures of two messages under one k give d away.",
      },
    },
    reader: {
      about: SENTENCES.holdsPublicKey,
      neverSees: "d and k.",
      values: { e: E, "x(R)": "The x of the point that it computes. It is r if the signature is good." },
    },
  },
  secrets: { card: ["d", "k"] },
  equations: checked("signature", "reader", {
    "low-s": tex`s < q / 2`,
    signature: tex`x\big([e / s]G + [r / s]Q\big) = r \pmod q`,
  }),
};
