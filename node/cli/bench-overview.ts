// One row for each target: what it rests on, and what one use of it costs.
import { sum } from "simple-statistics";
import { compareTargets } from "../../bench/compare.js";
import { FAMILY_TITLES, formatBytes, formatCount, formatMargin, formatMean, formatOdds } from "../../bench/format.js";
import { ALL_ROLES, type BenchResults, type MeasuredTarget } from "../../bench/results.js";
import { timeOf } from "../../bench/summary.js";
import { colours, printable, strengthCell, table, type Column } from "./terminal.js";

export const STAND_IN_MARK = "†";

const ZERO_KNOWLEDGE = { yes: "yes", "honest-verifier": "HV", no: "no" };

const LEGEND =
  "One use is the phases that recur, such as sign and verify, by all roles. Odds are an impersonator's, by luck, " +
  "in one attempt; beyond luck, the strength counts. PQ: post-quantum. ZK: zero knowledge; HV means for an honest verifier.";

interface OverviewColumn extends Column {
  cell(target: MeasuredTarget): string;
}

/** A scheme without rounds has one challenge, which is too large to guess. A plug-in may simply not say. */
function oddsCell({ facts, strength, plugin }: MeasuredTarget): string {
  if (facts.soundnessBits !== undefined) return formatOdds(facts.soundnessBits);
  if (!strength) return "";
  if (facts.forgeable) return "forgeable";
  return plugin === undefined ? "negligible" : "not stated";
}

function columnsOf(results: BenchResults, withRatios: boolean): OverviewColumn[] {
  const firstId = results.targets[0]?.id ?? "";
  const uses = ({ id }: MeasuredTarget): BenchResults["results"] =>
    results.results.filter((row) => row.id === id && row.role === ALL_ROLES && row.repeats);
  const time = (target: MeasuredTarget, format: typeof formatMean): string =>
    uses(target).length > 0 ? format(timeOf(target, results.environment.clockTickMs)) : "";
  const mark = (target: MeasuredTarget): string =>
    uses(target).some((row) => row.playedBy) ? ` ${STAND_IN_MARK}` : "";
  const traffic = (target: MeasuredTarget, key: "sentBytes" | "passes", format: typeof formatCount): string => {
    const total = sum(uses(target).map((row) => row[key]));
    return total > 0 ? format(total) : "";
  };
  const againstFirst = ({ id }: MeasuredTarget): string => {
    if (!withRatios || id === firstId) return "";
    const { ratio, interval, verdict } = compareTargets(results, firstId, id);
    const [times, low, high] = [ratio, interval?.low, interval?.high].map((value) => value?.toPrecision(3));
    return interval ? `${verdict}: ×${Number(times)} (${Number(low)} to ${Number(high)})` : verdict;
  };
  return [
    { title: "Target", cell: (target) => `  ${printable(target.id)}${mark(target)}` },
    { title: "One use", numeric: true, cell: (target) => time(target, formatMean) },
    { title: "95%", numeric: true, cell: (target) => time(target, formatMargin) },
    { title: "Against the first", cell: againstFirst },
    { title: "Bytes", numeric: true, cell: (target) => traffic(target, "sentBytes", formatBytes) },
    { title: "Passes", numeric: true, cell: (target) => traffic(target, "passes", formatCount) },
    { title: "Strength", cell: ({ strength }) => strengthCell(strength) },
    { title: "Odds", cell: oddsCell },
    { title: "PQ", cell: ({ traits }) => (traits ? (traits.postQuantum ? "yes" : "no") : "") },
    { title: "ZK", cell: ({ traits }) => (traits?.zeroKnowledge ? ZERO_KNOWLEDGE[traits.zeroKnowledge] : "") },
    { title: "Assumption", cell: ({ traits }) => printable(traits?.assumption ?? "") },
    { title: "Code", cell: ({ implementation }) => printable(implementation) },
  ];
}

/** Columns that would be empty are left out. */
export function describeOverview(results: BenchResults, withRatios: boolean): { table: string; legend: string } {
  const columns = columnsOf(results, withRatios).filter((column) => results.targets.some((own) => column.cell(own)));
  const rows = Object.entries(FAMILY_TITLES).flatMap(([family, title]) => {
    const members = results.targets.filter((target) => target.family === family);
    const heading = columns.map((_, at) => (at === 0 ? colours.bold(title) : ""));
    return members.length > 0 ? [heading, ...members.map((own) => columns.map((column) => column.cell(own)))] : [];
  });
  return { table: table(columns, rows), legend: results.targets.some(({ traits }) => traits) ? LEGEND : "" };
}
