// Results as text, in every format. Its parts load on first use, and it runs in a page as in Node.
import * as v from "valibot";
import type { BenchResults } from "../bench/results/schema.js";
import type { BytesOrText } from "../common/bytes.js";
import { AttestlabError } from "../common/errors.js";
import { checkOptions, oneOf, optional, optionalFlag, type OptionsOf } from "../common/options.js";
import type { TerminalStyle } from "../common/sheet/terminal.js";
import { PLOT_NAMES, REPORT_FORMATS, TABLE_NAMES, USUAL_TABLES, type TableName } from "./choices.js";

const REPORT_OPTIONS = {
  /** "csv" has the figures, and "samples" the raw samples as CSV. */
  format: v.optional(oneOf(REPORT_FORMATS)),
  /** By default time, size and security, and in the HTML page of a few runs all of them. */
  tables: v.optional<v.GenericSchema<readonly TableName[]>>(v.array(oneOf(TABLE_NAMES), "a list")),
  /** The phases that count as one use, for the targets that have any of them. By default, those that recur. */
  use: optional<readonly string[]>(),
  /** Only this plot, in SVG and HTML. */
  plot: v.optional(oneOf(PLOT_NAMES)),
  /** False leaves an SVG's titles and method to its description, for a paper that has its own caption. */
  caption: optionalFlag,
  style: optional<TerminalStyle>(),
};

export type ReportOptions = OptionsOf<typeof REPORT_OPTIONS>;

const MOST_RUNS_IN_FULL = 6;

function checkArguments(files: BenchResults[], options: ReportOptions): void {
  checkOptions(REPORT_OPTIONS, options);
  if (!files.every((file) => Array.isArray(file?.targets))) {
    throw new AttestlabError("BAD_ARGUMENT", "report takes what bench or readRuns gives.");
  }
  if (!files.some(({ targets }) => targets.length > 0)) {
    throw new AttestlabError("BAD_ARGUMENT", "There is nothing to report: the results hold no target.");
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

/** The runs in a file of `bench` or of `browsers`. `name` is what an error calls the file. */
export async function readRuns(content: BytesOrText, name?: string): Promise<BenchResults[]> {
  return (await import("../bench/results/browsers-file.js")).parseRuns(content, name);
}
