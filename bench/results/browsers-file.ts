// A report reads the file of `bench`, which holds one run, and that of `browsers`, which holds one for each browser.
import * as v from "valibot";
import { viewBytes, type BytesOrText } from "../../common/bytes.js";
import { decodeText, parseUserFile, type FileKind } from "../../common/user-file.js";
import type { CountResults } from "./counts-schema.js";
import { parseCounts, RESULTS_FILE } from "./file.js";
import { resultsSchema, type BenchResults } from "./schema.js";

export const BROWSERS_FORMAT = "attestlab-browsers/1";

const fingerprintSchema = v.object({
  id: v.string(),
  node: v.string(),
  /** Each run has one. It is null where an interruption or a failure came first. */
  browsers: v.array(v.nullable(v.string())),
});

const browsersSchema = v.object({
  format: v.literal(BROWSERS_FORMAT),
  fingerprints: v.array(fingerprintSchema),
  runs: v.array(resultsSchema),
});

export type FingerprintRow = v.InferOutput<typeof fingerprintSchema>;
export type BrowsersResults = v.InferOutput<typeof browsersSchema>;

const BROWSERS_FILE: FileKind<BrowsersResults> = {
  ...RESULTS_FILE,
  format: "attestlab-browsers/1",
  schema: browsersSchema,
};

/** Inside a JSON string its quotes would be escaped, so no label can pass for this. */
const BROWSERS_MARK = /"format"\s*:\s*"attestlab-browsers\//;
const COUNTS_MARK = /"format"\s*:\s*"attestlab-counts\//;

/** An oversized file stays as bytes, for the reader to refuse. */
function decodeOnce(content: BytesOrText): BytesOrText {
  if (typeof content === "string") return content;
  const bytes = viewBytes(content, "The results file");
  return bytes.length > RESULTS_FILE.limitBytes ? bytes : decodeText(bytes);
}

/** `name` is what an error calls the file. */
export function parseRuns(content: BytesOrText, name = "results"): BenchResults[] {
  const text = decodeOnce(content);
  if (typeof text === "string" && BROWSERS_MARK.test(text)) return parseUserFile(BROWSERS_FILE, name, text).runs;
  return [parseUserFile(RESULTS_FILE, name, text)];
}

export function parseCountsOrRuns(content: BytesOrText, name: string): CountResults | BenchResults[] {
  const text = decodeOnce(content);
  return typeof text === "string" && COUNTS_MARK.test(text) ? parseCounts(text, name) : parseRuns(text, name);
}
