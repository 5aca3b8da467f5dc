import { checked, SENTENCES, tex, type Guide } from "../shared/guide.js";

const CHALLENGES = {
  α: "The first challenge of each round: a nonzero factor.",
  b: "The second challenge of each round. A round with 1 gives its seed away.",
};

export const crossGuide: Guide = {
  roles: {
    card: {
      about: "It alone holds e, whose entries are all powers of g. So it masks by a product where CVE permutes.",
      neverSees: "The challenges, before it has committed to every round.",
      values: {
        x: "The secret key: the exponents that give e. An rsdpg set first extends them by a public matrix, as it does r and d.",
        e: "The secret vector of powers of g.",
        s: "Its syndrome, which is the public key.",
        r: "The first round's mask for x.",
        u: "The first round's mask for g^r.",
        d: "x − r in the first round.",
        ...CHALLENGES,
      },
    },
    reader: {
      about: SENTENCES.holdsPublicKey,
      neverSees: "Both r and d of one round, whose sum is the key.",
      values: CHALLENGES,
    },
  },
  secrets: { card: ["x", "e"] },
  equations: checked("signature", "reader", {
    responses: tex`h_2 = H(y_0, \dots, y_{t-1}, h_1), \text{ with } y = u + \alpha\, g^{r} \text{ where } b = 1`,
    commitments: [
      tex`c_0 = H\big(\mathrm{syn}(g^{d} \circ y) - \alpha s,\ d,\ \mathrm{salt}\big) \text{ where } b = 0`,
      tex`C = H\big(\text{the digest of every } c_0,\ \text{the digest of every } c_1\big)`,
    ],
  }),
};
