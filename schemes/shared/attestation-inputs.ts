// What a caller gives the steps of an attestation scheme, and the bytes that it becomes.
import { bigEndian32, viewBytesOrText, type BytesOrText } from "../../common/bytes.js";
import { refuseArgument } from "../../common/errors.js";
import { checkOptionNames } from "../../common/spelling.js";
import { viewReceived, type Received } from "../../wasm/bindings/outcome.js";

/** Signatures under one basename can be linked. With null or undefined, none can. */
export type Basename = BytesOrText | null | undefined;

/** A signature, with the verifier's nonce and the message that it was made for. */
export interface Attestation {
  signature: Received;
  nonce: Received;
  message: BytesOrText;
}

export interface JoinOptions {
  /** The TPM derives its key from this name and the counter. The default is "issuer". */
  issuerName?: BytesOrText;
  /** The paper's cnt, from 0 (the default) to 2^32 − 1. */
  counter?: number;
}

export function viewJoinOptions(options: JoinOptions): Uint8Array[] {
  checkOptionNames(options, ["issuerName", "counter"]);
  const { issuerName = "issuer", counter = 0 } = options;
  if (counter >>> 0 !== counter) refuseArgument(`counter must be a whole number below 2^32, but got ${counter}.`);
  return [viewBytesOrText(issuerName, "issuerName"), bigEndian32(counter)];
}

export function viewBasename(basename: Basename): Uint8Array[] {
  return basename === undefined || basename === null ? [] : [viewBytesOrText(basename, "basename")];
}

export function viewAttestation({ signature, nonce, message }: Attestation): Uint8Array[] {
  return [viewReceived(signature), viewReceived(nonce), viewBytesOrText(message, "message")];
}

/** The functions of `load` take the basename inside their object. A role would ignore it there, and check none. */
export function checkBasenamePlace(attestation: object, basename: Basename): void {
  const { basename: inside = null } = attestation as { basename?: Basename };
  if (inside !== null && basename === undefined) {
    refuseArgument("Give the basename as the last argument. One inside the attestation is not checked.");
  }
}

const NONCE_BYTES = 32;

/** The nonce comes before the message in a hash, so its length must be fixed. */
export function viewNonce(nonce: Received): Uint8Array {
  const bytes = viewReceived(nonce);
  if (bytes.length !== NONCE_BYTES) refuseArgument(`A nonce must have ${NONCE_BYTES} bytes, but got ${bytes.length}.`);
  return bytes;
}
