import { AttestlabError } from "../../common/errors.js";

export function tpmFailure(message: string, cause?: unknown): AttestlabError {
  return new AttestlabError("DEVICE_FAILED", message, { role: "tpm", cause });
}

export const RC_CURVE = 0x0a6;

/** These codes mean that the TPM is busy, interrupted or testing itself, so the same command may be sent again. */
export const RC_TRY_AGAIN = [0x922, 0x908, 0x90a];

const MEANINGS: Record<number, string> = {
  0x01e: "TPM_RC_BAD_TAG: it is not a TPM 2.0",
  0x083: "TPM_RC_HASH: it lacks the hash algorithm",
  0x084: "TPM_RC_VALUE: a value is out of range, such as a commit counter that was used already",
  0x085: "TPM_RC_HIERARCHY: its owner hierarchy is switched off",
  0x08b: "TPM_RC_HANDLE: the handle names no key",
  0x08e: "TPM_RC_AUTH_FAIL: the empty password is wrong",
  0x092: "TPM_RC_SCHEME: it lacks ECDAA",
  0x095: "TPM_RC_SIZE: a field has a wrong size",
  0x09a: "TPM_RC_INSUFFICIENT: the command is cut short",
  0x0a0: "TPM_RC_TICKET: the ticket is not valid",
  0x0a2: "TPM_RC_BAD_AUTH: its owner hierarchy has a password",
  [RC_CURVE]: "TPM_RC_CURVE: it lacks the curve",
  0x100: "TPM_RC_INITIALIZE: it has not had TPM2_Startup",
  0x101: "TPM_RC_FAILURE: it is in failure mode",
  0x142: "TPM_RC_COMMAND_SIZE: the command's size is wrong",
  0x143: "TPM_RC_COMMAND_CODE: it lacks this command",
  0x902: "TPM_RC_OBJECT_MEMORY: it has no room for another key",
  0x908: "TPM_RC_YIELDED: it keeps putting the command off",
  0x90a: "TPM_RC_TESTING: it is still testing itself",
  0x910: "TPM_RC_REFERENCE_H0: the key is not loaded",
  0x921: "TPM_RC_LOCKOUT: it is locked after wrong passwords",
  0x922: "TPM_RC_RETRY: it keeps asking for the command again",
};

/** A code with bit 7 set also numbers the parameter at fault. This strips that number. */
export function errorOf(responseCode: number): number {
  return responseCode & 0x80 ? responseCode & 0xbf : responseCode;
}

export function describeCode(responseCode: number): string {
  const meaning = MEANINGS[errorOf(responseCode)];
  return `error 0x${responseCode.toString(16)}${meaning === undefined ? "" : ` (${meaning})`}`;
}
