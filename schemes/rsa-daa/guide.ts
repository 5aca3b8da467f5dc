import { hostGuide, issuerGuide, tpmGuide, VERIFIER_GUIDE } from "../shared/attestation-guide.js";
import { checked, EACH_LISTED, tex, type Guide } from "../shared/guide.js";

export const rsaDaaGuide: Guide = {
  roles: {
    tpm: tpmGuide("the secret f", {
      f0: "The low half of its secret f.",
      f1: "The high half of f.",
      "v'": "What hides f in the request U.",
      v: "v′ + v″: its part of the credential.",
      r_f0: "The one-time mask for f0.",
      r_f1: "The one-time mask for f1.",
      r_v: "The one-time mask for v.",
    }),
    host: hostGuide("secret f", {
      Q: "Z / (U·S^v″), of which A must be the e-th root.",
      w: "Blinds A in T1.",
      r: "Hides w and e in T2.",
    }),
    issuer: issuerGuide("secret f", {
      p: "A secret prime of n.",
      q: "The other secret prime.",
      Q: "Z / (U·S^v″), whose e-th root is the credential.",
      d: "The inverse of e, which only the primes give.",
    }),
    verifier: VERIFIER_GUIDE,
  },
  secrets: { tpm: ["f0", "f1", "v'", "v", "r_f0", "r_f1", "r_v"], host: ["w", "r"], issuer: ["p", "q", "d"] },
  equations: [
    ...checked("join-response", "issuer", {
      "join-proof": [
        tex`\hat U = U^{-c} R_0^{s_{f_0}} R_1^{s_{f_1}} S^{s_{v'}}`,
        tex`\hat N = N_I^{-c}\, \zeta_I^{s_{f_0} + 2^{\ell_f} s_{f_1}}`,
        tex`c = \mathrm{Hash}(\ldots,\ \hat U, \hat N)`,
      ],
    }),
    ...checked("credential", "host", {
      credential: tex`A^e\, U S^{v''} = Z \pmod n`,
      "issuer-proof": tex`c' = \mathrm{Hash}(\ldots,\ A^{c'} Q^{s_e})`,
    }),
    ...checked("signature", "verifier", {
      "signature-proof": [
        tex`t = s_e + 2^{\ell_e - 1} c`,
        tex`\hat T_1 = Z^{-c}\, T_1^{t} R_0^{s_{f_0}} R_1^{s_{f_1}} S^{s_v} h^{-s_{ew}}`,
        tex`\hat T_2 = T_2^{-c} g^{s_w} h^{t} g'^{\,s_r}`,
        tex`\hat T_2' = T_2^{-t} g^{s_{ew}} h^{s_{ee}} g'^{\,s_{er}}`,
        tex`\hat N = N_V^{-c}\, \zeta^{s_{f_0} + 2^{\ell_f} s_{f_1}}`,
        tex`c = \mathrm{Hash}(\ldots,\ \hat T_1, \hat T_2, \hat T_2', \hat N)`,
      ],
      rogue: tex`N_V \ne \zeta^{f^*} ${EACH_LISTED}`,
    }),
  ],
};
