import { AttestlabError } from "../wasm/bindings/errors.js";
import type { BenchResults } from "./results.js";

/** What stopped a benchmark with `keepPartial`, and what it had measured by then. */
export class BenchFailure extends AttestlabError {
  readonly partial: BenchResults;

  constructor({ code, message, role, step, cause }: AttestlabError, partial: BenchResults) {
    super(code, message, { role, step, cause });
    this.partial = partial;
  }
}

export function isLostWorker(error: unknown): error is AttestlabError {
  return error instanceof AttestlabError && error.code === "WORKER_FAILED";
}
