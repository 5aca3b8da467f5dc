import picocolors from "picocolors";

export const EXIT = { yes: 0, rejected: 1, failure: 2, interrupted: 130 };

/** picocolors by itself also colours pipes, on Windows and wherever CI is set. */
export const colours = picocolors.createColors(process.stdout.isTTY === true && picocolors.isColorSupported);

const QUIET_MS_BETWEEN_LINES = 2000;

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

export function printJson(value: unknown): void {
  print(asJson(value));
}

/** Prints a command's outcome: as JSON with --json, and otherwise as text. */
export function printOutcome(flags: { json?: boolean }, json: unknown, text: string): void {
  if (flags.json) printJson(json);
  else console.log(text);
}

export const warn = (message: string): void => console.error(`warning: ${message}`);

/** Shows progress on standard error: a spinner in a terminal, and otherwise a line now and then. */
export async function withProgress<T>(work: (report: (text: string) => void) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) {
    let lastLineAt = performance.now();
    return work((text) => {
      if (performance.now() - lastLineAt < QUIET_MS_BETWEEN_LINES) return;
      lastLineAt = performance.now();
      console.error(text);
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
