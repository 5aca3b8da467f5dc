// Two builds that took turns in one benchmark, against each other.
import { sum } from "simple-statistics";
import { refuseArgument } from "../../common/errors.js";
import { compareTargets, rowsOf, withinOneFile, type Comparison, type Ratio } from "./compare.js";
import type { BenchResults, MeasuredTarget } from "./schema.js";
import { typicalRatioOf } from "./statistics.js";
import { phasesOf, seriesOf, type Selection } from "./summary.js";

/** With fewer rounds in common than this, the means of all turns say more. */
const LEAST_SHARED_ROUNDS = 20;

/** Gives the mean time of a run in each round whose turn had every phase of the selection. */
function timesByRound(target: MeasuredTarget, selection: Selection): Map<number, number> {
  const series = phasesOf(target, selection).map((phase) => seriesOf(phase, selection.role));
  const times = target.samples.rounds.map((round, turn): [number, number] => [
    round,
    sum(series.map(({ totals, weights }) => (totals[turn] ?? 0) / (weights[turn] ?? 0))),
  ]);
  return new Map(times.filter(([, ms]) => ms > 0 && Number.isFinite(ms)));
}

/** Compares a baseline with its target, round by round. */
function betweenBuilds(
  results: BenchResults,
  baseline: MeasuredTarget,
  own: MeasuredTarget,
  selection: Selection,
): Ratio {
  const earlier = timesByRound(baseline, selection);
  const ratios = [...timesByRound(own, selection)].flatMap(([round, ms]) =>
    earlier.has(round) ? ms / (earlier.get(round) ?? 1) : [],
  );
  if (ratios.length < LEAST_SHARED_ROUNDS) return compareTargets(results, baseline.id, own.id, selection);
  return withinOneFile(results, [baseline, own], selection, () => typicalRatioOf(ratios));
}

/** Compares each target of a benchmark that was given `against` with its baseline, which counts as "before". */
export function compareBuilds(results: BenchResults): Comparison {
  const baselines = new Map(
    results.targets.flatMap((target) => (target.baseline ? [[target.baseline.of, target]] : [])),
  );
  const own = results.targets.filter(({ baseline }) => !baseline);
  const pairs = own.flatMap((target): [MeasuredTarget, MeasuredTarget][] => {
    const baseline = baselines.get(target.id);
    return baseline ? [[baseline, target]] : [];
  });
  if (pairs.length === 0)
    refuseArgument("These results have no target with its baseline. Give bench the option against.");
  const rows = rowsOf(pairs, (a, b, selection) => betweenBuilds(results, a, b, selection));
  return {
    sameConditions: true,
    rows: rows.map((row) => ({ ...row, id: row.afterId })),
    onlyBefore: [...baselines.keys()].filter((id) => !own.some((target) => target.id === id)),
    onlyAfter: own.map(({ id }) => id).filter((id) => !baselines.has(id)),
    notes: [
      "The two took turns. Each ratio is that of a typical round, so it may differ from the quotient of the means.",
    ],
  };
}
