import { formatBytes, formatCount, formatMean, formatMs } from "../../bench/format.js";
import { ALL_ROLES, type BenchResults, type ResultRow, type StepTiming, type Timing } from "../../bench/results.js";
import { colours, strengthCell, table, warningLines } from "./terminal.js";

const COLUMNS = [
  { title: "Target and phase" },
  { title: "Role" },
  ...["Mean", "Median", "Min", "Sent", "Received", "Runs"].map((title) => ({ title, numeric: true })),
];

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
  if (row.role === ALL_ROLES) {
    const cells = [`  ${row.phase}`, row.role, ...timeCells(row), bytes(row.sentBytes), "", formatCount(row.runs)];
    return [cells.map(colours.bold)];
  }
  const cells = ["", row.role, ...timeCells(row), bytes(row.sentBytes), bytes(row.receivedBytes), ""];
  return [cells, ...(withSteps ? row.steps.map(stepRow) : [])];
}

function method({ environment, settings }: BenchResults): string {
  const { runtime, system, processor, build } = environment;
  return colours.dim(
    `Measured in WebAssembly (${build}) under ${runtime}, ${system}, ${processor}; ${settings.seconds} s a target.\n` +
      "Times and mean sizes are for one run of a phase. They are this machine's, not a TPM's or a card's.",
  );
}

export function describeResults(results: BenchResults, withSteps: boolean): string {
  const rows = results.targets.flatMap(({ target, strength }) => [
    [colours.bold(target), strengthCell(strength), "", "", "", "", "", ""],
    ...results.results.filter((row) => row.target === target).flatMap((row) => roleRows(row, withSteps)),
  ]);
  return [table(COLUMNS, rows), warningLines(results.targets).join("\n"), method(results)].filter(Boolean).join("\n\n");
}
