// What the commands that read or write results share.
import type { BrowsersResults } from "../../bench/report/files.js";
import type { BenchResults } from "../../bench/results.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import {
  checkWritable,
  isSameFile,
  isWrittenInPlace,
  readAtMost,
  writeAtomically,
  writeFilesAtomically,
} from "../files.js";
import { isStandardOutput } from "../standard-streams.js";
import { checkEnding } from "./endings.js";
import { print, printable } from "./terminal.js";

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
  if (inputs.some((input) => isSameFile(out, input))) {
    throw new AttestlabError("BAD_ARGUMENT", `--out would replace "${out}", which is being read. Choose another name.`);
  }
}

/** For a command that writes results, and may repeat those in `again`. */
export function checkResultsOutput({ out, again }: { out?: string; again?: string }): void {
  checkEnding(out, ["json"]);
  checkOutput(out, again === undefined ? [] : [again]);
}

/** Results that are too large for one file that a reader takes go into several, side by side. */
export async function saveResults(path: string, results: BenchResults | BrowsersResults): Promise<void> {
  const { serialiseInParts, serialiseResults } = await import("../../bench/results-file.js");
  if (isWrittenInPlace(path)) return writeAtomically(path, serialiseResults(results));
  const files = serialiseInParts(results).map((text, at) => ({
    path: at === 0 ? path : path.replace(/(\.json)?$/i, `.part${at + 1}$1`),
    text,
  }));
  writeFilesAtomically(files);
  if (files.length === 1) return;
  console.error(
    `note: The results are too large for one file. They are in ${printable(files.map((file) => file.path).join(", "))}.`,
  );
}

/** Prints first, so that a full disk does not lose the figures. `describe` prints them for people. */
export async function deliverResults(
  results: BenchResults | BrowsersResults,
  { json, out }: { json?: boolean; out?: string },
  describe: () => Promise<void>,
): Promise<void> {
  const { serialiseResults } = await import("../../bench/results-file.js");
  if (!json) await describe();
  else if (!isStandardOutput(out)) print(serialiseResults(results));
  if (out !== undefined) await saveResults(out, results);
}
