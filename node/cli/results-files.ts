// What the commands that read or write results share.
import type { BenchResults } from "../../bench/results.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { checkWritable, isSameFile, readAtMost } from "../files.js";
import { EXIT, printable } from "./terminal.js";

/** The runs in a file of `bench` or of `browsers`. */
export async function readRunsFile(path: string, signal: AbortSignal): Promise<BenchResults[]> {
  const { RESULTS_FILE } = await import("../../bench/results-file.js");
  const { readRuns } = await import("../../bench/report/report.js");
  signal.throwIfAborted();
  return readRuns(await readAtMost(path, RESULTS_FILE.limitBytes, signal), path);
}

/** All runs of one file have the same plan. */
export async function readRunToRepeat(path: string, signal: AbortSignal): Promise<BenchResults> {
  const [first] = await readRunsFile(path, signal);
  if (!first) throw new AttestlabError("BAD_FILE", `"${path}" holds no run to repeat.`);
  return first;
}

/** Measurements cannot be had again, so a slip of --out must not replace them. */
export function checkOutput(out: string | undefined, inputs: string[]): void {
  if (out === undefined) return;
  checkWritable(out);
  if (inputs.some((input) => isSameFile(input, out))) {
    throw new AttestlabError("BAD_ARGUMENT", `--out would replace "${out}", which is being read. Choose another name.`);
  }
}

/** `savedIn` is the file that holds what was measured by then, if one does. */
export function reportInterruption(savedIn: string | undefined): void {
  console.error(`Interrupted.${savedIn === undefined ? "" : ` What was measured is in ${printable(savedIn)}.`}`);
  process.exitCode = EXIT.interrupted;
}
