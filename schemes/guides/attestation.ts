import { checked, tex, type Equation, type Guide, type RoleGuide } from "../guide.js";

export const ISSUER_ABOUT = "It certifies each genuine TPM once, and knows every member by name.";

const VERIFIER: RoleGuide = {
  about: "It holds the issuer's public key and a list of leaked keys.",
  neverSees: "Which TPM signed, or its credential. A pseudonym repeats only under one basename.",
  values: {},
};

const tpm = (secret: string, values: RoleGuide["values"]): RoleGuide => ({
  about: `The small chip. It alone holds ${secret}, and talks only to its host.`,
  neverSees: "The issuer's secret key.",
  values,
});

const host = (secret: string, values: RoleGuide["values"]): RoleGuide => ({
  about: "The computer around the TPM. It keeps the credential, and disguises it anew for each signature.",
  neverSees: `The TPM's ${secret}, so it cannot sign alone.`,
  values,
});

const issuer = (secret: string, values: RoleGuide["values"]): RoleGuide => ({
  about: ISSUER_ABOUT,
  neverSees: `The ${secret} that it certifies, or the values that disguise a credential.`,
  values,
});

const ofPublicKey = (equation: string): Equation[] =>
  ["host", "verifier"].flatMap((role) => checked("public-key", role, { "key-proof": equation }));

export const EACH_LISTED = tex`\ \text{ for each listed key}`;

export const eccDaaGuide: Guide = {
  roles: {
    tpm: tpm("the key sk", {
      d: "The endorsement secret, with which it reads the issuer's challenge.",
      sk: "The DAA key. The credential is a signature on it.",
      r: "The one-time mask of its proof.",
    }),
    host: host("key sk", { l: "The randomiser. It would tie this signature to the credential." }),
    issuer: issuer("key sk", {
      x: "The first half of its secret key.",
      y: "The second half of its secret key.",
      r: "The randomness of this credential.",
    }),
    verifier: VERIFIER,
  },
  equations: [
    ...ofPublicKey(tex`h = \mathrm{Hash}(X, Y,\ [s_x]P_2 - [h]X,\ [s_y]P_2 - [h]Y)`),
    ...checked("join-response", "issuer", {
      "join-mac": tex`\gamma = \mathrm{MAC}_{k_M}(Q, v, w)`,
      "join-proof": tex`v = \mathrm{Hash}(Q,\ [w]P_1 - [v]Q,\ X, Y, n_I)`,
    }),
    ...checked("open-response", "host", { credential: ["e(A, Y) = e(B, P_2)", "e(A + D, X) = e(C, P_2)"] }),
    ...checked("signature", "verifier", {
      credential: ["e(R, Y) = e(S, P_2)", "e(R + W, X) = e(T, P_2)"],
      "signature-proof": tex`h = \mathrm{Hash}(\ldots,\ [s]J - [h]K,\ [s]S - [h]W)`,
      rogue: tex`K \ne [sk^*]J ${EACH_LISTED}`,
    }),
  ],
};

export const daaOptGuide: Guide = {
  roles: {
    tpm: tpm("tsk, its half of the key", { tsk: "Its half of the platform's key.", r: "The one-time mask behind E." }),
    host: host("half of the key, tsk", {
      hsk: "Its own half of the platform's key.",
      "u′": "What hides hsk in the commitment C.",
      u: "u′ + u″, a part of the credential.",
      gpk: "[tsk + hsk]G. It yields every pseudonym of this platform, so it stays secret.",
      t2: "Hides Y in this signature.",
      "1/t1": "The inverse of t1, which disguises A in this signature.",
    }),
    issuer: issuer("key tsk + hsk", { γ: "Its secret key." }),
    verifier: VERIFIER,
  },
  equations: [
    ...ofPublicKey(tex`h = \mathrm{Hash}(W,\ [s]P_2 - [h]W)`),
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

export const rsaDaaGuide: Guide = {
  roles: {
    tpm: tpm("the secret f", {
      f0: "The low half of its secret f.",
      f1: "The high half of f.",
      "v'": "What hides f in the request U.",
      v: "v′ + v″: its part of the credential.",
      r_f0: "The one-time mask for f0.",
      r_f1: "The one-time mask for f1.",
      r_v: "The one-time mask for v.",
    }),
    host: host("secret f", {
      Q: "Z / (U·S^v″), of which A must be the e-th root.",
      w: "Blinds A in T1.",
      r: "Hides w and e in T2.",
    }),
    issuer: issuer("secret f", {
      p: "A secret prime of n.",
      q: "The other secret prime.",
      Q: "Z / (U·S^v″), whose e-th root is the credential.",
      d: "The inverse of e, which only the primes give.",
    }),
    verifier: VERIFIER,
  },
  equations: [
    ...checked("join-response", "issuer", {
      "join-proof": [
        tex`\hat U = U^{-c} R_0^{s_{f_0}} R_1^{s_{f_1}} S^{s_{v'}}`,
        tex`\hat N = N_I^{-c}\, \zeta_I^{s_{f_0} + 2^{104} s_{f_1}}`,
        tex`c = \mathrm{Hash}(\ldots,\ \hat U, \hat N)`,
      ],
    }),
    ...checked("credential", "host", {
      credential: tex`A^e\, U S^{v''} = Z \pmod n`,
      "issuer-proof": tex`c' = \mathrm{Hash}(\ldots,\ A^{c'} Q^{s_e})`,
    }),
    ...checked("signature", "verifier", {
      "signature-proof": [
        tex`t = s_e + 2^{367} c`,
        tex`\hat T_1 = Z^{-c}\, T_1^{t} R_0^{s_{f_0}} R_1^{s_{f_1}} S^{s_v} h^{-s_{ew}}`,
        tex`\hat T_2 = T_2^{-c} g^{s_w} h^{t} g'^{\,s_r}`,
        tex`\hat T_2' = T_2^{-t} g^{s_{ew}} h^{s_{ee}} g'^{\,s_{er}}`,
        tex`\hat N = N_V^{-c}\, \zeta^{s_{f_0} + 2^{104} s_{f_1}}`,
        tex`c = \mathrm{Hash}(\ldots,\ \hat T_1, \hat T_2, \hat T_2', \hat N)`,
      ],
      rogue: tex`N_V \ne \zeta^{f^*} ${EACH_LISTED}`,
    }),
  ],
};
