import { issuerGuide } from "../shared/attestation-guide.js";
import { checked, EACH_LISTED, tex, type Guide } from "../shared/guide.js";

const DISGUISE = "It hides A in T. It would tie this signature to the credential.";
const CREDENTIAL = { credential: "e(A, w + [x]g_2) = e(g_1 + F, g_2)" };

export const epidGuide: Guide = {
  roles: {
    tpm: {
      about: "The chip, which alone holds f. In the plain form it is the whole member, and when split a TPM 2.0.",
      neverSees: "The issuer's secret key.",
      values: { tsk: "The member's key f.", r: "The one-time mask of f in a proof.", a: DISGUISE },
    },
    host: {
      about: "The computer around the chip. When split it keeps the credential and pairs. Otherwise it only relays.",
      neverSees: "The chip's key f, so it cannot sign alone.",
      values: { a: DISGUISE },
    },
    issuer: issuerGuide("key f", { γ: "Its secret key." }),
    verifier: {
      about: "It holds the group's key, and the authority's lists of revoked keys and signatures.",
      neverSees: "Which chip signed, or its credential. A pseudonym repeats only under one basename.",
      values: {},
    },
  },
  secrets: { tpm: ["tsk", "r", "a"], host: ["a"], issuer: ["γ"] },
  equations: [
    ...checked("join-response", "issuer", {
      "join-proof": tex`c = \mathrm{Hash}(\ldots, F,\ [s]\hat h - [e]F,\ \mathrm{Hash}(n_I, tpk, [s]g_1 - [e]tpk))`,
    }),
    ...checked("credential", "host", CREDENTIAL),
    ...checked("member-credential", "tpm", CREDENTIAL),
    ...checked("signature", "verifier", {
      "signature-proof": [
        tex`R_2 = e([s_f]\hat h + [s_b]h_2 + [e]g_1 - [s_x]T,\ g_2) \cdot e([s_a]h_2 - [e]T,\ w)`,
        tex`c = \mathrm{Hash}(\mathrm{Hash}(\ldots, B, K, T,\ [s_f]B - [e]K,\ R_2),\ m)`,
      ],
      rogue: tex`K \ne [f^*]B ${EACH_LISTED}`,
      "revoked-signature": tex`T' = [\mu](K' - [f]B') \ne 0 \ \text{ for each listed signature}`,
    }),
  ],
};
