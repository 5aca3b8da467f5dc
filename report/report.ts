// Results as text, in every format. Its parts load on first use, and it runs in a page as in Node.
import * as v from "valibot";
import type { BenchResults } from "../bench/results/schema.js";
import type { BytesOrText } from "../common/bytes.js";
import { refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import type { TerminalStyle } from "../common/sheet/terminal.js";
import { PLOT_NAMES, REPORT_FORMATS, TABLE_NAMES, USUAL_TABLES, WIDTHS_MM, type TableName } from "./choices.js";
import type { Run } from "./runs.js";

const LABEL_RULE = "up to 40 letters, digits and hyphens";
const WIDTH_RULE = `a number from ${WIDTHS_MM.least} to ${WIDTHS_MM.most}`;

const REPORT_OPTIONS = {
  /** "csv" has the figures, and "samples" the raw samples as CSV. "excel" and "excel-samples" are those for Excel. */
  format: v.optional(opt.oneOf(REPORT_FORMATS)),
  /** The default tables are time, size and security, but the HTML page of a few runs has all. */
  tables: v.optional<v.GenericSchema<readonly TableName[]>>(v.array(opt.oneOf(TABLE_NAMES), "a list")),
  /** Tables keep only these columns, by their titles, beside those that name the rows. */
  columns: v.optional<v.GenericSchema<readonly string[]>>(v.array(v.string("text"), "a list")),
  /** LaTeX's labels start with this, as in tab:LABEL-time-daa. */
  label: v.optional(v.pipe(v.string(LABEL_RULE), v.regex(/^[a-z\d-]{1,40}$/i, LABEL_RULE))),
  /** LaTeX's tables and plots are laid out for a line this wide. The default is 122. */
  widthMm: v.optional(
    v.pipe(v.number(WIDTH_RULE), v.minValue(WIDTHS_MM.least, WIDTH_RULE), v.maxValue(WIDTHS_MM.most, WIDTH_RULE)),
  ),
  /** These phases count as one use, for the targets that have any of them. The default is the phases that recur. */
  use: opt.unchecked<readonly string[]>(),
  /** SVG, pgfplots and HTML then have only this plot. */
  plot: v.optional(opt.oneOf(PLOT_NAMES)),
  /** With false, an SVG has its titles and method only in its description, and pgfplots gives bare pictures. */
  caption: opt.flag,
  style: opt.unchecked<TerminalStyle>(),
};

export type ReportOptions = opt.OptionsOf<typeof REPORT_OPTIONS>;

const MOST_RUNS_IN_FULL = 6;

function checkArguments(files: BenchResults[], options: ReportOptions): void {
  opt.check(REPORT_OPTIONS, options);
  if (!files.every((file) => Array.isArray(file?.targets))) {
    refuseArgument("report takes what bench or readRuns gives.");
  }
  if (!files.some(({ targets }) => targets.length > 0)) {
    refuseArgument("There is nothing to report: the results hold no target.");
  }
}

/** Several results are set side by side. Their samples are never pooled. */
export async function report(
  results: BenchResults | readonly BenchResults[],
  options: ReportOptions = {},
): Promise<string> {
  const files = [results].flat();
  checkArguments(files, options);
  return reportOnRuns((await import("./runs.js")).toRuns(files, options.use), options);
}

/** The formats for print rename the runs' entries. */
export async function reportOnRuns(runs: Run[], options: ReportOptions): Promise<string> {
  const { format = "terminal", caption = true, columns, label, widthMm } = options;
  const plots = options.plot ? [options.plot] : PLOT_NAMES;
  if (format === "csv") return (await import("./data.js")).summaryCsv(runs);
  if (format === "json") return (await import("./data.js")).summaryJson(runs);
  if (format === "samples") return (await import("./data.js")).samplesCsv(runs);
  if (format === "excel" || format === "excel-samples") {
    const { forExcel } = await import("../common/sheet/csv.js");
    return forExcel(await reportOnRuns(runs, { ...options, format: format === "excel" ? "csv" : "samples" }));
  }
  if (format === "svg") return (await import("./plots/plots.js")).plotsFile(runs, plots, caption);

  const print = format === "latex" || format === "pgfplots" ? await import("./print.js") : undefined;
  print?.nameByTitles(runs);
  const style = { ...options.style, label, widthMm };
  if (format === "pgfplots") return (await import("./plots/pgfplots.js")).pgfplotsFile(runs, plots, caption, style);

  const isPage = format === "html";
  const tables = options.tables ?? (isPage && runs.length <= MOST_RUNS_IN_FULL ? TABLE_NAMES : USUAL_TABLES);
  const figures = isPage ? await (await import("./plots/plots.js")).drawFigures(runs, plots) : [];
  const [{ resultsSheet }, { withChosenColumns, withoutDetails }, { renderSheet }] = await Promise.all([
    import("./tables/results.js"),
    import("./tables/columns.js"),
    import("../common/sheet/render.js"),
  ]);
  const { title, blocks } = resultsSheet(runs, tables, figures, print !== undefined);
  const shown = columns ? withChosenColumns(blocks, columns) : print ? withoutDetails(blocks) : blocks;
  return renderSheet({ title, blocks: [...shown, ...(print?.asidesOf(runs) ?? [])] }, format, style);
}

/** Gives the runs in a file of `bench` or of `browsers`. `name` is what an error calls the file. */
export async function readRuns(content: BytesOrText, name?: string): Promise<BenchResults[]> {
  return (await import("../bench/results/browsers-file.js")).parseRuns(content, name);
}
