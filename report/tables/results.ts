import { describeMethod } from "../../bench/results/method.js";
import { heading, paragraph } from "../../common/sheet/blocks.js";
import type { Block, Figure, Sheet, Table } from "../../common/sheet/sheet.js";
import { describeTerms } from "../../schemes/catalog/describe.js";
import type { TableName } from "../choices.js";
import { groupByConditions, shortRuntime, type Entry, type Run } from "../runs.js";
import { COUNTS } from "./counts.js";
import { OPERATIONS, PHASES, RESOURCES, STEPS } from "./details.js";
import { entryTable } from "./layout.js";
import { runsTable, sideBySideTable } from "./side-by-side.js";
import { securityTables, sizeTables, timeTables } from "./uses.js";

const DETAILS = { phases: PHASES, steps: STEPS, operations: OPERATIONS, counts: COUNTS, resources: RESOURCES };

function measuredTables(name: Exclude<TableName, "security">, entries: Entry[]): Table[] {
  if (name === "time") return timeTables(entries);
  if (name === "size") return sizeTables(entries);
  return [{ ...entryTable(entries, DETAILS[name]), name }].filter(({ columns }) => columns.length > 0);
}

export const warningsOf = ({ results }: Run): string[] => results.warnings.map(({ message }) => `Warning: ${message}`);

export function methodWithoutWarnings({ results }: Run): string {
  const label = results.label ? [`The run is labelled "${results.label}".`] : [];
  return [describeMethod(results), ...describeTerms(results.terms), ...label].join(" ");
}

/** The method includes the run's label and warnings, so that no export loses them. */
export const methodOf = (run: Run): string => [methodWithoutWarnings(run), ...warningsOf(run)].join(" ");

export function methodParagraphs(runs: Run[], named = runs.length > 1): string[] {
  return runs.map((run) => `${named ? `Method of ${run.name}` : "Method"}. ${methodOf(run)}`);
}

/** A paper's tables float away from any heading, so in print each names its own machine, and the method is set aside. */
function sectionOf(runs: [Run, ...Run[]], names: readonly TableName[], isAlone: boolean, isForPrint: boolean): Block[] {
  const [{ machine, name, results }] = runs;
  const entries = runs.flatMap((run) => run.entries);
  const subject = `Machine ${machine}: ${runs.length > 1 ? shortRuntime(results.environment.runtime) : name}`;
  const tables = names.flatMap((table) => (table === "security" ? [] : measuredTables(table, entries)));
  if (isForPrint) return isAlone ? tables : tables.map((table) => ({ ...table, title: `${table.title}. ${subject}` }));
  return [
    ...(isAlone ? [] : [heading(subject)]),
    ...tables,
    ...methodParagraphs(runs, !isAlone || runs.length > 1).map((text) => paragraph(text)),
  ];
}

export function resultsSheet(
  runs: Run[],
  tables: readonly TableName[],
  plots: Figure[] = [],
  isForPrint = false,
): Sheet {
  const sections = groupByConditions(runs);
  const isAlone = sections.length === 1;
  const security = tables.includes("security") ? securityTables(runs.flatMap(({ entries }) => entries)) : [];
  const blocks = [
    ...(runs.length > 1 ? [{ ...runsTable(runs), name: "runs" }] : []),
    ...(isAlone ? [] : [{ ...sideBySideTable(runs), name: "side-by-side" }]),
    ...plots,
    ...sections.flatMap((section) => sectionOf(section, tables, isAlone, isForPrint)),
    ...security,
  ];
  return { title: "attestlab benchmark", blocks };
}
