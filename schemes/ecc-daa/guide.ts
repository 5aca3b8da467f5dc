import { hostGuide, issuerGuide, keyProofChecks, tpmGuide, VERIFIER_GUIDE } from "../shared/attestation-guide.js";
import { checked, EACH_LISTED, tex, type Guide } from "../shared/guide.js";

export const eccDaaGuide: Guide = {
  roles: {
    tpm: tpmGuide("the key sk", {
      d: "The endorsement secret, with which it reads the issuer's challenge.",
      sk: "The DAA key. The credential is a signature on it.",
      r: "The one-time mask of its proof.",
    }),
    host: hostGuide("key sk", { l: "The randomiser. It would tie this signature to the credential." }),
    issuer: issuerGuide("key sk", {
      x: "The first half of its secret key.",
      y: "The second half of its secret key.",
      r: "The randomness of this credential.",
    }),
    verifier: VERIFIER_GUIDE,
  },
  secrets: { tpm: ["d", "sk", "r"], issuer: ["x", "y", "r"] },
  equations: [
    ...keyProofChecks(tex`h = \mathrm{Hash}(X, Y,\ [s_x]P_2 - [h]X,\ [s_y]P_2 - [h]Y)`),
    ...checked("join-response", "issuer", {
      "join-mac": tex`\gamma = \mathrm{MAC}_{k_M}(P_1, Q, v, w)`,
      "join-proof": tex`v = \mathrm{Hash}(P_1, Q,\ [w]P_1 - [v]Q,\ X, Y, n_I)`,
    }),
    ...checked("open-response", "host", { credential: ["e(A, Y) = e(B, P_2)", "e(A + D, X) = e(C, P_2)"] }),
    ...checked("signature", "verifier", {
      credential: ["e(R, Y) = e(S, P_2)", "e(R + W, X) = e(T, P_2)"],
      "signature-proof": tex`h = \mathrm{Hash}(\ldots,\ [s]J - [h]K,\ [s]S - [h]W)`,
      rogue: tex`K \ne [sk^*]J ${EACH_LISTED}`,
    }),
  ],
};
