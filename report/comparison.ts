// Two files against each other: their times run by run, and their counts.
import { compareBuilds } from "../bench/results/compare-builds.js";
import { compareCounts, type CountComparison } from "../bench/results/compare-counts.js";
import { compareResults, ONE_USE, type Comparison, type ComparisonRow } from "../bench/results/compare.js";
import type { CountResults } from "../bench/results/counts-schema.js";
import { ALL_ROLES } from "../bench/results/results.js";
import type { BenchResults } from "../bench/results/schema.js";
import { groupBy } from "../common/collections.js";
import { refuseArgument } from "../common/errors.js";
import { shortRuntime, toRuns, type Run } from "./runs.js";

export interface ComparedRuns {
  before: Run;
  after: Run;
  comparison: Comparison;
}

export interface RunsComparison {
  pairs: ComparedRuns[];
  /** The other side has no partner for these runs. */
  unpaired: Run[];
}

/** The browser's version is left out, so that an update still finds its partner. */
const browserOf = ({ results }: Run): string => shortRuntime(results.environment.runtime).replace(/ [\d.]+$/, "");

/** A single run meets every run of the other side. Otherwise each browser meets itself, in the order of the files. */
function pairRuns(before: Run[], after: Run[]): [Run, Run][] {
  if (before.length === 1 || after.length === 1) return before.flatMap((a) => after.map((b): [Run, Run] => [a, b]));
  const waiting = [...after];
  return before.flatMap((run): [Run, Run][] => {
    const at = waiting.findIndex((other) => browserOf(other) === browserOf(run));
    return at < 0 ? [] : waiting.splice(at, 1).map((partner) => [run, partner]);
  });
}

const refuseNothingInCommon = (what: string): never =>
  refuseArgument(`There is nothing to compare: the two have no ${what} in common.`);

export function compareRuns(a: readonly BenchResults[], b: readonly BenchResults[]): RunsComparison {
  const [first, second] = [toRuns(a), toRuns(b)];
  const pairs = pairRuns(first, second).map(([before, after]) => ({
    before,
    after,
    comparison: compareResults(before.results, after.results),
  }));
  if (pairs.length === 0) refuseNothingInCommon("browser");
  if (pairs.every(({ comparison }) => comparison.rows.length === 0)) refuseNothingInCommon("target");
  const isPaired = (run: Run): boolean => pairs.some(({ before, after }) => run === before || run === after);
  return { pairs, unpaired: [...first, ...second].filter((run) => !isPaired(run)) };
}

export const isWholeUse = ({ phase, role }: ComparisonRow): boolean => phase === ONE_USE && role === ALL_ROLES;

/** A file holds counts, or the runs of a benchmark. */
export type Compared = CountResults | readonly BenchResults[];

export interface ComparedCounts extends CountComparison {
  a: string;
  b: string;
}

export interface FilesComparison {
  /** Times are compared only if both files have them. */
  timed: RunsComparison | undefined;
  exact: ComparedCounts[];
  /** These runs of the second file were interrupted, or lost a target. */
  incomplete: string[];
}

type Side = { name: string; results: CountResults | BenchResults };

const sidesOf = (file: Compared, name: string): Side[] => ("format" in file ? [{ name, results: file }] : toRuns(file));

/** `names` are what a file of counts is called, since it has no label. */
export function compareFiles(a: Compared, b: Compared, names: [string, string]): FilesComparison {
  const timed = "format" in a || "format" in b ? undefined : compareRuns(a, b);
  const later = sidesOf(b, names[1]);
  const pairs = timed?.pairs ?? sidesOf(a, names[0]).flatMap((before) => later.map((after) => ({ before, after })));
  const all = pairs.map(({ before, after }) => ({
    a: before.name,
    b: after.name,
    counts: compareCounts(before.results, after.results),
  }));
  if (all.every(({ counts }) => counts.targets.length === 0)) refuseNothingInCommon("target");
  // Every browser gives the same counts, so equal comparisons are told once.
  const distinct = groupBy(all, ({ counts }) => JSON.stringify(counts)).values();
  return {
    timed,
    exact: Array.from(distinct, ([{ counts, ...named }]) => ({ ...named, ...counts })),
    incomplete: later.filter(({ results }) => "complete" in results && !results.complete).map(({ name }) => name),
  };
}

/** Takes the baselines of one benchmark for the first file, and its other targets for the second. */
export function compareWithBaselines(results: BenchResults): FilesComparison {
  const comparison = compareBuilds(results);
  const baselines = results.targets.flatMap((target) => (target.baseline ? { ...target, id: target.baseline.of } : []));
  const side = (name: string, targets: BenchResults["targets"]): Run => ({
    name,
    machine: 1,
    results: { ...results, targets },
    entries: [],
  });
  const before = side(baselines[0]?.baseline?.from ?? "", baselines);
  const after = side(
    "this build",
    results.targets.filter(({ baseline }) => !baseline),
  );
  return {
    timed: { pairs: [{ before, after, comparison }], unpaired: [] },
    exact: [{ a: before.name, b: after.name, ...compareCounts(before.results, after.results) }],
    incomplete: results.complete ? [] : ["The benchmark"],
  };
}
