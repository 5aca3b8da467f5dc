import { AttestlabError, CheckFailed } from "../../../common/errors.js";
import { checkOptionNames } from "../../../common/spelling.js";
import type { ModuleFiles } from "../../../wasm/bindings/loader.js";
import { LocalRole } from "../../../wasm/bindings/local-role.js";
import { randomnessFor } from "../../../wasm/bindings/seed.js";

export interface PrimitiveOptions {
  /** False picks the scalar build. A plug-in's `prepare` is told which one the run wants. */
  simd?: boolean | undefined;
}

/** Runs a step and returns its bytes. Where it refuses them it throws, which in a plug-in's step is a rejection. */
export type Call = (step: string, ...inputs: Uint8Array[]) => Uint8Array<ArrayBuffer>;

export async function openLibrary(
  files: ModuleFiles,
  role: string,
  options: PrimitiveOptions,
  params = "",
): Promise<Call> {
  checkOptionNames(options, ["simd"]);
  const library = await LocalRole.start(files, { role, params, ...randomnessFor(role) }, options.simd);
  return (step, ...inputs) => {
    try {
      const { outcome } = library.call(step, inputs);
      if (outcome.accepted) return outcome.bytes as Uint8Array<ArrayBuffer>;
      throw new CheckFailed(outcome.failedCheck);
    } catch (error) {
      // The role and the step are the core's own, and mean nothing to the caller.
      if (!(error instanceof AttestlabError)) throw error;
      const reason = error.message.replace(/^The \S+ failed in step "\w+": /, "");
      throw new AttestlabError(error.code, `A primitive was refused: ${reason}`, { cause: error });
    }
  };
}
