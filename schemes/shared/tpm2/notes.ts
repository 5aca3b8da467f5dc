// The sentences for TPM 2.0's commands, and for a join by certificate.
import type { Notes } from "../notes.js";

export const TPK = "[tsk]G, for a secret tsk that never leaves the TPM.";
const HANDLE = "The number by which commands name the TPM's key.";
export const TPM_NONCE = "The TPM's nonce, which goes into the challenge.";

const HEADER = {
  tag: "8002 if the message has a session, and 8001 if not.",
  size: "The length of the whole message.",
};
const RESPONSE = { ...HEADER, code: "Zero, for success." };
export const KEY_COMMAND = {
  ...HEADER,
  handle: HANDLE,
  session: "Authorises the use of the key, with an empty password.",
};
export const KEY_RESPONSE = {
  ...RESPONSE,
  parameterSize: "The length of what follows, up to the session.",
  session: "Acknowledges the password.",
};
const SIGNED = {
  digest: "SHA-256 of the data.",
  ticket: "The TPM's own MAC, which says that it hashed the data and that this did not imitate one of its reports.",
};
export const COUNTER = "Names the r behind E, which Sign can use once.";
export const SCHEME = "ECDAA with SHA-256.";

export const HASH_PART = "Hashes the host's data, and vouches for the digest with a ticket.";

/** `data` says what the scheme has the TPM hash. */
export const hashCommand = (data: string): Notes["messages"][string] => ({
  about: "TPM2_Hash. The key is restricted, so it signs only what the TPM hashed itself.",
  fields: {
    ...HEADER,
    code: "17D, the command's number. For more than 1,024 bytes it is 186, which stands for a whole hash sequence.",
    data,
    "algorithm,hierarchy": "SHA-256, with a ticket from the owner's hierarchy.",
  },
});

export const TPM_MESSAGES: Notes["messages"] = {
  "loaded-key": { about: "The TPM's new signing key, for its host.", fields: { handle: HANDLE, tpk: TPK } },
  "tpm-key": { about: "The TPM's identity. The issuer sees it; a verifier never does.", fields: { tpk: TPK } },
  "hash-response": { about: "The digest, with leave to sign it.", fields: { ...RESPONSE, ...SIGNED } },
  "sign-command": {
    about: "TPM2_Sign.",
    fields: { ...KEY_COMMAND, ...SIGNED, code: "15D, the command's number.", scheme: SCHEME, counter: COUNTER },
  },
  "sign-response": {
    about: "The last move of the TPM's proof.",
    fields: {
      ...KEY_RESPONSE,
      scheme: SCHEME,
      nT: "The TPM's nonce, from which most TPMs drop any leading zeros. The challenge c is SHA-256 of it and the digest.",
      s: "r + c·tsk.",
    },
  },
};

export const TPM_CHECKS = {
  "tpm-code": "The TPM's command is not the expected one, or its response reports a failure.",
  "tpm-format": "A fixed field of a TPM command or response has the wrong value.",
  "tpm-handle": "The command does not name the TPM's key.",
  "tpm-digest": "The TPM's digest is not that of the data that the host sent.",
  ticket: "The ticket is not the TPM's own, for this digest.",
  "commit-counter": "The counter names no recent commitment that is still unused.",
};

/** The core has no part in these, which need a real TPM and Node's certificates. */
export const ENDORSEMENT_NOTES: Notes = {
  parts: {
    "Certificate Check":
      "Asks for the TPM's certificate, and then checks it against the roots, and the key against its template.",
    TPM2_NV_Read: "Reads the maker's certificate from the TPM's memory.",
    TPM2_ActivateCredential:
      "Decrypts the nonce with the endorsement key, if it was wrapped for the ECDAA key in this TPM.",
  },
  messages: {
    "endorsement-request": {
      about: "This issuer lets in only TPMs that a maker vouches for.",
      fields: { kind: "The one kind of endorsement key that it takes, so that a TPM with two cannot join twice." },
    },
    endorsement: {
      about: "Who the TPM is. The host only carries it, and a verifier never sees it.",
      fields: {
        certificate: "The maker's X.509 certificate on the TPM's endorsement key.",
        "public area": "The ECDAA key with its attributes. They say that it is restricted, and cannot leave the TPM.",
      },
    },
    activation: {
      about: "The issuer's nonce, wrapped so that only a TPM that holds both keys can read it.",
      fields: {
        blob: "The nonce, encrypted and authenticated under keys that follow from a seed and the ECDAA key's name.",
        secret: "That seed, encrypted to the endorsement key.",
      },
    },
  },
  checks: {
    "endorsement-root":
      "The certificate comes from none of the issuer's roots, through the intermediate certificates that the issuer was given.",
    "endorsement-usage":
      "The certificate is not in force, or is not one for an endorsement key: RSA-2048, P-256 or P-384.",
    "endorsement-kind": "The endorsement key is not of the one kind that this issuer takes, by default rsa.",
    "key-template": "The ECDAA key is not restricted, was made outside the TPM, or can leave it.",
    activation: "The value was not wrapped for this TPM's endorsement key and its ECDAA key.",
  },
};
