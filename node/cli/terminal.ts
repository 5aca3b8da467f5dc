import widthOf from "fast-string-width";
import picocolors from "picocolors";
import { wrapColumns } from "../../common/sheet/wrap-columns.js";

export const EXIT = { yes: 0, rejected: 1, failure: 2, interrupted: 130 };

/** picocolors by itself also colours pipes, on Windows and wherever CI is set. */
export const colours = picocolors.createColors(process.stdout.isTTY === true && picocolors.isColorSupported);

const QUIET_MS_BETWEEN_LINES = 2000;
const NARROWEST_TERMINAL = 40;
const PIPED_COLUMNS = 80;

/** Gives the width of the stream's terminal, or else that in the variable COLUMNS. */
function columnsOf(stream: NodeJS.WriteStream): number | undefined {
  const columns = (stream.isTTY && stream.columns) || Number(process.env.COLUMNS);
  return columns > 0 ? Math.max(Math.floor(columns), NARROWEST_TERMINAL) : undefined;
}

/** Breaks each long line between words, and keeps its indentation. `hanging` sets the added lines further in. */
function fitted(text: string, columns: number, hanging = ""): string {
  const fit = (line: string): string => {
    // A QR code's lines have no words to break between.
    if (widthOf(line) <= columns || /[▀▄█]{3}/.test(line)) return line;
    const indent = line.slice(0, Math.min(line.search(/[^ ]/), columns / 2));
    return (
      indent + wrapColumns(line.trimStart(), columns - indent.length - hanging.length).join(`\n${indent}${hanging}`)
    );
  };
  return text.split("\n").map(fit).join("\n");
}

/** Keeps users' text from acting as terminal commands. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export const asJson = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;

let printingStream: "stdout" | "stderr" = "stdout";

/** From now on standard output carries one file's content, and all that a command prints goes to standard error. */
export function reserveStandardOutput(): void {
  printingStream = "stderr";
  globalThis.console = new console.Console(process.stderr);
}

export function print(text: string): void {
  process[printingStream].write(text);
}

export const printingColumns = (): number => columnsOf(process[printingStream]) ?? PIPED_COLUMNS;

/** Prints sentences, which fit the width as tables do. */
export const say = (text: string): void => console.log(fitted(text, printingColumns()));

/** A log that no terminal shows keeps each message on one line, so that it can be searched. */
export const fitMessage = (text: string): string => fitted(text, columnsOf(process.stderr) ?? Infinity, "  ");

/** Prints a message on standard error. */
export const tell = (text: string): void => console.error(fitMessage(text));

/** Prints a line of a server's log, which only a terminal may break. */
export function log(line: string): void {
  console.log(process[printingStream].isTTY ? fitted(line, printingColumns(), "  ") : line);
}

export const printHelp = (text: string): void => print(fitted(text, printingColumns()));

export function printJson(value: unknown): void {
  print(asJson(value));
}

/** Prints a command's outcome: as JSON with --json, and otherwise as text. */
export function printOutcome(flags: { json?: boolean }, json: unknown, text: string): void {
  if (flags.json) printJson(json);
  else say(text);
}

export const warn = (message: string): void => tell(`warning: ${message}`);

/** Shows progress on standard error: a spinner in a terminal, and otherwise a line now and then. */
export async function withProgress<T>(work: (report: (text: string) => void) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) {
    let lastLineAt = performance.now();
    return work((text) => {
      if (performance.now() - lastLineAt < QUIET_MS_BETWEEN_LINES) return;
      lastLineAt = performance.now();
      tell(text);
    });
  }
  const { default: yoctoSpinner } = await import("yocto-spinner");
  const spinner = yoctoSpinner({ text: "Starting", handleSignals: false }).start();
  try {
    return await work((text) => (spinner.text = text));
  } finally {
    spinner.stop();
  }
}
