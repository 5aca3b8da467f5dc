// Everything that the command `report` writes, for the rows that are on show.
import type { BenchResults } from "../../bench/results/schema.js";
import { PLOT_NAMES, TABLE_NAMES } from "../../report/choices.js";
import { report, type ReportOptions } from "../../report/report.js";
import type { Run } from "../../report/runs.js";
import { SHEET_EXPORTS, type Export } from "../ui/Exporter.js";

function shownPart({ results, entries }: Run): BenchResults {
  return { ...results, targets: entries.map(({ target }) => target), results: entries.flatMap(({ rows }) => rows) };
}

export function exportsOf(runs: Run[]): Export[] {
  const one = (title: string, ending: string, options: ReportOptions): Export => ({
    title,
    file: `attestlab${ending}`,
    make: () => report(runs.map(shownPart), options),
  });
  const withTables = SHEET_EXPORTS.filter(([format]) => format !== "csv" && format !== "html");
  return [
    ...SHEET_EXPORTS.map(([format, title, ending]) => one(title, `.${ending}`, { format })),
    ...withTables.map(([format, title, ending]) =>
      one(`${title}, in full`, `.${ending}`, { format, tables: TABLE_NAMES }),
    ),
    one("CSV of the raw samples", "-samples.csv", { format: "samples" }),
    one("JSON of the figures", "-figures.json", { format: "json" }),
    one("SVG of both plots", ".svg", { format: "svg" }),
    ...PLOT_NAMES.map((plot) => one(`SVG of the ${plot} plot`, `-${plot}.svg`, { format: "svg", plot })),
  ];
}
