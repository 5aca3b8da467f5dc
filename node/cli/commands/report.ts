import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InvalidArgumentError, Option, type Command } from "commander";
import type { BenchResults } from "../../../bench/results/schema.js";
import { AttestlabError } from "../../../common/errors.js";
import * as choices from "../../../report/choices.js";
import { report } from "../../../report/report.js";
import { checkOutput } from "../file-flags.js";
import { parseNames, splitPhases } from "../parsers.js";
import { readRunsFile } from "../results-files.js";
import { addOutputFlags, chosenFormat, deliver, terminalStyle, type OutputFlags } from "../sheet-output.js";
import { warn } from "../terminal.js";

interface ReportFlags extends OutputFlags<choices.ReportFormat> {
  tables?: choices.TableName[];
  columns?: string[];
  label?: string;
  width?: number;
  use?: string[];
  plot?: choices.PlotName;
  caption: boolean;
}

/** A folder stands for its JSON files, since not every shell expands a pattern. */
function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => /^[^.].*\.json$/i.test(name));
  if (names.length === 0) throw new AttestlabError("BAD_FILE", `The folder "${path}" holds no .json file.`);
  return names.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).map((name) => join(path, name));
}

function parseTables(text: string): choices.TableName[] {
  return text.trim().toLowerCase() === "all" ? [...choices.TABLE_NAMES] : parseNames(text, choices.TABLE_NAMES);
}

/** A title may have spaces, so only a list with no comma is split at them, as PowerShell needs. */
const splitColumns = (text: string): string[] =>
  text.split(text.includes(",") ? "," : " ").filter((name) => name.trim());

function parseWidth(text: string): number {
  const [, number, unit = "mm"] = /^\s*(\d+(?:\.\d+)?)\s*(mm|cm)?\s*$/i.exec(text) ?? [];
  const mm = Number(number) * (unit.toLowerCase() === "cm" ? 10 : 1);
  const { least, most } = choices.WIDTHS_MM;
  if (mm >= least && mm <= most) return mm;
  throw new InvalidArgumentError(`Give a width from ${least}mm to ${most}mm.`);
}

function warnOfOtherFormatsFlags(flags: ReportFlags, format: choices.ReportFormat): void {
  const hasTables = ["terminal", "markdown", "latex", "html"].includes(format);
  const isLatex = ["latex", "pgfplots"].includes(format);
  const idle = [
    flags.tables !== undefined && !hasTables && "--tables",
    flags.columns !== undefined && !hasTables && "--columns",
    flags.label !== undefined && !isLatex && "--label",
    flags.width !== undefined && !isLatex && "--width",
    flags.plot !== undefined && !["svg", "pgfplots", "html"].includes(format) && "--plot",
    !flags.caption && !["svg", "pgfplots"].includes(format) && "--no-caption",
  ];
  for (const flag of idle.filter(Boolean)) warn(`${flag} has no effect on the format ${format}.`);
}

export function addReportCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("report")
    .description("turn saved results into tables and plots")
    .argument("<files...>", "files of bench or browsers, folders of them, or - for standard input");
  addOutputFlags(command, choices.REPORT_FORMATS, { json: "the same as --format json" })
    .option(
      "--tables <names>",
      `all, or some of ${choices.TABLE_NAMES.join(", ")} (default: ${choices.USUAL_TABLES.join(",")})`,
      parseTables,
    )
    .option("--columns <titles>", "only these columns, as in strength,all,public-key", splitColumns)
    .option("--label <name>", "what LaTeX's labels start with (default: attestlab)")
    .option("--width <length>", "the line that LaTeX's tables and plots must fit (default: 122mm)", parseWidth)
    .option("--use <phases>", "the phases that count as one use (default: those that recur)", splitPhases)
    .addOption(new Option("--plot <name>", "only this plot, in SVG, pgfplots and HTML").choices(choices.PLOT_NAMES))
    .option("--no-caption", "print neither titles nor the method in an SVG, and no figure around a pgfplots picture")
    .addHelpText(
      "after",
      '\nThe format "samples" is the raw samples as CSV. "excel" and "excel-samples" are the two CSVs as Excel reads them. Runs are set side by side, and never pooled.',
    )
    .action(async (given: string[], flags: ReportFlags) => {
      const { tables, columns, label, width: widthMm, use, plot, caption, out } = flags;
      const format = flags.json ? "json" : chosenFormat(flags, choices.REPORT_FORMATS);
      const paths = given.flatMap(filesAt);
      checkOutput(out, paths);
      warnOfOtherFormatsFlags(flags, format);
      const files: BenchResults[][] = [];
      for (const path of paths) files.push(await readRunsFile(path, signal));
      const options = { format, tables, columns, label, widthMm, use, plot, caption, style: terminalStyle(out) };
      deliver(await report(files.flat(), options), out);
    });
}
