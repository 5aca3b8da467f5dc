// Exact counts, as a target of a results file carries them and as a file of their own.
import * as v from "valibot";
import { about, amount, build, hex, known, peaks, settings, text } from "./fields.js";
import { COUNTS_FORMAT } from "./results.js";

const instructions = about("WebAssembly instructions. Null for JavaScript, which is not counted.", known);

const rowFields = {
  phase: text,
  role: about('A role, or "all" for their sum.', text),
  instructions,
  sentBytes: amount,
  receivedBytes: amount,
  passes: amount,
  ...peaks,
  peakSteps: about("The step that reached each peak, if the role reached it in this phase.", v.record(text, text)),
  steps: about(
    'The named parts of a role\'s work. Empty for "all".',
    v.array(v.object({ name: text, times: amount, instructions })),
  ),
  messages: about("Those that the role sent.", v.array(v.object({ name: text, times: amount, bytes: amount }))),
  operations: v.array(v.object({ name: text, times: amount })),
};

const seeds = about("Each has one run of every phase. A row holds the sums over these runs.", v.array(text));

export const countsSchema = v.object({ seeds, rows: v.array(v.object(rowFields)) });

const targetSchema = v.object({
  id: text,
  target: text,
  /** This is null for a standalone module. */
  scheme: v.nullable(text),
  settings,
  plugin: v.optional(text),
  /** This is null for whatever the C core does not play. */
  build: v.nullable(build),
  rounds: known,
  seeds,
});

const fileSchema = v.object({
  format: v.literal(COUNTS_FORMAT),
  version: text,
  options: v.object({ messageHex: hex, basenameHex: v.nullable(hex) }),
  targets: v.array(targetSchema),
  results: v.array(v.object({ id: text, target: text, ...rowFields })),
});

export type CountResults = v.InferOutput<typeof fileSchema>;
export type CountedTarget = v.InferOutput<typeof targetSchema>;
export type Counts = v.InferOutput<typeof countsSchema>;
export type CountRow = Counts["rows"][number];

/** A badly merged file must not leave a target unguarded. */
function hasOneRowEach({ targets, results }: CountResults): boolean {
  const [ids, withRows] = [new Set(targets.map(({ id }) => id)), new Set(results.map(({ id }) => id))];
  const places = new Set(results.map(({ id, phase, role }) => JSON.stringify([id, phase, role])));
  const isEachOnce = ids.size === targets.length && places.size === results.length;
  return isEachOnce && ids.size === withRows.size && [...ids].every((id) => withRows.has(id));
}

export const countsFileSchema = v.pipe(
  fileSchema,
  v.check(hasOneRowEach, "a target or a row is there twice, or one lacks the other"),
);
