/** Thrown inside a script's step, it ends the step with a rejection. */
export class CheckFailed extends Error {
  override readonly name = "CheckFailed";
  readonly failedCheck: string;

  constructor(failedCheck: string) {
    super(`the check "${failedCheck}" failed`);
    this.failedCheck = failedCheck;
  }
}

/** Not `instanceof`, since a plug-in may have a copy of the package of its own. */
export function isCheckFailed(error: unknown): error is CheckFailed {
  return error instanceof Error && error.name === "CheckFailed";
}
