import { DAA_CHECKS, DAA_JOIN_REQUEST, DAA_NONCE, DAA_PARTS, type Notes } from "../shared/notes.js";
import * as tpm from "../shared/tpm2/notes.js";

const GID = "The group's id. Its second byte names the hash.";
const TPK = "[f]g1, the key by which the issuer has admitted the chip.";
const NONCE_K = "In the split form, the TPM's nonce. Responses are multiplied by e = Hash(k, c), and otherwise by c.";

const REQUEST = {
  tpk: TPK,
  F: "[f]ĥ, which the credential will be on. ĥ is h1, and in the split form a hash of it.",
  c: "The challenge. It covers the issuer's nonce, and shows that F and tpk have the same f.",
  s: "The response for f.",
};

const SIGNATURE = {
  B: "The basename's point, or a random one.",
  K: "The pseudonym [f]B.",
  T: "A + [a]h2, for a fresh random a.",
  c: "The challenge. It covers the points, a pairing, the nonce and the message.",
  sx: "The response for x.",
  sf: "The response for f.",
  sa: "The response for a.",
  sb: "The response for a·x.",
  version: "The version of the list of revoked signatures that it proves against.",
  count: "The length of that list.",
  proofs: "For each entry, a proof that another key made it: 160 bytes, and 192 in the split form.",
};

const carried = (what: string): Notes["messages"][string] => ({
  about: `The host passes ${what} on to the chip.`,
  fields: { bytes: "The same bytes." },
});

export const epidNotes: Notes = {
  parts: {
    ...DAA_PARTS,
    "Key Check": "Checks the group's points, and prepares the pairing lines of g2 and w.",
    Admission: "Lists a key as that of a genuine chip.",
    Relay: "Decodes a message and passes it on.",
    "Issuer Request": "Draws a nonce for a chip that is admitted.",
    "Join Proof": "Computes F, and proves that it knows f.",
    "Issuer Response": "Checks the chip's proof, and signs F.",
    "Credential Check": "Checks the credential with one product of two pairings.",
    Revocation: "Adds to a revocation list. The issuer signs its lists.",
    "List Export": "Writes the list of revoked signatures that it holds.",
    "List Check": "Checks a list's version and the authority's signature, unless it has that very list already.",
    TPM2_Commit: "Draws r, and multiplies the host's points by r and f.",
    TPM2_Hash: tpm.HASH_PART,
    TPM2_Sign: "Draws its nonce k, derives e, and answers s = r + e·f.",
    "Basic Signature": "Hides the credential in T, and commits to the proof with one product of two pairings.",
    "Non-revocation Proof": "Proves for each listed signature that another key made it.",
    Verify: "Recomputes the proof's commitments, with one product of two pairings.",
    "Non-revocation Check": "Checks one proof for each listed signature.",
  },
  messages: {
    "public-key": {
      about: "The group's key, in Intel's bytes.",
      fields: {
        gid: GID,
        h1: "A hash of h2, so that nobody knows its logarithm.",
        h2: "A hash of the authority's key, so it pins who may sign the lists.",
        w: "[γ]g2, for the issuer's secret γ.",
      },
    },
    ...tpm.TPM_MESSAGES,
    "join-request": DAA_JOIN_REQUEST,
    "member-request": carried("the issuer's nonce"),
    "member-proof": { about: "The chip's request to join.", fields: REQUEST },
    "join-response": {
      about: "The chip's admitted key, and then Intel's request to join.",
      fields: { ...REQUEST, k: NONCE_K, j: "The counter with which h1 hashes to ĥ.", y: "The y of ĥ." },
    },
    credential: {
      about: "The issuer's BBS+ signature on f.",
      fields: { gid: GID, A: "[1/(γ + x)](g1 + F).", x: "A random number." },
    },
    "member-credential": carried("the credential"),
    "revoked-signatures": {
      about: "The signatures whose makers are revoked. Only the first version, which is empty, comes unsigned.",
      fields: {
        type: "0200 000E, which starts Intel's file of this kind.",
        gid: GID,
        version: "It grows with each change. A platform refuses one that is older than it has seen.",
        count: "The number of entries.",
        entries: "B and K of each revoked signature.",
        "r,s": "The authority's ECDSA signature on all of this.",
      },
    },
    "member-list": carried("the list"),
    nonce: DAA_NONCE,
    "member-command": {
      about: "What the chip is to sign.",
      fields: {
        length: "One more than the basename's length, or 0 if there is none.",
        basename: "Signatures under one basename can be linked.",
        nV: "The verifier's nonce.",
        message: "The message.",
      },
    },
    "commit-command": {
      about: "TPM2_Commit. The host names the points that the TPM is to multiply.",
      fields: {
        ...tpm.KEY_COMMAND,
        code: "18B, the command's number.",
        P1: "ĥ in a signature, g1 in a Join, and a listed signature's B in the proof against that.",
        s2: "A counter and the basename, whose hash is the x of B. In a Join it has h1, which gives ĥ.",
        y2: "The y of that point.",
      },
    },
    "commit-response": {
      about: "The first move of the TPM's proof that it knows f.",
      fields: {
        ...tpm.KEY_RESPONSE,
        K: "[f]B, or F in a Join.",
        L: "r times that base.",
        E: "[r]P1.",
        counter: tpm.COUNTER,
      },
    },
    "hash-command": tpm.hashCommand("What the challenge c is the hash of."),
    "member-signature": { about: "The chip's whole signature, for the host to pass on.", fields: SIGNATURE },
    signature: {
      about: "It shows that some member signed, and that it made none of the revoked signatures.",
      fields: { ...SIGNATURE, k: NONCE_K },
    },
  },
  checks: {
    ...DAA_CHECKS,
    ...tpm.TPM_CHECKS,
    "group-id": "The group's id is of no known kind, or a credential or a list names another group.",
    admitted: "The chip's key is not on the issuer's list.",
    "tpm-nonce": "In 16 tries, the TPM gave no nonce of the full length.",
    "join-proof": "The member has not proved that it knows f, on the issuer's nonce.",
    "key-pair": "The issuer's secret key is not that of the group's key.",
    credential: "The credential fails the pairing equation.",
    "hashed-base": "h1 is not the hash of h2. An issuer that chose h1 could recognise its members under a basename.",
    listed: "The signature is not on the issuer's list.",
    "file-type": "The file is of another kind than expected.",
    authority: "The group's authority has not signed the file.",
    "list-size": "The list has more than 1,000 signatures.",
    "list-version":
      "The list is neither the last one seen nor a newer version, or the signature was made against another version than the verifier's.",
    "anonymous-basename": "The basename hashes to the base of F, under which the issuer would know the signer.",
    basename: "B is not the basename's point.",
    "signature-proof": "The signature does not prove a credential on the f in K, for this message.",
    "revoked-group": "The group is revoked.",
    "revoked-signature": "The signer made one of the revoked signatures.",
    "non-revocation-proof": "The proof against one of the revoked signatures fails.",
    "revoked-pseudonym": "The pseudonym is on the verifier's own list.",
  },
};
