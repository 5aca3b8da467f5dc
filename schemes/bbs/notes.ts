import {
  COMMON_CHECKS,
  CURVE_CHECKS,
  DAA_CHECKS,
  DAA_JOIN_REQUEST,
  DAA_NONCE,
  DAA_PARTS,
  type Notes,
} from "../shared/notes.js";

const HOST_KEY = "[x]G, for the host's secret x.";

export const bbsNotes: Notes = {
  parts: {
    "Key Generation": DAA_PARTS["Key Generation"],
    "Key Export": DAA_PARTS["Key Export"],
    Nonce: DAA_PARTS.Nonce,
    Link: DAA_PARTS.Link,
    "Key Check": "Checks that W lies in G2, and prepares its pairing lines.",
    Admission: "Lists a host's key as that of a member.",
    "Issuer Request": "Draws a nonce for a host that is admitted.",
    Commitment: "Commits to a pseudonym secret, proves that it can open that, and signs both with its own key.",
    "Issuer Response": "Checks both proofs, and signs the commitment with some entropy of its own added.",
    "Host Verify": "Checks the credential with one product of two pairings.",
    Proof: "Randomises the credential, hashes the context to a point, and proves that it knows what is signed.",
    Verify: "Checks that four points lie in G1, the proof, and then one product of two pairings.",
  },
  messages: {
    "public-key": { about: "The issuer's key.", fields: { W: "[SK]P2, a point of G2." } },
    "host-key": { about: "The host's identity. The issuer sees it; a verifier never does.", fields: { X: HOST_KEY } },
    "join-request": DAA_JOIN_REQUEST,
    "join-response": {
      about: "The drafts' commitment with its proof, from C to c, between the host's key and its signature.",
      fields: {
        X: HOST_KEY,
        C: "[blind]Q2 + [share]J1, which hides the host's share of its pseudonym secret.",
        "s^": "The response for the blind.",
        "m^": "The response for the share.",
        c: "The challenge of the proof that the host can open C.",
        h: "The challenge of the host's Schnorr signature on the nonce and the commitment.",
        s: "The response of that signature.",
      },
    },
    credential: {
      about: "A blind BBS signature, and the issuer's share of the pseudonym secret.",
      fields: {
        A: "[1/(SK + e)]B, for B = P1 + [domain]Q1 + C + [entropy]J1.",
        e: "A hash of SK and B.",
        entropy: "The host adds it to its share, so that it cannot choose its pseudonyms.",
      },
    },
    nonce: DAA_NONCE,
    signature: {
      about: "The drafts' proof, up to c, and its pseudonym. It shows that some member signed, but not which.",
      fields: {
        Abar: "[r1·r2]A, for fresh random r1 and r2.",
        Bbar: "[r1]D − [e]Abar, which is [SK]Abar.",
        D: "[r2]B.",
        "e^": "The response for e.",
        "r1^": "The response for r1.",
        "r3^": "The response for 1/r2.",
        "s^": "The response for the blind.",
        "m^": "The response for the pseudonym secret.",
        c: "The challenge. It covers all the points, the nonce, the message and the context.",
        pseudonym: "[σ]O, for the secret σ and the context's point O. The context is the basename.",
        context: "A mark and 24 random bytes, which stand in for a basename if there is none.",
      },
    },
  },
  checks: {
    ...COMMON_CHECKS,
    ...CURVE_CHECKS,
    "scalar-range": "A scalar is not below the group order q, or is zero in a signature or a proof.",
    "pending-nonce": DAA_CHECKS["pending-nonce"],
    admitted: "The host's key is not on the issuer's list.",
    "join-proof": "The host has not signed the nonce and the commitment with its admitted key.",
    "commitment-proof": "The prover has not proved that it can open its commitment.",
    "one-credential-per-host": "This host has already joined with another commitment.",
    credential: "The pairing equation fails, so the issuer has not signed these values.",
    "signature-proof":
      "The proof does not show that its maker knows the hidden values, for these headers and this context.",
    context: "A random context lacks its mark, or a basename has it, so that one could pass for the other.",
    "key-pair": "The secret key does not have 32 bytes, or the public key is not its own.",
    indexes: "The disclosed indexes do not ascend, or do not match the messages.",
    "message-count": "There are more than 2,048 messages and pseudonym secrets.",
  },
};
