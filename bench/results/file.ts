// Reading and writing a results file. It is apart from results.ts so that only readers load the schema.
import type { BytesOrText } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import { formatLimit, parseUserFile, type FileKind } from "../../common/user-file.js";
import { countsFileSchema, type CountResults } from "./counts-schema.js";
import { COUNTS_FORMAT, RESULTS_FORMAT } from "./results.js";
import { resultsSchema, type BenchResults } from "./schema.js";

export const RESULTS_FILE: FileKind<BenchResults> = {
  noun: "results file",
  format: RESULTS_FORMAT,
  limitBytes: 64 * 1024 * 1024,
  schema: resultsSchema,
};

/** `name` is what an error calls the file. */
export function parseResults(content: BytesOrText, name = "results"): BenchResults {
  return parseUserFile(RESULTS_FILE, name, content);
}

export const COUNTS_FILE: FileKind<CountResults> = {
  ...RESULTS_FILE,
  noun: "file of counts",
  format: COUNTS_FORMAT,
  schema: countsFileSchema,
};

/** `name` is what an error calls the file. */
export function parseCounts(content: BytesOrText, name = "counts"): CountResults {
  return parseUserFile(COUNTS_FILE, name, content);
}

const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * In this JSON a list of numbers takes one line. A line break inside a string is escaped, so none is touched. It is all
 * ASCII, which no shell's code page can spoil, and which is read much faster.
 */
export function serialiseResults(results: BenchResults | CountResults | { runs: BenchResults[] }): string {
  const spread = JSON.stringify(results, undefined, 1).replace(/[^\n -~]/g, escaped);
  return `${spread.replace(/\[\n[\s\d.,e+-]+\]/g, (list) => list.replace(/\s+/g, ""))}\n`;
}

/** Each text is within the reader's limit. Results that exceed it are parted by run, and then by target. */
export function serialiseInParts(results: BenchResults | { runs: BenchResults[] }): string[] {
  const text = serialiseResults(results);
  if (text.length <= RESULTS_FILE.limitBytes) return [text];
  if ("runs" in results) return results.runs.flatMap(serialiseInParts);
  const half = Math.floor(results.targets.length / 2);
  if (half === 0) {
    throw new AttestlabError("LIMIT", `One target's results take more than ${formatLimit(RESULTS_FILE.limitBytes)}.`);
  }
  return [results.targets.slice(0, half), results.targets.slice(half)].flatMap((targets) => {
    const ids = new Set(targets.map(({ id }) => id));
    return serialiseInParts({ ...results, targets, results: results.results.filter(({ id }) => ids.has(id)) });
  });
}
