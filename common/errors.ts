export type ErrorCode =
  | "BAD_ARGUMENT"
  | "BAD_FILE"
  | "BAD_FRAME"
  | "BAD_STATE"
  | "BUSY"
  | "CANCELLED"
  | "DESTROYED"
  | "DEVICE_FAILED"
  | "DISCONNECTED"
  | "LIMIT"
  | "LOAD_FAILED"
  | "LOCKED"
  | "MISMATCH"
  | "NO_MEMORY"
  | "NO_RANDOMNESS"
  | "OUT_OF_ORDER"
  | "PEER_FAILED"
  | "PLUGIN_FAILED"
  | "TIMEOUT"
  | "TRAPPED"
  | "UNKNOWN_TARGET"
  | "UNMEASURABLE"
  | "WORKER_FAILED";

export interface ErrorContext {
  role?: string | undefined;
  step?: string | undefined;
  cause?: unknown;
}

/** Misuse or a broken environment. A proof that fails is never an error: it is a rejected `Outcome`. */
export class AttestlabError extends Error {
  override readonly name = "AttestlabError";
  readonly code: ErrorCode;
  readonly role: string | undefined;
  readonly step: string | undefined;

  constructor(code: ErrorCode, message: string, { role, step, cause }: ErrorContext = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.role = role;
    this.step = step;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): boolean {
  return error instanceof AttestlabError && codes.includes(error.code);
}

/** An error whose message starts with the role, and the step if there is one. */
export function roleError(code: ErrorCode, reason: string, context: ErrorContext & { role: string }): AttestlabError {
  const where = context.step === undefined ? "" : ` in step "${context.step}"`;
  return new AttestlabError(code, `The ${context.role} failed${where}: ${reason.replace(/\.?$/, ".")}`, context);
}

export function refuseArgument(reason: string): never {
  throw new AttestlabError("BAD_ARGUMENT", reason);
}

export function refuseValue(name: string, rule: string, value: unknown): never {
  return refuseArgument(
    `${name} must be ${rule}, but got ${typeof value === "string" ? `"${value}"` : String(value)}.`,
  );
}

/** Thrown inside a script's step, it ends the step with a rejection. */
export class CheckFailed extends Error {
  override readonly name = "CheckFailed";
  readonly failedCheck: string;

  constructor(failedCheck: string) {
    super(`the check "${failedCheck}" failed`);
    this.failedCheck = failedCheck;
  }
}

/** This avoids `instanceof`, since a plug-in may have a copy of the package of its own. */
export function isCheckFailed(error: unknown): error is CheckFailed {
  return error instanceof Error && error.name === "CheckFailed";
}
