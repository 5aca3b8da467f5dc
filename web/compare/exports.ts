// Offers every format of the command `report`, for the rows that are on show.
import { PLOT_NAMES, TABLE_NAMES } from "../../report/choices.js";
import { reportOnRuns, type ReportOptions } from "../../report/report.js";
import { narrowRun, type Run } from "../../report/runs.js";
import { SHEET_EXPORTS, type Export } from "../ui/Exporter.js";

export function exportsOf(runs: Run[]): Export[] {
  const one = (title: string, ending: string, options: ReportOptions): Export => ({
    title,
    file: `attestlab${ending}`,
    make: () =>
      reportOnRuns(
        runs.map((run) => narrowRun(run)),
        options,
      ),
  });
  const withTables = SHEET_EXPORTS.filter(([format]) => !["csv", "excel", "html"].includes(format));
  return [
    ...SHEET_EXPORTS.map(([format, title, ending]) => one(title, `.${ending}`, { format })),
    ...withTables.map(([format, title, ending]) =>
      one(`${title}, in full`, `.${ending}`, { format, tables: TABLE_NAMES }),
    ),
    one("CSV of the raw samples", "-samples.csv", { format: "samples" }),
    one("CSV of the raw samples, for Excel", "-samples.csv", { format: "excel-samples" }),
    one("JSON of the figures", "-figures.json", { format: "json" }),
    one("SVG of both plots", ".svg", { format: "svg" }),
    ...PLOT_NAMES.map((plot) => one(`SVG of the ${plot} plot`, `-${plot}.svg`, { format: "svg", plot })),
    one("pgfplots of both plots", "-plots.tex", { format: "pgfplots" }),
  ];
}
