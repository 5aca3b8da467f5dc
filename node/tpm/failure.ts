import { AttestlabError } from "../../common/errors.js";

export function tpmFailure(message: string, cause?: unknown): AttestlabError {
  return new AttestlabError("DEVICE_FAILED", message, { role: "tpm", cause });
}

export const RC_HANDLE = 0x08b;
export const RC_BAD_AUTH = 0x0a2;
export const RC_CURVE = 0x0a6;
export const RC_FAILURE = 0x101;

/** Linux's resource manager answers some commands itself, and marks its codes with this layer. */
const RESOURCE_MANAGER_LAYER = 11;

/** These codes mean that the TPM is busy, interrupted or testing itself, so the same command may be sent again. */
export const RC_TRY_AGAIN = [0x922, 0x908, 0x90a, 0x920];

const MEANINGS: Record<number, string> = {
  0x01e: "TPM_RC_BAD_TAG: it is not a TPM 2.0",
  0x083: "TPM_RC_HASH: it lacks the hash algorithm",
  0x084: "TPM_RC_VALUE: a value is out of range, such as a commit counter that was used already",
  0x085: "TPM_RC_HIERARCHY: the hierarchy is switched off",
  [RC_HANDLE]: "TPM_RC_HANDLE: the handle names no key",
  0x08e: "TPM_RC_AUTH_FAIL: the key has a password",
  0x092: "TPM_RC_SCHEME: it lacks ECDAA",
  0x095: "TPM_RC_SIZE: a field has a wrong size",
  0x09a: "TPM_RC_INSUFFICIENT: the command is cut short",
  0x09f: "TPM_RC_INTEGRITY: the value was wrapped for another key",
  0x0a0: "TPM_RC_TICKET: the ticket is not valid",
  [RC_BAD_AUTH]: "TPM_RC_BAD_AUTH: a password is wrong or missing",
  [RC_CURVE]: "TPM_RC_CURVE: it lacks the curve",
  0x100: "TPM_RC_INITIALIZE: it has not had TPM2_Startup",
  [RC_FAILURE]: "TPM_RC_FAILURE: it is in failure mode",
  0x142: "TPM_RC_COMMAND_SIZE: the command's size is wrong",
  0x143: "TPM_RC_COMMAND_CODE: it lacks this command",
  0x902: "TPM_RC_OBJECT_MEMORY: it has no room for another key",
  0x903: "TPM_RC_SESSION_MEMORY: it has no room for another session",
  0x908: "TPM_RC_YIELDED: it keeps putting the command off",
  0x90a: "TPM_RC_TESTING: it is still testing itself",
  0x910: "TPM_RC_REFERENCE_H0: the key is not loaded",
  0x920: "TPM_RC_NV_RATE: it is holding back writes, to spare its memory",
  0x921: "TPM_RC_LOCKOUT: it is locked after wrong passwords",
  0x922: "TPM_RC_RETRY: it keeps asking for the command again",
  0x923: "TPM_RC_NV_UNAVAILABLE: it cannot write to its memory just now",
};

/** A code's upper half names a layer of software, and one with bit 7 set numbers the parameter at fault. This strips both. */
export function errorOf(responseCode: number): number {
  return responseCode & (responseCode & 0x80 ? 0xbf : 0xffff);
}

export function describeCode(responseCode: number): string {
  const meaning = MEANINGS[errorOf(responseCode)];
  const origin = responseCode >>> 16 === RESOURCE_MANAGER_LAYER ? ", from the kernel's resource manager" : "";
  return `error 0x${responseCode.toString(16)}${meaning === undefined ? "" : ` (${meaning})`}${origin}`;
}

/** The TPM answered, and said no. */
export class TpmRefusal extends AttestlabError {
  readonly responseCode: number;

  constructor(command: string, responseCode: number) {
    super("DEVICE_FAILED", `The TPM answered ${command} with ${describeCode(responseCode)}.`, { role: "tpm" });
    this.responseCode = responseCode;
  }
}

export const isRefusal = (error: unknown, code: number): error is TpmRefusal =>
  error instanceof TpmRefusal && errorOf(error.responseCode) === code;
