import { DAA_CHECKS, DAA_NONCE, DAA_PARTS, type Notes } from "../shared/notes.js";

const ISSUER_KEY = {
  X: "[x]P2, the first half of the issuer's key.",
  Y: "[y]P2, the second half of the issuer's key.",
};

const JOIN_REQUEST = {
  V: "A one-time point, from which only this TPM can derive the keys of the next two fields.",
  body: "The MAC key kM, encrypted with AES.",
  tag: "Authenticates the encrypted key.",
  nI: "The issuer's nonce, which makes this Join fresh.",
};

const OPENING = {
  B: "[y]A.",
  D: "[sk]B, which the issuer can compute as [r·y]Q.",
  h: "The challenge of the issuer's proof that D is right.",
  z: "The response of that proof.",
};

const TPM_SHARE = {
  J: "The base point: the hash of the basename, or a random point if there is none.",
  K: "[sk]J, the pseudonym. Under one basename, one TPM always shows the same K.",
  h: "The challenge of the proof that K and W come from one key. It covers the message.",
  s: "r + h·sk, the response of that proof.",
  nT: "The TPM's nonce.",
};

export const eccDaaNotes: Notes = {
  parts: {
    ...DAA_PARTS,
    "Key Check": "Checks that X and Y lie in G2, and the issuer's proof that it knows x and y.",
    Precomputation:
      "Builds tables that later steps reuse: pairing lines for the issuer's key, or multiples of the credential. The paper has none.",
    Admission: "Lists an endorsement key as that of a genuine TPM.",
    Relay: "Decodes a message and passes it on. The paper does not time this.",
    "Issuer Request": "Encrypts a fresh MAC key to the TPM's endorsement key.",
    "TPM Response": "Decrypts the MAC key, derives sk, and proves that it knows sk.",
    "Issuer Response": "Checks the MAC and the proof, and signs Q.",
    "TPM Open": "Computes D = [sk]B. The hardened TPM checks the issuer's D instead.",
    "Host Verify":
      "Checks the credential with one product of three optimal ate pairings, where the paper has four plain ones.",
    "Start Sign": "Multiplies the credential by a random l, from tables, so that no two signatures look alike.",
    "TPM Sign": "Computes the pseudonym, and proves that it knows the sk inside the credential.",
    Verify:
      "Checks the proof, then the credential with one product of three optimal ate pairings, where the paper has four plain ones.",
  },
  messages: {
    "public-key": {
      about: "The issuer's key, with a proof that it is well formed.",
      fields: {
        ...ISSUER_KEY,
        h: "The challenge of the proof that the issuer knows x and y.",
        sx: "The response for x.",
        sy: "The response for y.",
      },
    },
    "endorsement-key": {
      about: "The TPM's lifelong identity. The issuer sees it; a verifier never does.",
      fields: { EK: "[d]P1, for a secret d that never leaves the TPM." },
    },
    "join-request": { about: "A challenge that only the named TPM can read.", fields: JOIN_REQUEST },
    "join-command": {
      about: "The issuer's request, with what the TPM needs to derive its key.",
      fields: {
        KI: "The hash of the issuer's name.",
        cnt: "A counter. With KI and the TPM's seed, it fixes sk.",
        ...ISSUER_KEY,
        ...JOIN_REQUEST,
      },
    },
    "join-response": {
      about: "The TPM's new public key, tied to its endorsement key by the MAC.",
      fields: {
        Q: "[sk]P1, the key to be certified.",
        v: "The challenge of the proof that the TPM knows sk.",
        w: "u + v·sk, the response of that proof.",
        γ: "A MAC under kM, which shows that the admitted TPM answered.",
        nI: JOIN_REQUEST.nI,
      },
    },
    credential: {
      about: "The issuer's signature on sk, made without learning sk.",
      fields: { A: "[r]P1, for a random r.", C: "[x](A + D), where D = [sk]B.", ...OPENING },
    },
    "open-command": { about: "The host needs the TPM's help to complete the credential.", fields: OPENING },
    "open-response": { about: "The credential's fourth point.", fields: { D: "[sk]B." } },
    nonce: DAA_NONCE,
    "sign-command": {
      about: "The host's half of the signature. The message and the basename reach the TPM as local input.",
      fields: {
        c: "The hash of the issuer's key, the randomised credential and the nonce.",
        J: TPM_SHARE.J,
        S: "[l]B, the second point of the randomised credential.",
        l: "The randomiser. The hardened TPM computes J and S itself, so it never multiplies a stranger's point.",
      },
    },
    "sign-response": { about: "The TPM's half of the signature.", fields: TPM_SHARE },
    signature: {
      about: "It shows that some certified TPM signed, but not which.",
      fields: {
        R: "[l]A, the first point of the randomised credential.",
        S: "[l]B. The verifier checks e(R, Y) = e(S, P2).",
        T: "[l]C. The verifier checks e(R + W, X) = e(T, P2).",
        W: "[l]D, which is [sk]S.",
        ...TPM_SHARE,
        nV: "The verifier's nonce.",
      },
    },
  },
  checks: {
    ...DAA_CHECKS,
    "key-proof": "The issuer has not proved that it knows x and y.",
    admitted: "The endorsement key is not on the issuer's list.",
    "ecies-tag": "The encrypted MAC key is damaged, or was meant for another TPM.",
    "join-mac": "The response does not come from the TPM that could read the request.",
    "join-proof": "The TPM has not proved that it knows sk.",
    "one-key-per-tpm": "This TPM has already joined with another key.",
    "open-proof": "The issuer has not proved that D = [sk]B.",
    credential: "The credential fails one of the two pairing equations.",
    "nonzero-randomiser": "The randomiser l is zero.",
    nonce: "The signature is on a nonce that is not the verifier's own.",
    basename: "J is not the hash of the verifier's basename.",
    "signature-proof": "The signature does not prove that K and W come from one key, for this message.",
  },
};
