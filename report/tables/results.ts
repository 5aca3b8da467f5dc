import { describeMethod } from "../../bench/results/method.js";
import { heading, paragraph, type Block, type Figure, type Sheet, type Table } from "../../common/sheet/sheet.js";
import type { TableName } from "../choices.js";
import { groupByConditions, shortRuntime, type Entry, type Run } from "../runs.js";
import { operationTables, phaseTables, resourceTables, stepTables } from "./details.js";
import { runsTable, sideBySideTable } from "./side-by-side.js";
import { securityTables, sizeTables, timeTables } from "./uses.js";

const MEASURED_TABLES: Record<Exclude<TableName, "security">, (entries: Entry[]) => Table[]> = {
  time: timeTables,
  size: sizeTables,
  phases: phaseTables,
  steps: stepTables,
  operations: operationTables,
  resources: resourceTables,
};

/** With the run's label and warnings, so that no export loses them. */
export function methodOf({ results }: Run): string {
  const label = results.label ? [`The run is labelled "${results.label}".`] : [];
  const warnings = results.warnings.map(({ message }) => `Warning: ${message}`);
  return [describeMethod(results), ...label, ...warnings].join(" ");
}

export function methodParagraphs(runs: Run[], named = runs.length > 1): string[] {
  return runs.map((run) => `${named ? `Method of ${run.name}` : "Method"}. ${methodOf(run)}`);
}

function sectionOf(runs: [Run, ...Run[]], tables: readonly TableName[], isAlone: boolean): Block[] {
  const [{ machine, name, results }] = runs;
  const entries = runs.flatMap((run) => run.entries);
  const subject = runs.length > 1 ? shortRuntime(results.environment.runtime) : name;
  return [
    ...(isAlone ? [] : [heading(`Machine ${machine}: ${subject}`)]),
    ...tables.flatMap((table) => (table === "security" ? [] : MEASURED_TABLES[table](entries))),
    ...methodParagraphs(runs, !isAlone || runs.length > 1).map((text) => paragraph(text)),
  ];
}

export function resultsSheet(runs: Run[], tables: readonly TableName[], plots: Figure[] = []): Sheet {
  const sections = groupByConditions(runs);
  const isAlone = sections.length === 1;
  const security = tables.includes("security") ? securityTables(runs.flatMap(({ entries }) => entries)) : [];
  const blocks = [
    ...(runs.length > 1 ? [runsTable(runs)] : []),
    ...(isAlone ? [] : [sideBySideTable(runs)]),
    ...plots,
    ...sections.flatMap((section) => sectionOf(section, tables, isAlone)),
    ...security,
  ];
  return { title: "attestlab benchmark", blocks };
}
