import { DAA_CHECKS, DAA_JOIN_REQUEST, DAA_NONCE, DAA_PARTS, type Notes } from "../shared/notes.js";
import {
  COUNTER,
  HASH_PART,
  hashCommand,
  KEY_COMMAND,
  KEY_RESPONSE,
  TPK,
  TPM_CHECKS,
  TPM_MESSAGES,
  TPM_NONCE,
} from "../shared/tpm2/notes.js";

export const daaOptNotes: Notes = {
  parts: {
    ...DAA_PARTS,
    "Key Check": "Checks that W lies in G2, and the issuer's proof that it knows γ.",
    Precomputation:
      "Builds what later steps reuse: pairing lines for the issuer's key, the generators, or multiples of the credential.",
    Admission: "Lists a key as that of a genuine TPM.",
    Relay: "Decodes a message and passes it on.",
    "Issuer Request": "Draws a nonce for an admitted TPM that has not joined yet.",
    TPM2_Commit: "Draws r and computes E = [r]G. It is the TPM's only multiplication, with a basename or without.",
    TPM2_Hash: HASH_PART,
    TPM2_Sign: "Draws nT, derives the challenge c, and answers s = r + c·tsk.",
    "Host Commit":
      "Hashes E with what the proof is about. In Sign it first completes the commitments, which takes a pairing under a basename.",
    "Host Response": "Draws hsk, commits to it, and proves that it knows what is inside.",
    "Issuer Response": "Checks the proofs of the TPM and the host, and signs tsk + hsk without learning either.",
    "Host Verify": "Checks the credential with one product of two pairings.",
    "Start Sign":
      "Randomises the credential from tables, and computes the pseudonym. Under a basename that takes a hash to G2 and a pairing, afresh each time.",
    "Finish Sign": "Adds its own share to the TPM's response, and computes the other four.",
    Verify:
      "Checks the proof, then the credential with one product of two pairings. A basename adds a hash to G2, a pairing and work in GT.",
  },
  messages: {
    "public-key": {
      about: "The issuer's key, with a proof that it is well formed.",
      fields: {
        W: "[γ]P2, for the issuer's secret γ.",
        h: "The challenge of the proof that the issuer knows γ.",
        s: "The response of that proof.",
      },
    },
    ...TPM_MESSAGES,
    "join-request": DAA_JOIN_REQUEST,
    "commit-command": {
      about: "TPM2_Commit. It names no point, so the TPM multiplies only the generator.",
      fields: {
        ...KEY_COMMAND,
        code: "18B, the command's number.",
        P1: "An empty point, which stands for G.",
        "s2,y2": "Both empty. Other schemes pass the basename here, and cost the TPM two more multiplications.",
      },
    },
    "commit-response": {
      about: "The first move of the TPM's proof that it knows tsk.",
      fields: {
        ...KEY_RESPONSE,
        K: "Empty, since the TPM was given no basename.",
        L: "Empty for the same reason.",
        E: "[r]G, as x and y.",
        counter: COUNTER,
      },
    },
    "hash-command": hashCommand(
      "DAAJ or DAAS, the hash of everything that the proof is about, and in Sign the hash of the message.",
    ),
    "join-response": {
      about: "Both halves of the platform's key, each with a proof.",
      fields: {
        tpk: TPK,
        C: "[hsk]G + [u′]h0, which hides the host's half of the key.",
        ct: "The challenge of the TPM's proof that it knows tsk.",
        st: "The response of that proof.",
        nT: TPM_NONCE,
        ch: "The challenge of the host's proof that it knows hsk and u′.",
        sh: "The response for hsk.",
        su: "The response for u′.",
      },
    },
    credential: {
      about: "The issuer's BBS+ signature on gsk = tsk + hsk.",
      fields: {
        A: "[1/(γ + x)]Y, where Y = g1 + [gsk]G + [u]h0.",
        x: "A random scalar of this credential.",
        "u″": "The issuer's share of u = u′ + u″.",
      },
    },
    nonce: DAA_NONCE,
    signature: {
      about: "It shows that some certified platform signed, but not which.",
      fields: {
        T1: "[t1]A, for a random t1.",
        T2: "[t1]Y − [x]T1, which is [γ]T1. The verifier checks e(T1, W) = e(T2, P2).",
        "Y′": "[t1]Y − [t2]h0, for a random t2.",
        B: "A random point. It is there only without a basename.",
        K: "The pseudonym: e([gsk]G, J) for the basename's hash J, or [gsk]B without one.",
        c: "The TPM's challenge. It covers all of the above, the basename, the nonce and the message.",
        s: "The response for gsk: the sum of the TPM's and the host's.",
        sx: "The response for x.",
        su: "The response for u − t2/t1.",
        s2: "The response for t2.",
        s3: "The response for 1/t1.",
        nT: TPM_NONCE,
      },
    },
  },
  checks: {
    ...DAA_CHECKS,
    "target-group": "The pseudonym lies outside GT. That would let −K pass as a second one.",
    "key-proof": "The issuer has not proved that it knows γ.",
    admitted: "The TPM's key is not on the issuer's list.",
    "one-join-per-tpm": "This TPM has joined before.",
    ...TPM_CHECKS,
    "tpm-nonce": "In 16 tries, the TPM gave only nonces that are padded with zeros.",
    "tpm-proof": "The TPM has not proved that it knows tsk, for this issuer and nonce.",
    "host-proof": "The host has not proved that it knows what is inside C.",
    credential: "The credential fails the pairing equation.",
    "signature-proof":
      "The signature does not prove that K comes from the key in its credential, for this message, nonce and basename.",
  },
};
