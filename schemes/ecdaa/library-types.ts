// What `load` gives for ECDAA. On bn-p256 keys, requests, credentials, signatures and lists are Xaptum's bytes.
import type { Bytes, BytesOrText } from "../../common/bytes.js";
import type { Rejected } from "../../wasm/bindings/outcome.js";
import type { Basename } from "../shared/attestation-inputs.js";
import type { Shown } from "../shared/batch.js";
import type { PcrValues } from "../shared/tpm2/pcrs.js";

/** A list is its entries end to end, as in Xaptum's files, or an array of them. */
export type EntryList = Bytes | readonly Uint8Array[];

export interface Trust {
  /** The issuer's public key with its proof, or the group key X ‖ Y alone. */
  issuerKey: Bytes;
  /** Members' secret keys, at most 100,000. Each costs a multiplication. */
  revokedKeys?: EntryList | undefined;
}

export interface NamedTrust extends Trust {
  /** As in Xaptum's program, an empty basename means none. */
  basename?: Basename;
  /** These count only under a basename, and are an error without one. */
  revokedPseudonyms?: EntryList | undefined;
}

export interface Signed {
  signature: Bytes;
  /** In a run, what is signed is the verifier's nonce and then the message. */
  message: BytesOrText;
}

/** A report is on a `nonce` of 32 bytes and a `message`, or else on the `label` that another program used. */
export interface Reported extends Omit<NamedTrust, "revokedPseudonyms"> {
  /** Under one basename, a device has one pseudonym in reports and mostly another in signatures. So each has its list. */
  revokedReportPseudonyms?: EntryList | undefined;
  nonce?: Bytes | undefined;
  message?: BytesOrText | undefined;
  label?: BytesOrText | undefined;
  /** In Surrey's profile a host can forge any report. The default is "guarded". */
  profile?: "guarded" | "surrey" | undefined;
}

/** Surrey's programs keep these values apart. A point is x ‖ y, and a number may lack leading zeros. */
export interface ReportParts {
  /** A plain signature has none. */
  attest?: Bytes | null | undefined;
  RSTW: Bytes;
  h: Bytes;
  s: Bytes;
  k: Bytes;
  K?: Bytes | null | undefined;
}

/** No result depends on an earlier call. Bytes from a peer that do not decode are a rejection, and no error. */
export interface Ecdaa {
  /** Its full name, such as `ecdaa/bn-p256`. */
  target: string;

  /** Makes an issuer's keys. */
  generateKey(): { publicKey: Uint8Array; secretKey: Uint8Array };
  /** Checks a member's request on this nonce, and certifies its key. Whether that member may join is the caller's to decide. */
  issue(given: {
    secretKey: Bytes;
    request: Bytes;
    nonce: BytesOrText;
  }): { accepted: true; credential: Uint8Array; proof: Uint8Array } | Rejected;
  /** A member's check of what `issue` gave. */
  checkCredential(given: {
    issuerKey: Bytes;
    request: Bytes;
    credential: Bytes;
    proof: Bytes;
  }): { accepted: true } | Rejected;

  verify(given: NamedTrust & Signed): Shown;
  /** Gives what `verify` would say of each signature, in less time. */
  verifyBatch(given: NamedTrust & { signatures: readonly Signed[] }): Shown[];
  /** The quote must be of exactly the registers in `pcrs`, with those values. */
  verifyQuote(given: Reported & { quote: Bytes; pcrs: PcrValues }): Shown;
  /** The key of `publicArea` must have been made in the member's TPM, and be unable to leave it. */
  verifyCertification(given: Reported & { certification: Bytes; publicArea: Bytes }): Shown;

  /** Checks a signature of FIDO ECDAA 1.1, whose issuer's key is X ‖ Y, perhaps with c ‖ sx ‖ sy. */
  verifyFido(given: Trust & { signature: Bytes; appId: BytesOrText; krd: Bytes }): Shown;
  /** Checks a plain signature of Surrey's programs. */
  verifySurreySignature(given: NamedTrust & Signed): Shown;
  /** Puts Surrey's values into the encoding that the functions above take. */
  encodeReport(parts: ReportParts): Uint8Array;
}
