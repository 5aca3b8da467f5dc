import Table from "cli-table3";
import picocolors from "picocolors";
import { formatStrength } from "../../bench/format.js";
import type { Strength } from "../../schemes/definition.js";

export const EXIT = { yes: 0, rejected: 1, failure: 2, interrupted: 130 };

/** picocolors by itself also colours pipes, on Windows and wherever CI is set. */
export const colours = picocolors.createColors(process.stdout.isTTY === true && picocolors.isColorSupported);

const MOST_NAMES_IN_FULL = 3;
const QUIET_MS_BETWEEN_LINES = 2000;

const NO_BORDERS = Object.fromEntries(
  ["top", "bottom", "left", "right", "mid"]
    .flatMap((side) => [side, `${side}-left`, `${side}-mid`, `${side}-right`])
    .map((name) => [name, ""]),
);

export interface Column {
  title: string;
  numeric?: boolean;
}

export const numeric = (title: string): Column => ({ title, numeric: true });

export function table(columns: Column[], rows: string[][]): string {
  const titled = columns.some(({ title }) => title !== "");
  const layout = new Table({
    head: titled ? columns.map(({ title }) => colours.dim(title)) : [],
    colAligns: columns.map(({ numeric }) => (numeric ? "right" : "left")),
    chars: { ...NO_BORDERS, middle: "  " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0, compact: true },
  });
  for (const row of rows) layout.push(row);
  return layout.toString().replace(/ +$/gm, "");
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

export function printJson(value: unknown): void {
  print(asJson(value));
}

export function strengthCell(strength: Strength | null): string {
  if (!strength) return "";
  const paint = {
    strong: colours.green,
    unreviewed: colours.yellow,
    weak: colours.yellow,
    broken: colours.red,
    unknown: colours.yellow,
  }[strength.level];
  return paint(formatStrength(strength));
}

/** Many targets share a warning, so each set is named once, with its schemes and options in braces. */
function shortenNames(names: string[]): string {
  const unique = [...new Set(names)];
  if (unique.length <= MOST_NAMES_IN_FULL) return unique.join(", ");
  const parts = unique.map((name) => name.split(/[/+]/));
  const braced = (items: Set<string>): string => (items.size > 1 ? `{${[...items].join(",")}}` : [...items].join());
  const sets = [...new Set(parts.map(([, set]) => set))];
  const patterns = sets.map((set) => {
    const own = parts.filter((part) => part[1] === set);
    const schemes = new Set(own.map(([scheme = ""]) => scheme));
    const options = new Set(own.map((part) => ["", ...part.slice(2)].join("+")));
    const isEveryPair = schemes.size * options.size === own.length;
    if (isEveryPair) return `${braced(schemes)}/${set}${braced(options)}`;
    return own.map(([scheme, ...rest]) => `${scheme}/${rest.join("+")}`).join(", ");
  });
  return patterns.join(", ");
}

/** Each warning once, under the targets that it concerns. */
export function warningLines(targets: { target: string; strength: Strength | null }[]): string[] {
  const warnings = new Set(targets.flatMap(({ strength }) => strength?.warning ?? []));
  return [...warnings].map((warning) => {
    const names = targets.filter(({ strength }) => strength?.warning === warning).map(({ target }) => target);
    return `${colours.yellow(shortenNames(names))}\n  ${warning}`;
  });
}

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
