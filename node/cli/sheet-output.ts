// --format and --out, for every command that prints a sheet, and the format that an output's name promises.
import { extname } from "node:path";
import { InvalidArgumentError, type Command } from "commander";
import { refuseArgument } from "../../common/errors.js";
import { SHEET_FORMATS, type Sheet, type SheetFormat } from "../../common/sheet/sheet.js";
import type { TerminalStyle } from "../../common/sheet/terminal.js";
import { writeAtomically } from "../files.js";
import { checkOutput } from "./file-flags.js";
import { asJson, colours, print, printingColumns } from "./terminal.js";

export interface OutputFlags<Format extends string = SheetFormat> {
  format?: Format;
  out?: string;
  json?: boolean;
}

const OTHER_NAMES: Record<string, string> = { md: "markdown", tex: "latex", htm: "html", txt: "terminal" };

/** Each of these endings may hold only the listed formats. */
const OUR_ENDINGS: Record<string, string[]> = {
  md: ["markdown"],
  markdown: ["markdown"],
  csv: ["csv", "excel", "samples", "excel-samples"],
  tex: ["latex", "tikz", "pgfplots"],
  latex: ["latex"],
  tikz: ["tikz", "pgfplots"],
  htm: ["html"],
  html: ["html"],
  svg: ["svg"],
  json: ["json"],
};

const FOREIGN_ENDINGS = [
  ..."pdf ps eps dvi png jpg jpeg gif webp avif bmp tif tiff svgz emf wmf".split(" "),
  ..."doc docx odt rtf epub ppt pptx odp xls xlsx ods tsv parquet sqlite xml yaml yml toml".split(" "),
  ..."zip gz tgz bz2 xz zst tar 7z pem der p12 p7s gpg".split(" "),
];

const endingOf = (path: string): string => extname(path).slice(1).toLowerCase();

/** An ending that names no format, such as .txt or .log, may hold anything. */
export function checkEnding(path: string | undefined, formats: readonly string[]): void {
  const ending = endingOf(path ?? "");
  const held = Object.hasOwn(OUR_ENDINGS, ending) ? OUR_ENDINGS[ending] : undefined;
  if (held ? held.some((format) => formats.includes(format)) : !FOREIGN_ENDINGS.includes(ending)) return;
  refuseArgument(
    `Cannot write "${path}": its name promises ${ending.toUpperCase()}, and this command writes ${formats.join(", ")}.`,
  );
}

export const promisesJson = (path = ""): boolean => endingOf(path) === "json";

function findFormat<Format extends string>(text: string, formats: readonly Format[]): Format | undefined {
  const name = text.trim().toLowerCase();
  return formats.find((format) => format === name || format === OTHER_NAMES[name]);
}

/** Adds --format, --out and --json. `about` words their help, where a command does more with them. */
export function addOutputFlags(
  command: Command,
  formats: readonly string[] = SHEET_FORMATS,
  about: { out?: string; json?: string } = {},
): Command {
  const parseFormat = (text: string): string => {
    const format = findFormat(text, formats);
    if (!format) throw new InvalidArgumentError(`Give one of ${formats.join(", ")}.`);
    return format;
  };
  return command
    .hook("preAction", () => {
      const flags = command.opts<OutputFlags>();
      if (flags.json && flags.format) command.error("error: give --json or --format, not both");
      checkEnding(flags.out, formats.includes("json") ? formats : [...formats, "json"]);
      checkOutput(flags.out);
    })
    .option("--format <name>", `${formats.join(", ")} (default: by the ending of --out, or terminal)`, parseFormat)
    .option("--out <file>", `${about.out ?? "write it to a file"}; - is standard output`)
    .option("--json", about.json ?? "print JSON");
}

export function chosenFormat<Format extends string>(
  { format, out = "" }: OutputFlags<Format>,
  formats: readonly Format[],
): Format | "terminal" {
  return format ?? findFormat(extname(out).slice(1), formats) ?? "terminal";
}

export const wantsJson = ({ json, format, out }: OutputFlags<string>): boolean =>
  json ?? (format === undefined && promisesJson(out));

/** A file gets neither colours nor this window's width. */
export function terminalStyle(out?: string): TerminalStyle {
  if (out !== undefined) return {};
  const { green, yellow, red, dim, bold } = colours;
  const paint = { good: green, warning: yellow, bad: red, quiet: dim, bold };
  return { paint, width: printingColumns() };
}

export function deliver(text: string, out?: string): void {
  if (out === undefined) print(text);
  else writeAtomically(out, text);
}

export async function printSheet(sheet: Sheet, flags: OutputFlags = {}): Promise<void> {
  const format = chosenFormat(flags, SHEET_FORMATS);
  // The renderers of files load libraries that a terminal need not wait for.
  const text =
    format === "terminal"
      ? (await import("../../common/sheet/terminal.js")).renderTerminal(sheet, terminalStyle(flags.out))
      : (await import("../../common/sheet/render.js")).renderSheet(sheet, format);
  deliver(text, flags.out);
}

/** Delivers a command's result as the flags ask: as JSON, or as its sheet. */
export async function printResult(
  flags: OutputFlags,
  json: unknown,
  sheetOf: () => Sheet | Promise<Sheet>,
): Promise<void> {
  if (wantsJson(flags)) deliver(asJson(json), flags.out);
  else await printSheet(await sheetOf(), flags);
}
