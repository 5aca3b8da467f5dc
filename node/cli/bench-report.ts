import { sum } from "simple-statistics";
import {
  BELOW_RESOLUTION,
  formatBytes,
  formatCount,
  formatFacts,
  formatMean,
  formatMs,
  formatTarget,
} from "../../bench/format.js";
import { ALL_ROLES, type BenchResults, type ResultRow, type StepTiming, type Timing } from "../../bench/results.js";
import type { Strength } from "../../schemes/definition.js";
import { colours, strengthCell, table, warningLines } from "./terminal.js";

const COLUMNS = [
  { title: "Target and phase" },
  { title: "Role" },
  ...["Mean", "Median", "Min", "Sent", "Received", "Runs"].map((title) => ({ title, numeric: true })),
];

const STAND_IN_MARK = "†";

function timeCells(timing: Timing): string[] {
  const others = [timing.medianMs, timing.minMs].map((ms) => (timing.belowResolution ? "" : formatMs(ms)));
  return [formatMean(timing), ...others];
}

function stepRow(step: StepTiming): string[] {
  const times = step.timesPerRun > 1 ? ` ×${formatCount(step.timesPerRun)}` : "";
  return ["", `  ${step.name}${times}`, ...timeCells(step), "", "", ""].map(colours.dim);
}

function roleRows(row: ResultRow, withSteps: boolean): string[][] {
  const bytes = (count: number): string => (count > 0 ? formatBytes(count) : "");
  const role = row.playedBy === undefined ? row.role : `${row.role} ${STAND_IN_MARK}`;
  if (row.role === ALL_ROLES) {
    const cells = [`  ${row.phase}`, role, ...timeCells(row), bytes(row.sentBytes), "", formatCount(row.runs)];
    return [cells.map(colours.bold)];
  }
  const cells = ["", role, ...timeCells(row), bytes(row.sentBytes), bytes(row.receivedBytes), ""];
  return [cells, ...(withSteps ? row.steps.map(stepRow) : [])];
}

function method({ environment, settings, results }: BenchResults): string {
  const { runtime, system, processor, build } = environment;
  const standIn = results.find(({ role, playedBy }) => playedBy !== undefined && role !== ALL_ROLES);
  const origin = standIn
    ? `${STAND_IN_MARK} The ${standIn.role} is ${standIn.playedBy}, timed from command to answer. Other times are this machine's.`
    : "They are this machine's, not a TPM's or a card's.";
  return colours.dim(
    `Measured in WebAssembly (${build}) under ${runtime}, ${system}, ${processor}; ${settings.seconds} s a target.\n` +
      `Times and mean sizes are for one run of a phase.${standIn ? "\n" : " "}${origin}`,
  );
}

function describeRetries({ phase, attempts, p95Ms, p99Ms }: ResultRow): string[] {
  if (!attempts) return [];
  const tail =
    p95Ms !== null && p99Ms !== null ? `; 95% of runs within ${formatMs(p95Ms)}, 99% within ${formatMs(p99Ms)}` : "";
  return [`${phase} takes ${attempts.mean.toFixed(2)} attempts on average and took ${attempts.max} at most${tail}`];
}

const SUMMARY_COLUMNS = [
  ...["One use of", "Phases", "Strength"].map((title) => ({ title })),
  ...["Mean time", "Bytes", "Messages"].map((title) => ({ title, numeric: true })),
];

/** The phases that recur, added up. */
function summaryRow(label: string, strength: Strength | null, rows: ResultRow[]): string[] {
  const use = rows.filter(({ role, repeats }) => role === ALL_ROLES && repeats);
  const mark = use.some(({ playedBy }) => playedBy !== undefined) ? ` ${STAND_IN_MARK}` : "";
  const time = use.every(({ belowResolution }) => belowResolution)
    ? BELOW_RESOLUTION
    : formatMs(sum(use.map(({ meanMs }) => meanMs)));
  return [
    label + mark,
    use.map(({ phase }) => phase).join(" + "),
    strengthCell(strength),
    time,
    formatBytes(sum(use.map(({ sentBytes }) => sentBytes))),
    formatCount(sum(use.flatMap(({ traffic }) => traffic.map(({ messages }) => messages)))),
  ];
}

export function describeResults(results: BenchResults, withSteps: boolean): string {
  const groups = results.targets.map((info) => {
    const label = formatTarget(info);
    return { ...info, label, rows: results.results.filter((row) => formatTarget(row) === label) };
  });
  const lines = groups.flatMap(({ label, strength, rows }) => [
    [colours.bold(label), strengthCell(strength), "", "", "", "", "", ""],
    ...rows.flatMap((row) => roleRows(row, withSteps)),
  ]);
  const notes = groups.flatMap(({ label, facts, rows }) => {
    const phrases = [...formatFacts(facts), ...rows.flatMap(describeRetries)];
    return phrases.length > 0 ? [`${label}: ${phrases.join(", ")}.`] : [];
  });
  const summary = groups.map(({ label, strength, rows }) => summaryRow(label, strength, rows));
  const sections = [
    table(COLUMNS, lines),
    notes.join("\n"),
    warningLines(results.targets).join("\n"),
    groups.length > 1 && table(SUMMARY_COLUMNS, summary),
    method(results),
  ];
  return sections.filter(Boolean).join("\n\n");
}
