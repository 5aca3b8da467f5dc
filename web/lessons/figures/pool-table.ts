// One row for each device. Times from different devices are never added up: only the verdicts are counted.
import { compareTargets, type Ratio } from "../../../bench/results/compare.js";
import type { BenchResults } from "../../../bench/results/schema.js";
import { formatMs, plural } from "../../../common/format.js";
import { figures, table, words } from "../../../common/sheet/blocks.js";
import type { Table } from "../../../common/sheet/sheet.js";
import { runtimeInTable } from "../../../report/runs.js";
import { withStrength } from "../../../schemes/catalog/describe.js";
import { describeTarget, resolveTarget } from "../../../schemes/catalog/targets.js";

export const POOLED = ["stern/paper-768", "cve/paper-144"] as const;

const VERDICTS = { faster: "CVE is faster", slower: "Stern is faster", "cannot tell": "cannot tell" };

interface Device {
  name: string;
  content: BenchResults;
}

function ratioIn(results: BenchResults): Ratio | undefined {
  const hasBoth = POOLED.every((id) => results.targets.some((target) => target.id === id));
  return hasBoth ? compareTargets(results, ...POOLED) : undefined;
}

function cellsOf(found: Ratio | undefined): string[] {
  if (!found) return ["", "", "", "it did not time both"];
  const { beforeMs, afterMs, ratio, interval, verdict, reason } = found;
  const range = interval ? ` (${interval.low.toFixed(2)} to ${interval.high.toFixed(2)})` : "";
  return [
    formatMs(beforeMs),
    formatMs(afterMs),
    ratio.toFixed(2) + range,
    VERDICTS[verdict] + (reason ? `: ${reason}` : ""),
  ];
}

const strengthOf = (name: string): string => withStrength(name, describeTarget(resolveTarget(name)).strength);

export function poolTable(opened: readonly Device[]): Table {
  // A file that is opened twice, or one's own beside one's own run, counts once.
  const identities = opened.map(({ content }) => `${content.seed} ${content.environment.date}`);
  const devices = opened.filter((_, at) => identities.indexOf(identities[at] ?? "") === at);
  const ratios = devices.map(({ content }) => ratioIn(content));
  const count = (verdict: Ratio["verdict"]): number => ratios.filter((ratio) => ratio?.verdict === verdict).length;
  const rows = devices.map(({ name, content }, at) => [
    `${content.label ?? name}, ${runtimeInTable(content.environment.runtime)}`,
    ...cellsOf(ratios[at]),
  ]);
  const columns = [...words("Device"), ...figures("Stern", "CVE", "CVE ÷ Stern (95% interval)"), ...words("Verdict")];
  return table("The class's results", columns, rows, [
    `Of ${plural(devices.length, "run")}, CVE is faster in ${count("faster")}, Stern in ${count("slower")}, and ${count("cannot tell")} cannot tell.`,
    `Each time is the measured mean of card and reader together, for ${POOLED.map(strengthOf).join(" and ")}.`,
  ]);
}
