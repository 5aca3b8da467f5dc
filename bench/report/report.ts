// Results as text, in every format. Its parts load on first use, and it runs in a page as in Node.
import type { BytesOrText } from "../../wasm/bindings/bytes.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { checkOptionNames } from "../../wasm/bindings/spelling.js";
import type { BenchResults } from "../results.js";
import {
  PLOT_NAMES,
  REPORT_FORMATS,
  TABLE_NAMES,
  USUAL_TABLES,
  type PlotName,
  type ReportFormat,
  type TableName,
} from "./choices.js";
import type { TerminalStyle } from "./render/terminal.js";

export interface ReportOptions {
  /** "csv" has the figures, and "samples" the raw samples as CSV. */
  format?: ReportFormat | undefined;
  /** By default time, size and security, and in the HTML page of a few runs all of them. */
  tables?: readonly TableName[] | undefined;
  /** The phases that count as one use, for the targets that have any of them. By default, those that recur. */
  use?: readonly string[] | undefined;
  /** Only this plot, in SVG and HTML. */
  plot?: PlotName | undefined;
  /** False leaves an SVG's titles and method to its description, for a paper that has its own caption. */
  caption?: boolean | undefined;
  style?: TerminalStyle | undefined;
}

const MOST_RUNS_IN_FULL = 6;

function checkChoice(option: string, value: unknown, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value as string)) return;
  throw new AttestlabError(
    "BAD_ARGUMENT",
    `${option} must be one of ${choices.join(", ")}, but got ${JSON.stringify(value)}.`,
  );
}

function checkArguments(files: BenchResults[], options: ReportOptions): void {
  checkOptionNames(options, ["format", "tables", "use", "plot", "caption", "style"]);
  checkChoice("format", options.format, REPORT_FORMATS);
  checkChoice("plot", options.plot, PLOT_NAMES);
  for (const name of options.tables ?? []) checkChoice("Each of tables", name, TABLE_NAMES);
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
  if (format === "svg") return (await import("./plots.js")).plotsFile(runs, plots, caption);

  const isPage = format === "html";
  const tables = options.tables ?? (isPage && runs.length <= MOST_RUNS_IN_FULL ? TABLE_NAMES : USUAL_TABLES);
  const figures = isPage ? await (await import("./plots.js")).drawFigures(runs, plots) : [];
  const [{ resultsSheet }, { renderSheet }] = await Promise.all([import("./results-sheet.js"), import("./render.js")]);
  return renderSheet(resultsSheet(runs, tables, figures), format, options.style);
}

/** The runs in a file of `bench` or of `browsers`. `name` is what an error calls the file. */
export async function readRuns(content: BytesOrText, name?: string): Promise<BenchResults[]> {
  return (await import("./files.js")).parseRuns(content, name);
}
