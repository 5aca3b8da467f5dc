import { ISSUER_ABOUT } from "../shared/attestation-guide.js";
import { checked, EACH_LISTED, tex, type CredentialAttack, type Guide } from "../shared/guide.js";

const FORGERIES: CredentialAttack[] = [
  {
    name: "linear",
    title: "Solve the issuer's equation directly",
    about:
      "Its row starts with a 1, so the right side itself is a solution. That counts as short if the bound is far above q.",
  },
  {
    name: "opening",
    title: "Hide the solution in a commitment",
    about:
      "The high digits of the right side go into the commitment's randomness, and the low ones into s3, which should only cancel it.",
  },
  {
    name: "free-tag",
    title: "Choose the tag to fit",
    about:
      "A tag chosen freely would solve the equation, so the second proof shows that the tag lies in its small field.",
  },
  {
    name: "keyless",
    title: "Sign under another's pseudonym",
    about: "With no key at all: the response is the challenge times the pseudonym, which is short if q is small.",
  },
];

const PROOF_VALUES = {
  "c·x": "The challenge times the secret, which the mask must hide.",
  z: "The response: the mask plus c·x.",
  attempts: "How many masks it drew before rejection sampling kept one.",
};

const SHORT = tex`\lVert z \rVert \le \beta`;

const ofSignature = (message: string): Guide["equations"] =>
  checked(message, "verifier", {
    "response-norm": SHORT,
    "message-signature": tex`c = \mathrm{Hash}(\ldots,\ \mu,\ D z_0 + z_1 - c \cdot \mathrm{nym})`,
    rogue: tex`\mathrm{nym} \not\approx D e_0^* ${EACH_LISTED}`,
  });

export const vLdaaGuide: Guide = {
  roles: {
    tpm: {
      about:
        "The vehicle's chip. It alone holds eT, derives its pseudonyms, and erases its key when an order names one.",
      neverSees: "The host's key eH, or the issuer's trapdoor.",
      values: {
        ...PROOF_VALUES,
        x: "The endorsement secret, with which it reads the issuer's challenge.",
        eT: "Its key (e0, e1). The credential certifies it.",
        nk: "The key from which it derives each pseudonym's noise.",
        "e′": "The noise in this pseudonym.",
      },
    },
    host: {
      about: "The vehicle's computer. It keeps the credential and a key of its own, and proves that it has them.",
      neverSees: "The TPM's eT and nk, its masks, or its failed attempts.",
      values: { ...PROOF_VALUES, eH: "Its own key.", r: "The randomness of its commitments to the tag." },
    },
    issuer: {
      about: ISSUER_ABOUT,
      neverSees: "The keys eT and eH, or which member owns a pseudonym, even one that it revokes.",
      values: {
        ...PROOF_VALUES,
        R: "The trapdoor, with which it finds short solutions.",
        xRA: "The key that signs revocation orders.",
        K: "The key of this Join's channel to the TPM.",
        i: "This member's tag.",
        s: "The credential: a short solution for that tag.",
      },
    },
    verifier: {
      about: "Another vehicle. It holds the issuer's public key, the certificates it has checked, and two lists.",
      neverSees: "The tag i, the credential, or which member owns a pseudonym.",
      values: {},
    },
  },
  secrets: { tpm: ["eT", "nk", "x", "e′"], host: ["eH", "r"], issuer: ["R", "xRA", "K"] },
  equations: [
    ...checked("join-request", "issuer", {
      "host-proof": tex`c_H = \mathrm{Hash}(\ldots,\ a_H z_H - c_H u_H)`,
      "tpm-proof": tex`c_T = \mathrm{Hash}(\ldots,\ a_T z_T - c_T u_T)`,
    }),
    ...checked("credential", "host", {
      "credential-equation": tex`[\,\bar a \mid b + i g\,]\, s = u + u_T + u_H`,
      "credential-norm": tex`\lVert s \rVert \le T_s`,
    }),
    ...checked("certificate", "verifier", {
      "response-norm": SHORT,
      "revocation-signature": tex`c_{\mathrm{rev}} = \mathrm{Hash}(\ldots,\ D z_0 + z_1 - c \cdot \mathrm{nym})`,
      attestation: [
        tex`c = \mathrm{Hash}(\ldots,\ \mathrm{row}(z) - c \cdot \text{right side})`,
        tex`\text{for the rows}\quad a_1 r_j = t_{1,j},\ \ldots,`,
        tex`\bar a s_1 + (b + t_2) s_2 + a_2' s_3 - a_H e_H - a_T e_T = u,`,
        tex`D e_0 + e' = \mathrm{nym}`,
      ],
    }),
    ...ofSignature("signature"),
    ...ofSignature("short-signature"),
    ...["tpm", "verifier"].flatMap((role) =>
      checked("order", role, {
        "order-signature": tex`c = \mathrm{Hash}(\ldots,\ \mathrm{nym},\ a_{RA} z - c\, u_{RA})`,
      }),
    ),
  ],
  forgeries: FORGERIES,
};
