import { hostGuide, issuerGuide, keyProofChecks, tpmGuide, VERIFIER_GUIDE } from "../shared/attestation-guide.js";
import { checked, EACH_LISTED, tex, type Guide } from "../shared/guide.js";

const SHOWN = {
  credential: [tex`e(R, Y) = e(S, \hat G)`, tex`e(R + W, X) = e(T, \hat G)`],
  rogue: tex`W \ne [f']S` + EACH_LISTED,
};

export const ecdaaGuide: Guide = {
  roles: {
    tpm: tpmGuide("secret key tsk", { tsk: "Its key, which the formulas call f.", r: "The one-time mask behind E." }),
    host: hostGuide("secret key tsk", { l: "Disguises the credential in this signature." }),
    issuer: issuerGuide("key tsk", {
      x: "Half of its secret key.",
      y: "The other half.",
      r: "Makes this credential differ from every other.",
    }),
    verifier: VERIFIER_GUIDE,
  },
  secrets: { tpm: ["tsk", "r"], host: ["l"], issuer: ["x", "y", "r"] },
  equations: [
    ...keyProofChecks(tex`h = H([s_x]\hat G - [h]X,\ [s_y]\hat G - [h]Y,\ \hat G, X, Y)`),
    ...checked("join-response", "issuer", { "join-proof": tex`c = H(k,\ H([s]G - [c]Q,\ G, Q, n_I))` }),
    ...checked("credential", "host", {
      "credential-proof": tex`c = H([s]G - [c]B,\ [s]Q - [c]D,\ G, B, Q, D)`,
      credential: [tex`e(A, Y) = e(B, \hat G)`, tex`e(A + D, X) = e(C, \hat G)`],
    }),
    ...checked("signature", "verifier", {
      "signature-proof": [tex`E = [s]S - [c]W,\ L = [s]J - [c]K`, tex`c = H(k,\ H(E, S, W, L, J, K, \ldots, n_V, m))`],
      ...SHOWN,
    }),
    ...checked("quote", "verifier", {
      "signature-proof": [
        tex`q = \mathtt{FF544347} \,\|\, \allowbreak \mathrm{Hash}(\mathrm{Hash}(n_V, m), R, S, T, W, J, K, L, E)`,
        tex`h = H(k,\ \mathrm{Hash}(q,\ \mathrm{Hash}(\mathit{attest})))`,
      ],
      ...SHOWN,
      "pcr-values": tex`\mathit{digest} = \mathrm{Hash}(\text{the expected values})`,
    }),
  ],
};
