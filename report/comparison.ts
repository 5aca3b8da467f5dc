// Two sets of runs against each other, and what that means for a build.
import { compareResults, ONE_USE, type Comparison, type ComparisonRow } from "../bench/results/compare.js";
import { ALL_ROLES } from "../bench/results/results.js";
import type { BenchResults } from "../bench/results/schema.js";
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

export function compareRuns(a: readonly BenchResults[], b: readonly BenchResults[]): RunsComparison {
  const [first, second] = [toRuns(a), toRuns(b)];
  const pairs = pairRuns(first, second).map(([before, after]) => ({
    before,
    after,
    comparison: compareResults(before.results, after.results),
  }));
  if (pairs.every(({ comparison }) => comparison.rows.length === 0)) {
    const missing = pairs.length === 0 ? "browser" : "target";
    refuseArgument(`There is nothing to compare: the two have no ${missing} in common.`);
  }
  const isPaired = (run: Run): boolean => pairs.some(({ before, after }) => run === before || run === after);
  return { pairs, unpaired: [...first, ...second].filter((run) => !isPaired(run)) };
}

export const isWholeUse = ({ phase, role }: ComparisonRow): boolean => phase === ONE_USE && role === ALL_ROLES;

export interface Gate {
  /** Each target that is surely slower, and by more than is allowed, has a sentence here. */
  regressions: string[];
  /** Each way in which a regression could have gone unseen has a sentence here. */
  doubts: string[];
  /** So many targets have an interval. */
  judged: number;
}

const percent = (fraction: number): string => `${Number((100 * fraction).toPrecision(3))}%`;

/** Only a target's whole use counts, since among all of its parts some would differ by chance. */
export function applyAllowance({ pairs, unpaired }: RunsComparison, allowance: number): Gate {
  const gate: Gate = { regressions: [], doubts: unpaired.map(({ name }) => `${name} has no partner.`), judged: 0 };
  for (const { after, comparison } of pairs) {
    const where = pairs.length > 1 ? ` in ${after.name}` : "";
    if (!comparison.sameConditions) gate.doubts.push(`The machine or the runtime may differ${where}.`);
    for (const id of comparison.onlyBefore) gate.doubts.push(`${id} is missing from B${where}.`);
    for (const { id, ratio, interval, verdict, reason } of comparison.rows.filter(isWholeUse)) {
      if (interval) gate.judged++;
      else gate.doubts.push(`${id} cannot be judged${where}: ${reason}.`);
      if (!interval || ratio <= 1 + allowance) continue;
      const change = `${percent(ratio - 1)} slower${where}`;
      if (verdict === "slower") gate.regressions.push(`${id} is ${change}, and ${percent(allowance)} is allowed.`);
      else gate.doubts.push(`${id} looks ${change}, but that may be chance. Measure for longer.`);
    }
  }
  return gate;
}
