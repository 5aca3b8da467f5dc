// What the service's three parties agree on.
import { createHash } from "node:crypto";
import { viewBytes, viewBytesOrText, type Bytes } from "../../../common/bytes.js";
import { refuseArgument } from "../../../common/errors.js";
import * as opt from "../../../common/options.js";
import { warningFor } from "../../../wasm/bindings/binding.js";
import type { Basename } from "../../shared/attestation-inputs.js";
import { compressPoint, splitSized } from "../../shared/tpm2/structures.js";
import { ecdaaNotes } from "../notes.js";
import { binding, LENGTHS, type Curve } from "../sets.js";
import { MOST_MESSAGE_BYTES, type Refusal } from "./interface.js";

export const SET_OPTIONS = {
  /** The default is bn-p256, which is the curve that chips have. */
  set: opt.unchecked<Curve>(),
  /** This is told that the curve is weak. The default is `console.warn`. */
  onWarning: opt.callback<(message: string) => void>(),
};

export function warnOfSet(set: Curve, onWarning: (message: string) => void = console.warn): void {
  const warning = warningFor(binding, { set, options: [] }, false);
  if (warning) onWarning(warning);
}

const SERVICE_CHECKS: Record<string, string> = {
  token: "The answer carries no challenge that this service made.",
  "token-expired": "The answer came after its challenge had expired.",
  "endorsed-key": "The proof is of another key than the one that the challenge was wrapped for.",
  "nonce-spent": "This challenge has been answered before.",
  "revoked-pseudonym": "The pseudonym is revoked.",
};

export function refusal(failedCheck: string): Refusal {
  return {
    accepted: false,
    failedCheck,
    explanation: SERVICE_CHECKS[failedCheck] ?? ecdaaNotes.checks[failedCheck] ?? "",
  };
}

/** @internal Gives undefined for a message that is too short or too long. */
export function splitMessage(message: Bytes, count: number): ReturnType<typeof splitSized> {
  const bytes = viewBytes(message, "The message");
  return bytes.length > MOST_MESSAGE_BYTES ? undefined : splitSized(bytes.slice(), count);
}

/** @internal */
export const sha256 = (bytes: Uint8Array): Buffer => createHash("sha256").update(bytes).digest();

/** @internal Takes bytes that start with a point in the scheme's encoding. */
export function compressedPointOf(set: Curve, bytes: Uint8Array): Buffer {
  const { scalar, point } = LENGTHS[set];
  if (point === scalar + 1) return Buffer.from(bytes.subarray(0, point));
  return compressPoint(bytes.subarray(1, 1 + scalar), bytes.subarray(1 + scalar, point), scalar);
}

export function requireOptions(options: object, ...names: string[]): void {
  const missing = names.find((name) => (options as Record<string, unknown>)[name] === undefined);
  if (missing !== undefined) refuseArgument(`The option ${missing} is missing.`);
}

export function readBasename(given: Basename): Uint8Array | undefined {
  if (given === undefined || given === null) return undefined;
  const bytes = viewBytesOrText(given, "basename").slice();
  if (bytes.length === 0 || bytes.length > 124)
    refuseArgument("basename must have 1 to 124 bytes, as TPM2_Commit needs.");
  return bytes;
}
