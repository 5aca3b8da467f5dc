// --format and --out, for every command that prints a sheet.
import { extname } from "node:path";
import { InvalidArgumentError, type Command } from "commander";
import type { TerminalStyle } from "../../bench/report/render/terminal.js";
import type { SheetFormat } from "../../bench/report/render.js";
import type { Sheet } from "../../bench/report/sheet.js";
import { writeAtomically } from "../files.js";
import { checkEnding, promisesJson } from "./endings.js";
import { colours, print } from "./terminal.js";

export interface OutputFlags<Format extends string = SheetFormat> {
  format?: Format;
  out?: string;
}

const TEXT_FORMATS: readonly SheetFormat[] = ["terminal", "markdown", "csv", "latex", "html"];
const OTHER_NAMES: Record<string, string> = { md: "markdown", tex: "latex", htm: "html", txt: "terminal" };
const WIDEST_PROSE = 120;

function findFormat<Format extends string>(text: string, formats: readonly Format[]): Format | undefined {
  const name = text.trim().toLowerCase();
  return formats.find((format) => format === name || format === OTHER_NAMES[name]);
}

export function addOutputFlags(command: Command, formats: readonly string[] = TEXT_FORMATS): Command {
  const parseFormat = (text: string): string => {
    const format = findFormat(text, formats);
    if (!format) throw new InvalidArgumentError(`Give one of ${formats.join(", ")}.`);
    return format;
  };
  // Every such command also has --json.
  const writable = [...new Set([...formats, "json"])];
  return command
    .hook("preAction", () => checkEnding(command.opts<OutputFlags>().out, writable))
    .option("--format <name>", `${formats.join(", ")} (default: by the ending of --out, or terminal)`, parseFormat)
    .option("--out <file>", "write it to a file; - is standard output");
}

export function chosenFormat<Format extends string>(
  { format, out = "" }: OutputFlags<Format>,
  formats: readonly Format[],
): Format | "terminal" {
  return format ?? findFormat(extname(out).slice(1), formats) ?? "terminal";
}

export const wantsJson = ({ json, format, out }: OutputFlags & { json?: boolean }): boolean =>
  json ?? (format === undefined && promisesJson(out));

/** A file gets neither colours nor this window's width. */
export function terminalStyle(out?: string): TerminalStyle {
  if (out !== undefined || !process.stdout.isTTY) return {};
  const { green, yellow, red, dim, bold } = colours;
  const paint = { good: green, warning: yellow, bad: red, quiet: dim, bold };
  return { paint, width: Math.min(process.stdout.columns || WIDEST_PROSE, WIDEST_PROSE) };
}

export function deliver(text: string, out?: string): void {
  if (out === undefined) print(text);
  else writeAtomically(out, text);
}

export async function printSheet(sheet: Sheet, flags: OutputFlags = {}): Promise<void> {
  const { renderSheet } = await import("../../bench/report/render.js");
  deliver(renderSheet(sheet, chosenFormat(flags, TEXT_FORMATS), terminalStyle(flags.out)), flags.out);
}
