import { CheckFailed } from "../check-failed.js";
import { Core } from "../core.js";
import { AttestlabError, refuseArgument } from "../errors.js";
import { chooseBuild, loadModule, type ModuleFiles } from "../loader.js";
import { randomnessFor } from "../seed.js";
import { checkOptionNames } from "../spelling.js";

export const RING_LIBRARY: ModuleFiles = {
  simd: new URL("../../prebuilt/ring-library.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/ring-library.scalar.wasm", import.meta.url),
};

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
  const core = await Core.start(await loadModule(files[chooseBuild(options.simd)]));
  const slot = core.create({ role, params, ...randomnessFor(role) });
  return (step, ...inputs) => {
    try {
      const { outcome } = core.step(slot, step, inputs);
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

export function checkCount(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  return refuseArgument(`${name} must be a whole number from ${least} to ${most}, but got ${value}.`);
}
