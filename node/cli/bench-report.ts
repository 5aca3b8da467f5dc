import { formatBytes, formatCount, formatFacts, formatMargin, formatMean, formatMs } from "../../bench/format.js";
import { describeMethod } from "../../bench/method.js";
import {
  ALL_ROLES,
  type BenchResults,
  type MeasuredTarget,
  type OperationShare,
  type ResultRow,
  type StepTiming,
  type Timing,
} from "../../bench/results.js";
import { describeOverview, STAND_IN_MARK } from "./bench-overview.js";
import { colours, printable, strengthCell, table, warningLines, type Column } from "./terminal.js";

export type Detail = "overview" | "phases" | "steps";

const PARAGRAPH_WIDTH = 116;
const BATCH_MARK = "*";

const columns = (plain: string[], numeric: string[]): Column[] => [
  ...plain.map((title) => ({ title })),
  ...numeric.map((title) => ({ title, numeric: true })),
];

const TIME_COLUMNS = columns(
  ["Target and phase", "Role"],
  ["Mean", "95%", "Median", "Min", "Sent", "Received", "Runs"],
);
const SIZE_COLUMNS = columns(["Target", "Role"], ["Heap", "Stack", "Memory", "Keeps", "Code", "Load", "First use"]);
const OPERATION_COLUMNS = columns(["Target and phase", "Operation"], ["Counted", "Each", "Share"]);

function wrap(paragraph: string): string {
  return printable(paragraph)
    .replace(new RegExp(`(.{1,${PARAGRAPH_WIDTH}})(?: |$)`, "g"), "$1\n")
    .trimEnd();
}

const padded = (cells: string[], { length }: Column[]): string[] => Array.from({ length }, (_, at) => cells[at] ?? "");
const bytesCell = (count: number | null): string => (count ? formatBytes(count) : "");

function timeCells(timing: Timing): string[] {
  const mark = timing.sampleKind === "batches" ? BATCH_MARK : " ";
  const others = [timing.medianMs, timing.minMs].map((ms) => (timing.belowResolution ? "" : formatMs(ms) + mark));
  return [formatMean(timing), formatMargin(timing), ...others];
}

function stepRow(step: StepTiming): string[] {
  const times = step.timesPerRun > 1 ? ` ×${formatCount(step.timesPerRun)}` : "";
  return padded(["", `  ${printable(step.name)}${times}`, ...timeCells(step)], TIME_COLUMNS).map(colours.dim);
}

function roleRows(row: ResultRow, withSteps: boolean): string[][] {
  const role = printable(row.playedBy === undefined ? row.role : `${row.role} ${STAND_IN_MARK}`);
  if (row.role === ALL_ROLES) {
    const cells = [`  ${printable(row.phase)}`, role, ...timeCells(row), bytesCell(row.sentBytes), ""];
    return [[...cells, formatCount(row.runs)].map(colours.bold)];
  }
  const cells = ["", role, ...timeCells(row), bytesCell(row.sentBytes), bytesCell(row.receivedBytes), ""];
  return [cells, ...(withSteps ? row.steps.map(stepRow) : [])];
}

function sizeRows({ id, footprints, codeBytes, coldStart }: MeasuredTarget): string[][] {
  const start = coldStart ? [formatMs(coldStart.loadMs), formatMs(coldStart.firstUseMs)] : ["", ""];
  return footprints.map(({ role, heapBytes, stackBytes, memoryBytes, stateBytes }, at) => [
    at === 0 ? printable(id) : "",
    printable(role),
    ...[heapBytes, stackBytes, memoryBytes, stateBytes].map(bytesCell),
    ...(at === 0 ? [bytesCell(codeBytes), ...start] : ["", "", ""]),
  ]);
}

function operationRows({ id, phase, role, operations }: ResultRow): string[][] {
  const cells = ({ name, perRun, eachMs, share }: OperationShare, at: number): string[] => [
    at === 0 ? printable(`${id} ${phase}`) : "",
    name,
    perRun < 10 ? perRun.toFixed(1) : formatCount(perRun),
    formatMs(eachMs),
    `${Math.round(100 * share)}%`,
  ];
  return role === ALL_ROLES ? operations.map(cells) : [];
}

function describeRetries({ phase, attempts, p95Ms, p99Ms }: ResultRow): string[] {
  if (!attempts) return [];
  const tail =
    p95Ms !== null && p99Ms !== null ? `; 95% of runs within ${formatMs(p95Ms)}, 99% within ${formatMs(p99Ms)}` : "";
  return [`${phase} takes ${attempts.mean.toFixed(2)} attempts on average and took ${attempts.max} at most${tail}`];
}

function describeDetails({ targets, results }: BenchResults, withSteps: boolean): string[] {
  const rowsOf = ({ id }: MeasuredTarget): ResultRow[] => results.filter((row) => row.id === id);
  const times = targets.flatMap((target) => [
    padded([colours.bold(printable(target.id)), strengthCell(target.strength)], TIME_COLUMNS),
    ...rowsOf(target).flatMap((row) => roleRows(row, withSteps)),
  ]);
  const notes = targets.flatMap((target) => {
    const phrases = [...formatFacts(target.facts), ...rowsOf(target).flatMap(describeRetries)];
    return phrases.length > 0 ? [printable(`${target.id}: ${phrases.join(", ")}.`)] : [];
  });
  const captioned = (content: string, caption: string): string => `${content}\n${colours.dim(caption)}`.trim();
  const hasBatches = times.some((cells) => cells.some((cell) => cell.includes(`s${BATCH_MARK}`)));
  const operations = withSteps ? results.flatMap(operationRows) : [];
  return [
    captioned(table(TIME_COLUMNS, times), hasBatches ? `${BATCH_MARK} Of batches of runs, not of single runs.` : ""),
    notes.join("\n"),
    operations.length === 0
      ? ""
      : captioned(table(OPERATION_COLUMNS, operations), "A share is modelled: the count times a cost measured apart."),
    captioned(
      table(SIZE_COLUMNS, targets.flatMap(sizeRows)),
      "Heap and stack are peaks within a role's linear memory. It keeps its keys and credentials.",
    ),
  ];
}

export function describeResults(results: BenchResults, detail: Detail): string {
  const overview = describeOverview(results, detail !== "overview");
  const standIn = results.targets.flatMap(({ footprints }) => footprints).find(({ playedBy }) => playedBy);
  const sections = [
    ...(detail === "overview" ? [] : describeDetails(results, detail === "steps")),
    overview.table,
    warningLines(results.targets).join("\n"),
    results.warnings.map(({ message }) => colours.yellow(wrap(`Warning: ${message}`))).join("\n"),
    standIn && printable(`${STAND_IN_MARK} The ${standIn.role} is ${standIn.playedBy}, timed from command to answer.`),
    colours.dim(wrap(`${overview.legend} ${describeMethod(results)}`.trim())),
  ];
  return sections.filter(Boolean).join("\n\n");
}
