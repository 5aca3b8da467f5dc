// What `load` of attestlab/epid gives.
import type { Bytes, BytesOrText } from "../../common/bytes.js";
import type { Rejected } from "../../wasm/bindings/outcome.js";
import type { Basename } from "../shared/attestation-inputs.js";

export type HashName = "sha256" | "sha384" | "sha512" | "sha512-256";

export interface Group {
  /** It is bare, or Intel's pubkey.bin. Lists that come as files must have the same signer as that. */
  groupKey: Bytes;
  /** This is Intel's cacert.bin. With it, the key and the authority's lists must be files that it has signed. */
  authority?: Bytes | undefined;
  /** It overrides the hash that the group's id names. */
  hash?: HashName | undefined;
}

export interface Signed extends Group {
  /** It may be of either form. */
  signature: Bytes;
  message: BytesOrText;
  basename?: Basename;
  revokedGroups?: Bytes | undefined;
  revokedKeys?: Bytes | undefined;
  /** The signature must have been made against this very version. Without it, its proofs are passed over. */
  revokedSignatures?: Bytes | undefined;
  /** This is the verifier's own list, which is always bare. */
  revokedPseudonyms?: Bytes | undefined;
}

export interface Joining extends Group {
  /** It may be of either form. */
  request: Bytes;
  /** The issuer drew these 32 bytes for this request, and takes them once. */
  nonce: Bytes;
}

/** What is malformed is a rejection. No call leaves anything behind. */
export interface Epid {
  /** Its full name, such as `scheme/set`. */
  target: string;
  /** The pseudonym is B and K. Two signatures are linked if their pseudonyms are equal. */
  verify(inputs: Signed): { accepted: true; pseudonym: Uint8Array } | Rejected;
  /** Checks the request's proof. Whether its sender may join is the caller's affair, and F names it. */
  checkJoinRequest(inputs: Joining): { accepted: true; F: Uint8Array } | Rejected;
  /** The same, and returns the credential. The issuer's key is the group's id and γ. */
  issue(inputs: Joining & { issuerKey: Bytes }): { accepted: true; credential: Uint8Array } | Rejected;
  /** Checks that Intel's mprivkey.dat is a member's key of the group, and says of which form. */
  checkMemberKey(inputs: Group & { memberKey: Bytes }): { accepted: true; split: boolean } | Rejected;
}
