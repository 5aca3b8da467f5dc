import { checked, SENTENCES, tex, type Guide } from "../shared/guide.js";

const MU = "The hash of the public key, the context and the message.";

export const mlDsaGuide: Guide = {
  roles: {
    card: {
      about:
        "It alone holds s1 and s2. It is GLP's card, with a hash in place of the reader and a matrix in place of a.",
      neverSees: "The challenge, before it has fixed its mask.",
      values: {
        s1: "Half of the secret key: a short polynomial in each row.",
        s2: "Half of the secret key: a short polynomial in each row.",
        μ: MU,
        attempts: "How many masks it drew, the last of which it kept.",
        y: "The mask of the attempt that was kept.",
        w1: "The high bits of A·y, to which c commits.",
        c: SENTENCES.challenge,
        z: "y + c·s1.",
      },
    },
    reader: {
      about: SENTENCES.holdsPublicKey,
      neverSees: "The key, the masks, and every attempt that the card gave up.",
      values: { μ: MU, w1: "The high bits that it recovers. They are the card's if the signature is good." },
    },
  },
  secrets: { card: ["s1", "s2", "y"] },
  equations: checked("signature", "reader", {
    "response-bound": tex`\lVert z \rVert_\infty < \gamma_1 - \beta`,
    signature: tex`\tilde c = H\big(\mu,\ \mathrm{UseHint}(h,\ A z - c\, t_1 2^{13})\big)`,
  }),
};
