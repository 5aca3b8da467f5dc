// One target's failure does not cost the others their figures.
import { AttestlabError, hasCode, messageOf } from "../../common/errors.js";
import type { BenchResults } from "../results/schema.js";

/** A call throws this if it measured something all the same, which is in `partial`. */
export class PartialFailure<Measured = unknown> extends AttestlabError {
  readonly partial: Measured;

  constructor({ code, message, role, step, cause }: AttestlabError, partial: Measured) {
    super(code, message, { role, step, cause });
    this.partial = partial;
  }
}

/** Gives what a call measured, with its error if it failed in part. Any other error is thrown. */
export async function salvage<Measured>(
  call: Promise<Measured>,
): Promise<{ measured: Measured; failure?: AttestlabError }> {
  try {
    return { measured: await call };
  } catch (error) {
    if (error instanceof PartialFailure) return { measured: error.partial as Measured, failure: error };
    throw error;
  }
}

/** Gives the same error, with the target's name before its message. */
export function failureOfTarget(id: string, cause: unknown): AttestlabError {
  const own = cause instanceof AttestlabError ? cause : undefined;
  const context = { role: own?.role, step: own?.step, cause };
  return new AttestlabError(own?.code ?? "UNMEASURABLE", `${id} failed. ${messageOf(cause)}`, context);
}

/** Gives one error with every message and the first one's code, or undefined if there is none. */
export function joinFailures(failures: readonly AttestlabError[]): AttestlabError | undefined {
  const [first] = failures;
  if (!first) return undefined;
  const { code, role, step, cause } = first;
  return new AttestlabError(code, failures.map(({ message }) => message).join(" "), { role, step, cause });
}

export const hasFailed = ({ failures = [] }: BenchResults, id: string): boolean =>
  failures.some((failure) => failure.id === id);

/** After such an error, a worker takes no more calls. */
export const isLostWorker = (error: unknown): boolean => hasCode(error, "WORKER_FAILED", "TRAPPED");
