import { COMMON_CHECKS, type Notes } from "../shared/notes.js";

const PARAMETERS = {
  n: "The product of two safe primes, which only the issuer should know.",
  R0: "A power of S: the base for f0, the low half of the TPM's secret.",
  R1: "A power of S: the base for f1, the high half.",
  S: "A power of h: the base for v, which hides f.",
  Gamma: "The prime modulus of pseudonyms.",
  rho: "The prime order of pseudonyms. It divides Γ − 1.",
};

const SEALED = "A secret nonce, encrypted with RSA-OAEP to the TPM's endorsement key.";
const V2 = "The issuer's share of v. The TPM adds it to its own v′.";
const ZETA = "The pseudonym's base: the hash of the basename, or a random element if there is none.";
const PSEUDONYM = "ζ^f, the pseudonym. Under one basename, one TPM always shows the same.";

const TPM_RESPONSES = {
  nT: "The TPM's nonce.",
  sf0: "The response for f0. Its limited length is part of the proof.",
  sf1: "The response for f1. Its limited length is part of the proof.",
};

const JOIN_PROOF = {
  c: "The challenge of the proof that U and N_I hold one short secret. It covers the endorsement key.",
  ...TPM_RESPONSES,
  "sv'": "The response for v′.",
  aU: "A hash of the request and the decrypted nonce, which shows that the named TPM made it.",
};

const SIGN_RESPONSE = {
  c: "The challenge of the signature's proof. It covers the message.",
  ...TPM_RESPONSES,
  sv: "The response for v.",
};

const TABLES = "It uses tables and shared squarings, which the paper's timings do not.";

export const rsaDaaNotes: Notes = {
  parts: {
    "Prime Search": "Searches for the safe primes p, q and ρ, and for the prime Γ.",
    "Given Primes": "Reads the fixture's primes in place of a search, and tests them briefly.",
    "Key Generation": "The TPM makes its RSA endorsement key. The issuer, given its primes, draws its key's elements.",
    "Key Export": "Writes a key out.",
    "Key Check": "Checks the lengths in the issuer's key, its elements, and the subgroup of pseudonyms.",
    "Key Proof":
      "Proves that each of six elements of the key is a power of its base, in a round for each bit of the hash. It works modulo p and q.",
    "Key Proof Check": "Checks that proof, with a power from one of three tables for each round.",
    "Prime Tests": "Tests Γ and ρ with 64 rounds of Miller and Rabin's test.",
    Precomputation: "Builds tables of powers of the key's elements, for signing and verifying. The paper has none.",
    Admission: "Lists an endorsement key as that of a genuine TPM.",
    Relay: "Decodes a message and passes it on. The paper does not time this.",
    Nonce: "Draws a fresh nonce.",
    Revocation: "Adds to the rogue list.",
    "Join 1": "Hashes the issuer's name to the base ζ_I.",
    "Join 2":
      "Derives f, hides it in U, and computes N_I = ζ_I^f. Its powers share their squarings, unlike the paper's.",
    "Join 3": "Checks the endorsement key, U and N_I, and tries each entry of the rogue list.",
    "Join 4.a": "Commits to masks for f0, f1 and v′. Its powers share their squarings, unlike the paper's.",
    "Join 4.b": "Draws a nonce, and encrypts a second one to the endorsement key.",
    "Join 4.c": "Hashes the request, the commitments and the issuer's nonce.",
    "Join 4.d": "Completes the challenge with the TPM's nonce and endorsement key.",
    "Join 4.e": "Answers the challenge, and decrypts the nonce to endorse its request. It decrypts modulo each prime.",
    "Join 4.f": "Takes the TPM's proof, to pass it on.",
    "Join 4.g": "Checks the endorsement and the proof, that U is a square, and that this TPM has no other secret.",
    "Join 5": "Finds a prime e, and takes the e-th root A of Q = Z / (U·S^v″).",
    "Join 6.a": "Draws a nonce for the issuer's proof.",
    "Join 6.b": "Proves that A is a power of Q.",
    "Join 6.c": "Checks that e is a prime in its range, the issuer's proof, and that A^e = Q.",
    "Join 7": "Passes v″ to the TPM.",
    "Join 8": "Stores v = v′ + v″.",
    "Sign 1.a": "Hashes the basename to ζ, or draws ζ if there is none.",
    "Sign 1.b": "Checks that ζ lies in the subgroup.",
    "Sign 2.a": `Blinds A as T1, and commits to e and the blinding in T2. ${TABLES}`,
    "Sign 2.b": "Computes the pseudonym N_V = ζ^f.",
    "Sign 3.a.i": `Commits to masks for f0, f1 and v. ${TABLES}`,
    "Sign 3.a.ii": `Commits to masks for the host's six secrets. ${TABLES}`,
    "Sign 3.b.i": "Hashes the commitments, the basename and the verifier's nonce.",
    "Sign 3.b.ii": "Completes the challenge with the TPM's nonce and the message.",
    "Sign 3.c.i": "Answers the challenge for f0, f1 and v.",
    "Sign 3.c.ii": "Answers the challenge for the host's secrets.",
    "Sign 4": "Writes the signature out.",
    "Verify 1": `Recovers the four commitments from the responses. ${TABLES}`,
    "Verify 2": "Before step 1, checks ranges and groups. After it, compares the challenge.",
    "Verify 3": "Hashes the basename, and compares the result with ζ.",
    "Verify 4":
      "Tries each entry of the rogue list, from one table of powers of ζ. The paper takes a whole power each.",
  },
  messages: {
    "endorsement-key": {
      about: "The TPM's lifelong identity. The issuer sees it; a verifier never does.",
      fields: { EK: "An RSA modulus whose primes never leave the TPM." },
    },
    "public-key": {
      about: "The issuer's key.",
      fields: {
        ...PARAMETERS,
        "g'": "A generator of the squares modulo n.",
        g: "A power of g′, for commitments.",
        h: "A power of g′, which blinds the credential.",
        Z: "A power of h. A credential is a way to write it as A^e·R0^f0·R1^f1·S^v.",
        gamma: "A generator of the pseudonyms' group.",
      },
    },
    "key-proof": {
      about:
        "Shows that each element of the key is a power of its base, so that blinding works against the issuer too.",
      fields: {
        c: "A hash, each of whose bits is a challenge.",
        s: "A response to each challenge, for each of the six elements.",
      },
    },
    "join-command": {
      about: "What the TPM needs of the issuer's key.",
      fields: {
        ...PARAMETERS,
        cnt: "A counter, which selects one of the TPM's secrets for this issuer.",
        zetaI: "The hash of the issuer's name: the base of the pseudonym that the issuer sees.",
      },
    },
    "join-request": {
      about: "The TPM's secret, hidden, for the issuer to sign.",
      fields: { U: "R0^f0·R1^f1·S^v′.", NI: "ζ_I^f, by which the issuer recognises a listed or a second secret." },
    },
    "join-challenge": {
      about: "A challenge that only the named TPM can read in full.",
      fields: { nI: "The issuer's nonce, which makes this Join fresh.", sealed: SEALED },
    },
    "join-commitment": {
      about: "The start of the TPM's proof.",
      fields: { "U~": "U with masks in place of the secrets.", "N~": "N_I with masks in place of the secrets." },
    },
    "prove-command": {
      about: "Asks the TPM to complete its proof.",
      fields: { cH: "The hash of the request, the commitments and the issuer's nonce.", sealed: SEALED },
    },
    "join-proof": { about: "The TPM's proof and endorsement.", fields: JOIN_PROOF },
    "join-response": {
      about: "The TPM's proof and endorsement, with the host's nonce.",
      fields: { ...JOIN_PROOF, nH: "The host's nonce, which makes the issuer's proof fresh." },
    },
    credential: {
      about: "The issuer's signature on the hidden secret, with a proof that it carries no mark.",
      fields: {
        A: "The e-th root of Z / (U·S^v″).",
        e: "A fresh prime from a narrow range.",
        "v''": V2,
        "c'": "The challenge of the issuer's proof.",
        se: "The response of that proof.",
      },
    },
    "store-command": { about: "The TPM's part of the credential.", fields: { "v''": V2 } },
    nonce: { about: "The verifier's challenge.", fields: { nV: "Random bytes, which make the signature fresh." } },
    "commit-command": { about: "Asks the TPM to start a signature.", fields: { zeta: ZETA } },
    "sign-commitment": {
      about: "The pseudonym, and the start of the TPM's proof.",
      fields: {
        NV: PSEUDONYM,
        "T~": "R0, R1 and S raised to masks for f0, f1 and v.",
        "N~": "The pseudonym with masks in place of the secrets.",
      },
    },
    "sign-command": {
      about: "Asks the TPM to complete its proof.",
      fields: { cH: "The hash of all commitments, the basename and the verifier's nonce." },
    },
    "sign-response": { about: "The TPM's share of the signature.", fields: SIGN_RESPONSE },
    signature: {
      about: "A proof of holding a credential for the secret behind the pseudonym.",
      fields: {
        zeta: ZETA,
        T1: "A·h^w: the credential, blinded afresh.",
        T2: "g^w·h^e·g′^r, a commitment to w and e.",
        NV: PSEUDONYM,
        ...SIGN_RESPONSE,
        se: "The response for e − E0, where E0 is the least e. Its limited length shows that e is in range.",
        see: "The response for e².",
        sw: "The response for w.",
        sew: "The response for e·w.",
        sr: "The response for r.",
        ser: "The response for e·r.",
      },
    },
  },
  checks: {
    ...COMMON_CHECKS,
    range: "A number has more bits than its field allows, which would make the proofs unsound.",
    unit: "A number is not below n, or has a factor in common with it.",
    subgroup: "A number is 1, or lies outside the subgroup of order ρ modulo Γ.",
    "key-lengths": "n or Γ is even, or one of the key's moduli and primes has the wrong length.",
    "key-element": "An element of the key is 1 or −1.",
    "key-order": "ρ does not divide Γ − 1 exactly once.",
    "key-primes": "A number that the key needs to be a prime is not one.",
    "key-proof": "The issuer has not proved that each element of the key is a power of its base.",
    "endorsement-key": "The endorsement key is even, or is not as long as n.",
    admitted: "The issuer has not admitted this endorsement key.",
    "open-join": "The response belongs to no Join that is still open. Each takes one response.",
    decryption: "The TPM cannot decrypt the issuer's nonce.",
    endorsement: "The named TPM did not make this request under this issuer's parameters.",
    "join-proof":
      "The request does not prove that the TPM knows the short secret in U and N_I, and that U is a square.",
    "one-key": "This TPM has already joined with another secret.",
    "credential-range": "e lies outside its interval, or v″ lacks its full length.",
    "credential-prime": "e is not a prime.",
    "issuer-proof": "The issuer has not proved that it knows A as a power of Q.",
    credential: "A^e is not Q, so the credential is invalid.",
    "signature-proof":
      "The signature does not prove a credential for the pseudonym's secret, for this message and nonce.",
    basename: "ζ is not the hash of the basename.",
    rogue: "The pseudonym comes from a secret on the rogue list.",
    "genuine-leak": "The leaked secret and the credential do not fit together under this issuer's key.",
  },
};
