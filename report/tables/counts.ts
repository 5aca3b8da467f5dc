// Exact counts, as `count` prints them and as a report does.
import type { CountResults, CountRow } from "../../bench/results/counts-schema.js";
import { runsOf, targetCountsOf } from "../../bench/results/counts.js";
import { ALL_ROLES, PEAKS } from "../../bench/results/results.js";
import { formatCount } from "../../common/format.js";
import { figures, keys } from "../../common/sheet/blocks.js";
import type { Cell, Column, Sheet } from "../../common/sheet/sheet.js";
import { bytesCell, countCell, quiet, type Amount } from "./cells.js";
import { compactTable, quantitiesIn, type Layout } from "./layout.js";

export const WHAT_COUNTS_ARE_FOR =
  "Counts are of WebAssembly instructions, on fixed seeds, and are the same on every machine. JavaScript is not counted. " +
  "Counts detect change, and the clock ranks: some instructions take far longer than others.";

const PEAKS_SHOWN = quantitiesIn("size", PEAKS);

export const instructionsCell = (count: Amount): Cell =>
  typeof count === "number" ? { text: formatCount(count), value: count } : quiet("not counted");

interface View {
  title: string;
  columns: Column[];
  rowsOf: (row: CountRow, runs: number) => Cell[][];
}

const inOneRun = (total: number | null, runs: number): Amount => total && total / runs;

const PHASES: View = {
  title: "Counted cost of one run of each phase, as the mean over the seeds",
  columns: [...keys("Phase", "Role"), ...figures("Instructions", "Sent", "Passes"), ...PEAKS_SHOWN.columns],
  rowsOf: (row, runs) => [
    [
      row.phase,
      row.role,
      instructionsCell(inOneRun(row.instructions, runs)),
      ...(row.passes > 0 ? [bytesCell(row.sentBytes / runs), countCell(row.passes / runs)] : ["", ""]),
      ...PEAKS_SHOWN.cells((key) => row[key]),
    ],
  ],
};

const STEPS: View = {
  title: "Counted cost of each step in one run",
  columns: [...keys("Phase", "Role", "Step"), ...figures("Times", "Instructions")],
  rowsOf: ({ phase, role, steps }, runs) =>
    steps.map(({ name, times, instructions }) => [
      ...[phase, role, name],
      countCell(times / runs),
      instructionsCell(inOneRun(instructions, runs)),
    ]),
};

const OPERATIONS: View = {
  title: "Counted operations in one run",
  columns: [...keys("Phase", "Role", "Operation"), ...figures("Times")],
  rowsOf: ({ phase, role, operations }, runs) =>
    operations.map(({ name, times }) => [phase, role, name, countCell(times / runs)]),
};

export const COUNTS: Layout = {
  ...PHASES,
  rowsOf: ({ target: { counts } }) => counts?.rows.flatMap((row) => PHASES.rowsOf(row, runsOf(counts))) ?? [],
  notes: [WHAT_COUNTS_ARE_FOR],
};

export function countsSheet(file: CountResults, detail: "overview" | "roles" | "steps"): Sheet {
  const isShown = ({ role }: CountRow): boolean => detail !== "overview" || role === ALL_ROLES;
  const views = detail === "steps" ? [PHASES, STEPS, OPERATIONS] : [PHASES];
  const tables = views.map(({ title, columns, rowsOf }, at) => {
    const rows = targetCountsOf(file).flatMap((target) =>
      target.rows
        .filter(isShown)
        .flatMap((row) => rowsOf(row, runsOf(target)))
        .map((cells) => [target.id, ...cells]),
    );
    return compactTable(title, [...keys("Target"), ...columns], [{ rows }], [at === 0 && WHAT_COUNTS_ARE_FOR]);
  });
  return { title: "attestlab counts", blocks: tables.filter(({ columns }) => columns.length > 0) };
}
