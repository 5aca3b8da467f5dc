// Between the two places where counts are kept: a file of their own, and the targets of a results file.
import { groupBy } from "../../common/collections.js";
import type { CountedTarget, CountResults, CountRow } from "./counts-schema.js";
import { COUNTS_FORMAT } from "./results.js";
import type { BenchResults } from "./schema.js";

export type TargetCounts = CountedTarget & { rows: CountRow[] };

export function countsFile(
  { version, options }: Pick<CountResults, "version" | "options">,
  counted: TargetCounts[],
): CountResults {
  const parts = counted.map(({ rows, ...target }) => ({ rows, target }));
  return {
    format: COUNTS_FORMAT,
    version,
    options: { messageHex: options.messageHex, basenameHex: options.basenameHex },
    targets: parts.map(({ target }) => target),
    results: parts.flatMap(({ rows, target: { id, target } }) => rows.map((row) => ({ id, target, ...row }))),
  };
}

/** A target that was timed and not counted has no seeds and no rows. */
export function targetCountsOf(file: CountResults | BenchResults): TargetCounts[] {
  if (file.format === COUNTS_FORMAT) {
    const rows = groupBy(file.results, ({ id }) => id);
    return file.targets.map((target) => ({ ...target, rows: rows.get(target.id) ?? [] }));
  }
  return file.targets.map(({ id, target, scheme, settings, plugin, build, facts, counts }) => ({
    ...{ id, target, scheme, settings, plugin, build },
    rounds: facts.rounds ?? null,
    seeds: counts?.seeds ?? [],
    rows: counts?.rows ?? [],
  }));
}

/** A standalone module has no seeds, and each of its calls is made once. */
export const runsOf = ({ seeds }: { seeds: string[] }): number => Math.max(1, seeds.length);
