// Where the time and the memory go.
import { ALL_ROLES, PEAKS, TRAFFIC } from "../../bench/results/results.js";
import type { ResultRow } from "../../bench/results/schema.js";
import { figures, keys } from "../../common/sheet/blocks.js";
import type { Cell } from "../../common/sheet/sheet.js";
import type { Entry } from "../runs.js";
import { bytesCell, countCell, meanCell, spreadCells, timeCell } from "./cells.js";
import { quantitiesIn, type Layout } from "./layout.js";
import { attemptsCell } from "./uses.js";

const ofSingleRoles = ({ rows }: Entry): ResultRow[] => rows.filter(({ role }) => role !== ALL_ROLES);

const TRAFFIC_SHOWN = quantitiesIn("phases", TRAFFIC);
const PEAKS_SHOWN = quantitiesIn("resources", PEAKS);

export const PHASES: Layout = {
  title: "Measured time of one run of each phase, mean ± 95% interval",
  columns: [
    ...keys("Phase", "Role"),
    ...figures("Mean", "Median", "p95", "p99", "Attempts"),
    ...TRAFFIC_SHOWN.columns,
    ...figures("Runs"),
  ],
  rowsOf: ({ rows }) =>
    rows.map((row): Cell[] => [
      row.phase,
      row.role,
      meanCell(row),
      ...spreadCells(row),
      attemptsCell([row]),
      ...TRAFFIC_SHOWN.cells((key) => row[key]),
      countCell(row.runs),
    ]),
};

export const STEPS: Layout = {
  title: "Measured time of each step in one run of its phase, mean ± 95% interval",
  columns: [...keys("Phase", "Role", "Step"), ...figures("Times", "Mean")],
  rowsOf: (entry) =>
    ofSingleRoles(entry).flatMap(({ phase, role, steps }) =>
      steps.map((step) => [phase, role, step.name, countCell(step.timesPerRun), meanCell(step)]),
    ),
};

export const OPERATIONS: Layout = {
  title: "Counted operations, with their modelled share of the time",
  columns: [...keys("Phase", "Role", "Operation"), ...figures("In a run", "Each", "Share")],
  rowsOf: (entry) =>
    ofSingleRoles(entry).flatMap(({ phase, role, operations }) =>
      operations.map(({ name, perRun, eachMs, share }) => [
        phase,
        role,
        name,
        countCell(perRun),
        timeCell(eachMs),
        `${(100 * share).toFixed(0)}%`,
      ]),
    ),
  notes: ["A share is the count times the operation's cost, which was measured by itself."],
};

export const RESOURCES: Layout = {
  title: "Measured code size, cold start and memory",
  columns: [...keys("Role"), ...PEAKS_SHOWN.columns, ...figures("Keeps", "Module", "Loading", "First use")],
  rowsOf: ({ target: { codeBytes, coldStart, footprints } }) =>
    footprints.map((footprint, index) => [
      footprint.role,
      ...PEAKS_SHOWN.cells((key) => footprint[key]),
      bytesCell(footprint.stateBytes),
      ...(index === 0 ? [bytesCell(codeBytes), timeCell(coldStart?.loadMs), timeCell(coldStart?.firstUseMs)] : []),
    ]),
  notes: ["A role keeps its keys and credentials. Loading and the first use were each timed once, before any warm-up."],
};
