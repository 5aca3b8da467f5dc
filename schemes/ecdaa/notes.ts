import { DAA_CHECKS, DAA_JOIN_REQUEST, DAA_NONCE, DAA_PARTS, type Notes } from "../shared/notes.js";
import * as tpm from "../shared/tpm2/notes.js";

const BLINDED = {
  R: "[l]A, for a fresh random l.",
  S: "[l]B.",
  T: "[l]C.",
  W: "[l]D, which is [tsk]S.",
};
const RESPONSE = "r + c·tsk, the TPM's response.";
const PSEUDONYM = "The pseudonym [tsk]J, for the basename's point J. It is there only under a basename.";
const ATTEST =
  "The TPM's own report: its clock, its counts of resets, its firmware, the registers' numbers and their hash.";

export const ecdaaNotes: Notes = {
  parts: {
    ...DAA_PARTS,
    ...tpm.ENDORSEMENT_NOTES.parts,
    "Key Check": "Checks that X and Y lie in G2, and the issuer's proof that it knows x and y.",
    Precomputation:
      "Builds what later steps reuse: pairing lines for the issuer's key, or multiples of the credential.",
    Admission: "Lists a key as that of a genuine TPM. An issuer with roots ignores this list, and wants a certificate.",
    Relay: "Decodes a message and passes it on.",
    "Issuer Request": "Draws a nonce for a TPM that is admitted, or that has a certificate.",
    TPM2_Commit: "Draws r and computes E = [r]S. Under a basename it also computes K and L, so three multiplications.",
    TPM2_Hash: tpm.HASH_PART,
    TPM2_Sign: "Draws its nonce, derives the challenge c, and answers s = r + c·tsk.",
    TPM2_Quote: "Writes a report of the registers, and signs that together with the host's q.",
    "Host Commit": "Puts the TPM's commitments together with what the proof is about.",
    "Issuer Response": "Checks the TPM's proof, signs its key, and proves that D belongs to that key.",
    "Host Verify": "Checks the issuer's proof, and the credential with one product of three pairings.",
    "Start Sign": "Randomises the credential from tables, and hashes the basename to a point.",
    Verify: "Checks the proof, and then the credential with one product of three pairings.",
  },
  messages: {
    "public-key": {
      about: "The issuer's key, with a proof that it is well formed. Ĝ is the negative of the usual generator of G2.",
      fields: {
        X: "[x]Ĝ, for the issuer's secret x.",
        Y: "[y]Ĝ, for the issuer's secret y.",
        h: "The challenge of the proof that the issuer knows x and y.",
        sx: "The response for x.",
        sy: "The response for y.",
      },
    },
    ...tpm.TPM_MESSAGES,
    ...tpm.ENDORSEMENT_NOTES.messages,
    "join-request": DAA_JOIN_REQUEST,
    "commit-command": {
      about: "TPM2_Commit. The host names the points that the TPM is to multiply.",
      fields: {
        ...tpm.KEY_COMMAND,
        code: "18B, the command's number.",
        P1: "S, or in a Join the generator G.",
        s2: "A counter and the basename, whose hash is the x of J. It is empty without a basename.",
        y2: "The y of J.",
      },
    },
    "commit-response": {
      about: "The first move of the TPM's proof that it knows tsk.",
      fields: {
        ...tpm.KEY_RESPONSE,
        K: "[tsk]J, or empty without a basename.",
        L: "[r]J, or empty without a basename.",
        E: "[r]P1.",
        counter: tpm.COUNTER,
      },
    },
    "hash-command": tpm.hashCommand(
      "E, S and W; under a basename L, J, K and the basename; and then the nonce and the message. In a Join it is E, G, Q and the issuer's nonce.",
    ),
    "quote-command": {
      about: "TPM2_Quote, in place of Hash and Sign.",
      fields: {
        ...tpm.KEY_COMMAND,
        code: "158, the command's number.",
        q: "FF544347, which no hashed data may start with, and a hash of the nonce, the message and the points.",
        scheme: tpm.SCHEME,
        counter: tpm.COUNTER,
        bank: "The registers that hold SHA-256.",
        registers: "A bit for each register that is asked for.",
      },
    },
    "quote-response": {
      about: "The TPM's report, and the last move of its proof.",
      fields: { ...tpm.KEY_RESPONSE, attest: ATTEST, scheme: tpm.SCHEME, nT: tpm.TPM_NONCE, s: RESPONSE },
    },
    "join-response": {
      about: "The TPM's key, with a proof on the issuer's nonce. It is Xaptum's join request.",
      fields: { Q: tpm.TPK, c: "The challenge of the proof that the TPM knows tsk.", s: RESPONSE, k: tpm.TPM_NONCE },
    },
    credential: {
      about: "The issuer's Camenisch–Lysyanskaya signature on the TPM's key, and a proof that it is on that key.",
      fields: {
        A: "[r]G, for a random r.",
        B: "[y]A.",
        C: "[x](A + D).",
        D: "[r·y]Q, which is [tsk]B.",
        c: "The challenge of the proof that B and D are the same multiple of G and Q.",
        s: "The response of that proof.",
      },
    },
    nonce: DAA_NONCE,
    signature: {
      about: "It shows that some certified TPM signed, but not which.",
      fields: {
        c: "The TPM's challenge. It covers S, W, the pseudonym, the basename, the nonce and the message.",
        s: RESPONSE,
        ...BLINDED,
        k: tpm.TPM_NONCE,
        K: PSEUDONYM,
      },
    },
    quote: {
      about: "It shows what the registers of some certified TPM hold, but not which TPM that is.",
      fields: {
        attest: ATTEST,
        ...BLINDED,
        h: "The TPM's challenge. It covers the report, all the points, the nonce and the message.",
        s: RESPONSE,
        k: tpm.TPM_NONCE,
        K: PSEUDONYM,
      },
    },
  },
  checks: {
    ...DAA_CHECKS,
    ...tpm.TPM_CHECKS,
    ...tpm.ENDORSEMENT_NOTES.checks,
    "point-prefix": "A point does not start with 04, or with 02 or 03 where it is compressed.",
    "key-proof": "The issuer has not proved that it knows x and y.",
    admitted: "The TPM's key is not on the issuer's list.",
    "endorsement-certificate":
      "The TPM has no certificate for the kind of endorsement key that is asked for. A software TPM has none at all.",
    "one-key-per-tpm": "This TPM has already joined with another key.",
    "tpm-nonce": "In 16 tries, the TPM gave no nonce of the full length.",
    "join-proof": "The TPM has not proved that it knows tsk, on the issuer's nonce.",
    "credential-proof": "The issuer has not proved that the credential is on this TPM's key.",
    credential: "The credential fails one of the two pairing equations.",
    "signature-proof":
      "The signature does not prove that W and K come from the TPM's key, for this message, nonce and basename.",
    "report-type":
      "The answer is not the TPM's own report, of the kind that was asked for. A plain signature is no quote.",
    guard: "The report is not in the guarded profile, so the host could have written it itself.",
    "pcr-selection": "The quote is of other registers than those that were asked for.",
    "pcr-values": "The registers do not hold the expected values.",
    "key-name": "The certified key is not the one that was shown.",
    "key-attributes": "The certified key was made outside the TPM, or can leave it.",
  },
};
