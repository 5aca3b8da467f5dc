import { formatBytes, formatFacts, formatMs, formatTarget, plural } from "../../bench/format.js";
import { resolveTarget } from "../../schemes/targets.js";
import { toHex } from "../../wasm/bindings/bytes.js";
import type { InspectedValue } from "../../wasm/bindings/outcome.js";
import {
  messagesIn,
  outline,
  totalSize,
  wasAborted,
  type Entry,
  type PhaseOutline,
  type Stretch,
} from "../../workers/outline.js";
import type { RunResult } from "../../workers/run.js";
import { cutIntoFields, type Message } from "../../workers/transcript.js";
import { colours, printable, strengthCell, table } from "./terminal.js";

export interface RunDetail {
  all?: boolean;
  fields?: boolean;
  steps?: boolean;
  inspect?: boolean;
}

const COLUMNS = [{ title: "" }, { title: "" }, { title: "" }, { title: "", numeric: true }, { title: "" }];
const MOST_SHOWN = { rows: 8, columns: 32 };
const BYTES_PER_LINE = 33; // a compressed point

function fieldRows(message: Message): string[][] {
  return cutIntoFields(message).map(({ name, bytes }) => {
    const lines = toHex(bytes).match(new RegExp(`.{1,${2 * BYTES_PER_LINE}}`, "g")) ?? [];
    return ["", `  ${name}`, formatBytes(bytes.length), lines.map((line) => colours.dim(line)).join("\n")];
  });
}

function numbersText(numbers: number[]): string {
  const shown = numbers.slice(0, MOST_SHOWN.columns);
  const text = shown.join(numbers.every((number) => number === 0 || number === 1) ? "" : " ");
  return numbers.length > shown.length ? `${text}… (${numbers.length})` : text;
}

/** Long values are cut. --json has them whole. */
function valueRow({ name, value }: InspectedValue): string[] {
  if (typeof value === "string") return ["", `  ${name}`, "", value];
  const rows = (Array.isArray(value[0]) ? value : [value]) as number[][];
  const lines = rows.slice(0, MOST_SHOWN.rows).map(numbersText);
  return [
    "",
    `  ${name}`,
    "",
    [...lines, ...(rows.length > lines.length ? [`… (${rows.length} rows)`] : [])].join("\n"),
  ];
}

function entryRows(entry: Entry, detail: RunDetail): string[][] {
  if (entry.kind === "step") {
    const { role, spans, values = [] } = entry.step;
    const parts = spans.map(({ name, ms }) => [role, name, detail.steps ? formatMs(ms) : "", ""].map(colours.dim));
    return detail.steps || detail.inspect ? [...parts, ...values.map(valueRow)] : [];
  }
  const { from, to, name, size, fields } = entry.message;
  const names = detail.fields ? "" : colours.dim(fields.map((field) => field.name).join(" "));
  return [[`${from} → ${to}`, name, formatBytes(size), names], ...(detail.fields ? fieldRows(entry.message) : [])];
}

/** Unless all are asked for, those between the first and the last are summed up. */
function attemptRows(attempts: Entry[][], detail: RunDetail): string[][] {
  const rowsOf = (entries: Entry[], at: number): string[][] => [
    [
      colours.dim(`attempt ${at + 1} of ${attempts.length}`),
      at + 1 < attempts.length || wasAborted(entries) ? colours.dim("aborted") : "",
      "",
      "",
    ],
    ...entries.flatMap((entry) => entryRows(entry, detail)),
  ];
  const rows = attempts.map(rowsOf);
  const hidden = detail.all ? [] : attempts.slice(1, -1);
  if (hidden.length === 0) return rows.flat();
  const size = formatBytes(totalSize(messagesIn(hidden.flat())));
  const summary = ["⋮", plural(hidden.length, "more aborted attempt"), size, colours.dim("--all shows them")];
  return [...(rows[0] ?? []), summary, ...(rows.at(-1) ?? [])];
}

function stretchRows({ unit, rounds }: Stretch, detail: RunDetail): string[][] {
  if (unit === "attempt") return attemptRows(rounds, detail);
  const shown = detail.all ? rounds : rounds.slice(0, 1);
  const rows = shown.flat().flatMap((entry) => entryRows(entry, detail));
  const hidden = rounds.slice(shown.length);
  if (hidden.length === 0) return rows;
  const size = formatBytes(totalSize(messagesIn(hidden.flat())));
  return [...rows, ["⋮", plural(hidden.length, "more round"), size, colours.dim("--all shows them")]];
}

function phaseRows({ phase, stretches }: PhaseOutline, detail: RunDetail): string[][] {
  const rows = stretches.flatMap((stretch) => stretchRows(stretch, detail));
  if (rows.length === 0) {
    const entries = stretches.flatMap(({ rounds }) => rounds.flat());
    const roles = new Set(entries.flatMap((entry) => (entry.kind === "step" ? [entry.step.role] : [])));
    rows.push([[...roles].join(", "), colours.dim("local work only"), "", ""]);
  }
  return rows.map((row, at) => [at === 0 ? colours.bold(phase) : "", ...row]);
}

function verdict({ rejection, messages }: RunResult): string {
  if (!rejection) {
    return `${colours.green("Accepted")} after ${plural(messages.length, "message")}, ${formatBytes(totalSize(messages))} in all.`;
  }
  const { role, failedCheck, explanation } = rejection;
  return `${colours.red("Rejected")} by the ${role}. This did not hold (${failedCheck}): ${explanation}`;
}

export function describeRun(result: RunResult, detail: RunDetail): string {
  const { strength, facts } = result;
  const rows = outline(result, resolveTarget(result.target).phases).flatMap((phase) => phaseRows(phase, detail));
  return [
    [colours.bold(formatTarget(result)), strengthCell(strength), formatFacts(facts).join(", ")]
      .filter(Boolean)
      .join("  "),
    ...(strength?.warning ? [strength.warning] : []),
    "",
    table(COLUMNS, rows),
    "",
    verdict(result),
    colours.dim(`Fingerprint ${result.fingerprint}`),
    ...(result.seed === null ? [] : [colours.dim(`Seed "${printable(result.seed)}", so these keys are public.`)]),
  ].join("\n");
}
