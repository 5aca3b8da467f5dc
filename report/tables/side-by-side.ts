// The tables that set several runs side by side.
import { ALL_ROLES } from "../../bench/results/results.js";
import { groupBy, unique } from "../../common/collections.js";
import { figures, words } from "../../common/sheet/blocks.js";
import type { Cell, Table } from "../../common/sheet/sheet.js";
import { runtimeInTable, type Entry, type Run } from "../runs.js";
import { meanCell, strengthCell, strengthText } from "./cells.js";
import { compactTable } from "./layout.js";
import { labelOf, standInNotes } from "./notes.js";

/** With more runs than this, each has a row in place of a column. */
const MOST_RUN_COLUMNS = 6;

const UNKNOWN_MACHINE = 'A machine marked "?" could not be told, as in a browser, and counts as one of its own.';

const entriesIn = (runs: Run[]): Entry[] => runs.flatMap(({ entries }) => entries);

export function runsTable(runs: Run[]): Table {
  const rows = runs.map(({ name, machine, results: { environment, warnings } }): Cell[] => [
    name,
    environment.machine === null ? `${machine}?` : String(machine),
    environment.processor,
    runtimeInTable(environment.runtime),
    environment.date.slice(0, "YYYY-MM-DD".length),
    { text: unique(warnings.map(({ kind }) => kind)).join(", "), tone: "warning" },
  ]);
  const isUnsure = runs.some(({ results }) => results.environment.machine === null);
  const columns = words("Run", "Machine", "Processor", "Runtime", "Date", "Warnings");
  return compactTable("Runs", columns, [{ rows }], [isUnsure && UNKNOWN_MACHINE]);
}

/** A run that signed another message did other work, though its target has the same name. */
function workOf(entry: Entry, messagesDiffer: boolean): string {
  const { messageBytes, basenameHex } = entry.run.results.options;
  const inputs = `${messageBytes} B message${basenameHex === null ? ", no basename" : ""}`;
  const signs = ["daa", "signature"].includes(entry.target.family);
  return messagesDiffer && signs ? `${labelOf(entry)} (${inputs})` : labelOf(entry);
}

/** Groups entries by the name under which a table or a plot may set them side by side. */
export function groupByWork(runs: Run[]): Map<string, [Entry, ...Entry[]]> {
  const inputs = unique(
    runs.map(({ results: { options } }) => `${options.messageBytes} ${options.basenameHex === null}`),
  );
  return groupBy(entriesIn(runs), (entry) => workOf(entry, inputs.length > 1));
}

/** Says what "one use" means, for a table or a plot that mixes families. */
export function describeUses(runs: Run[]): string {
  const byUse = groupBy(entriesIn(runs), ({ usePhases }) => usePhases.join(" + "));
  const phrases = [...byUse].map(([use, entries]) => {
    const schemes = unique(entries.map(({ target }) => target.scheme));
    return byUse.size > 1 && schemes.length === 1 ? `${use} (${schemes[0]})` : use;
  });
  return `One use is ${phrases.join(", or ")}.`;
}

const totalCell = (entry: Entry | undefined): Cell => meanCell(entry?.use.get(ALL_ROLES));

export function sideBySideTable(runs: Run[]): Table {
  const works = [...groupByWork(runs)];
  const entries = entriesIn(runs);
  const implementations = unique(entries.map(({ target }) => target.implementation));
  const implementationOf = (members: Entry[]): string =>
    implementations.length > 1 ? unique(members.map(({ target }) => target.implementation)).join("; ") : "";
  const notes = [
    "Each figure is of one run. Its interval does not cover what differs from one run or machine to the next.",
    implementations.length === 1 && `Every row is ${implementations[0]}.`,
    ...standInNotes(entries),
    describeUses(runs),
  ];
  const title = "Measured time of one use in each run, all roles, mean ± 95% interval (lower is faster)";
  if (runs.length > MOST_RUN_COLUMNS) {
    const groups = works.map(([label, members]) => ({
      title: [label, strengthText(members[0].target)].filter(Boolean).join(": "),
      rows: members.map((entry) => [entry.run.name, totalCell(entry), implementationOf([entry])]),
    }));
    const columns = [...words("Run"), ...figures("Time"), ...words("Implementation")];
    return compactTable(title, columns, groups, notes);
  }
  const rows = works.map(([label, members]) => [
    label,
    strengthCell(members[0].target),
    ...runs.map((run) => totalCell(members.find((entry) => entry.run === run))),
    implementationOf(members),
  ]);
  const columns = [
    ...words("Target", "Strength"),
    ...figures(...runs.map(({ name }) => name)),
    ...words("Implementation"),
  ];
  return compactTable(title, columns, [{ rows }], notes);
}
