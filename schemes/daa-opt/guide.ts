import { hostGuide, issuerGuide, keyProofChecks, tpmGuide, VERIFIER_GUIDE } from "../shared/attestation-guide.js";
import { checked, tex, type Guide } from "../shared/guide.js";

export const daaOptGuide: Guide = {
  roles: {
    tpm: tpmGuide("tsk, its half of the key", {
      tsk: "Its half of the platform's key.",
      r: "The one-time mask behind E.",
    }),
    host: hostGuide("half of the key, tsk", {
      hsk: "Its own half of the platform's key.",
      "u′": "What hides hsk in the commitment C.",
      u: "u′ + u″, a part of the credential.",
      gpk: "[tsk + hsk]G. It yields every pseudonym of this platform, so it stays secret.",
      t2: "Hides Y in this signature.",
      "1/t1": "The inverse of t1, which disguises A in this signature.",
    }),
    issuer: issuerGuide("key tsk + hsk", { γ: "Its secret key." }),
    verifier: VERIFIER_GUIDE,
  },
  secrets: { tpm: ["tsk", "r"], host: ["hsk", "u′", "u", "t2"], issuer: ["γ"] },
  equations: [
    ...keyProofChecks(tex`h = \mathrm{Hash}(W,\ [s]P_2 - [h]W)`),
    ...checked("join-response", "issuer", {
      "tpm-proof": tex`c_t = \mathrm{Hash}(\ldots,\ [s_t]G - [c_t]\mathit{tpk},\ n_I)`,
      "host-proof": tex`c_h = \mathrm{Hash}(\ldots,\ [s_h]G + [s_u]h_0 - [c_h]C)`,
    }),
    ...checked("credential", "host", { credential: "e(A, W) = e(Y - [x]A, P_2)" }),
    ...checked("signature", "verifier", {
      credential: "e(T_1, W) = e(T_2, P_2)",
      "signature-proof": [
        "R_1 = [s]G - [s_3]Y' + [s_u]h_0 + [c]g_1",
        "R_2 = [s_2]h_0 - [s_x]T_1 - [c](T_2 - Y')",
        tex`M = e(G, J)^s K^{-c} \ \text{ or }\ [s]B - [c]K`,
        tex`c = \mathrm{Hash}(\ldots,\ R_1, R_2, M)`,
      ],
    }),
  ],
};
