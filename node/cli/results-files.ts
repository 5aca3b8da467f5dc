// What the commands that read or write results share.
import type { BrowsersResults } from "../../bench/results/browsers-file.js";
import type { CountResults } from "../../bench/results/counts-schema.js";
import { COUNTS_FORMAT } from "../../bench/results/results.js";
import type { BenchResults } from "../../bench/results/schema.js";
import { AttestlabError } from "../../common/errors.js";
import { SHEET_FORMATS, type Sheet } from "../../common/sheet/sheet.js";
import { isStandardOutput, isWrittenInPlace, readAtMost, writeAtomically, writeFilesAtomically } from "../files.js";
import { chosenFormat, printSheet, promisesJson, type OutputFlags } from "./sheet-output.js";
import { print, printable, tell } from "./terminal.js";

/** Reads the runs in a file of `bench` or of `browsers`. */
export async function readRunsFile(path: string, signal: AbortSignal): Promise<BenchResults[]> {
  const { RESULTS_FILE } = await import("../../bench/results/file.js");
  const { readRuns } = await import("../../report/report.js");
  signal.throwIfAborted();
  return readRuns(await readAtMost(path, RESULTS_FILE.limitBytes, signal), path);
}

/** Reads a file of `count`, or the runs in one of `bench` or of `browsers`. */
export async function readCountsOrRuns(path: string, signal: AbortSignal): Promise<CountResults | BenchResults[]> {
  const { RESULTS_FILE } = await import("../../bench/results/file.js");
  const { parseCountsOrRuns } = await import("../../bench/results/browsers-file.js");
  signal.throwIfAborted();
  return parseCountsOrRuns(await readAtMost(path, RESULTS_FILE.limitBytes, signal), path);
}

/** All runs of one file have the same plan. */
export async function readRunToRepeat(path: string, patterns: string[], signal: AbortSignal): Promise<BenchResults> {
  if (patterns.length > 0) throw new Error("--again takes its targets from the file, so name none.");
  const [first] = await readRunsFile(path, signal);
  if (!first) throw new AttestlabError("BAD_FILE", `"${path}" holds no run to repeat.`);
  return first;
}

type Saved = BenchResults | BrowsersResults | CountResults;

/** Results that are too large for one file that a reader takes go into several, side by side. */
export async function saveResults(path: string, results: Saved): Promise<void> {
  const { serialiseInParts, serialiseResults } = await import("../../bench/results/file.js");
  if (isWrittenInPlace(path) || results.format === COUNTS_FORMAT)
    return writeAtomically(path, serialiseResults(results));
  const files = serialiseInParts(results).map((text, at) => ({
    path: at === 0 ? path : path.replace(/(\.json)?$/i, `.part${at + 1}$1`),
    text,
  }));
  writeFilesAtomically(files);
  if (files.length === 1) return;
  tell(
    `note: The results are too large for one file. They are in ${printable(files.map((file) => file.path).join(", "))}.`,
  );
}

/** Here --out takes the results as JSON, unless --format or its ending asks for the tables. */
export async function deliverResults(results: Saved, flags: OutputFlags, sheetOf: () => Sheet): Promise<void> {
  const { json, format, out } = flags;
  const isForSheet =
    !json && !promisesJson(out) && (format !== undefined || chosenFormat(flags, SHEET_FORMATS) !== "terminal");
  if (isForSheet) return printSheet(sheetOf(), flags);
  // Printing comes first, so that a full disk does not lose the figures.
  if (!json) await printSheet(sheetOf(), { format });
  else if (!isStandardOutput(out)) print((await import("../../bench/results/file.js")).serialiseResults(results));
  if (out !== undefined) await saveResults(out, results);
}
