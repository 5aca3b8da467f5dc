import { checked, tex, type Guide } from "../shared/guide.js";

export const bbsGuide: Guide = {
  roles: {
    host: {
      about: "The whole platform. There is no TPM, so it holds the secrets as well as the credential.",
      neverSees: "The issuer's secret key.",
      values: {
        x: "Its own key, by which the issuer admits it. The blind and its share of the secret follow from it.",
        blind: "It hides the pseudonym secret in the commitment.",
        secret: "The pseudonym secret σ: the host's share plus the issuer's entropy.",
        r1: "A randomiser. With r2 it would tie this proof to the credential.",
        r2: "The other randomiser.",
      },
    },
    issuer: {
      about: "It signs one commitment for each host that it has admitted, and knows every member by name.",
      neverSees: "The pseudonym secret that it signs, or the values that disguise a credential.",
      values: { SK: "Its secret key." },
    },
    verifier: {
      about: "It holds the issuer's public key, and no list: the drafts have no revocation.",
      neverSees: "Which host signed, or its credential. A pseudonym repeats only under one basename.",
      values: {},
    },
  },
  secrets: { host: ["x", "blind", "secret", "r1", "r2"], issuer: ["SK"] },
  equations: [
    ...checked("join-response", "issuer", {
      "join-proof": tex`h = \mathrm{Hash}(W, X,\ [s]G - [h]X,\ n_I, C, \ldots)`,
      "commitment-proof": tex`c = \mathrm{Hash}(Q_2, J_1, C,\ [\hat s]Q_2 + [\hat m]J_1 - [c]C)`,
    }),
    ...checked("credential", "host", { credential: "e(A, W) = e(B - [e]A, P_2)" }),
    ...checked("signature", "verifier", {
      "signature-proof": [
        tex`T_1 = [c]\bar B + [\hat e]\bar A + [\hat r_1]D`,
        tex`T_2 = [c](P_1 + [\mathrm{domain}]Q_1) + [\hat r_3]D + [\hat s]Q_2 + [\hat m]J_1`,
        tex`c = \mathrm{Hash}(\bar A, \bar B, D, T_1, T_2, \mathrm{nym},\ [\hat m]O - [c]\mathrm{nym}, \ldots)`,
      ],
      credential: tex`e(\bar A, W) = e(\bar B, P_2)`,
    }),
  ],
};
