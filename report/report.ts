// Results as text, in every format. Its parts load on first use, and it runs in a page as in Node.
import * as v from "valibot";
import type { BenchResults } from "../bench/results/schema.js";
import type { BytesOrText } from "../common/bytes.js";
import { refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import type { TerminalStyle } from "../common/sheet/terminal.js";
import { PLOT_NAMES, REPORT_FORMATS, TABLE_NAMES, USUAL_TABLES, type TableName } from "./choices.js";

const REPORT_OPTIONS = {
  /** "csv" has the figures, and "samples" the raw samples as CSV. */
  format: v.optional(opt.oneOf(REPORT_FORMATS)),
  /** The default tables are time, size and security, but the HTML page of a few runs has all. */
  tables: v.optional<v.GenericSchema<readonly TableName[]>>(v.array(opt.oneOf(TABLE_NAMES), "a list")),
  /** These phases count as one use, for the targets that have any of them. The default is the phases that recur. */
  use: opt.unchecked<readonly string[]>(),
  /** SVG and HTML then have only this plot. */
  plot: v.optional(opt.oneOf(PLOT_NAMES)),
  /** With false, an SVG has its titles and method only in its description, for a paper that has its own caption. */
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
  const { format = "terminal", caption = true } = options;
  const plots = options.plot ? [options.plot] : PLOT_NAMES;
  const runs = (await import("./runs.js")).toRuns(files, options.use);
  if (format === "csv") return (await import("./data.js")).summaryCsv(runs);
  if (format === "json") return (await import("./data.js")).summaryJson(runs);
  if (format === "samples") return (await import("./data.js")).samplesCsv(runs);
  if (format === "svg") return (await import("./plots/plots.js")).plotsFile(runs, plots, caption);

  const isPage = format === "html";
  const tables = options.tables ?? (isPage && runs.length <= MOST_RUNS_IN_FULL ? TABLE_NAMES : USUAL_TABLES);
  const figures = isPage ? await (await import("./plots/plots.js")).drawFigures(runs, plots) : [];
  const [{ resultsSheet }, { renderSheet }] = await Promise.all([
    import("./tables/results.js"),
    import("../common/sheet/render.js"),
  ]);
  return renderSheet(resultsSheet(runs, tables, figures), format, options.style);
}

/** Gives the runs in a file of `bench` or of `browsers`. `name` is what an error calls the file. */
export async function readRuns(content: BytesOrText, name?: string): Promise<BenchResults[]> {
  return (await import("../bench/results/browsers-file.js")).parseRuns(content, name);
}
