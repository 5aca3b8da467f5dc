import { toHex } from "../../common/bytes.js";
import { groupBy, unique } from "../../common/collections.js";
import { formatBytes, formatMs, plural } from "../../common/format.js";
import { figures, heading, paragraph, words } from "../../common/sheet/blocks.js";
import type { Cell, Column, Prose, RowGroup, Sheet } from "../../common/sheet/sheet.js";
import { formatFacts, formatTarget, withStrength } from "../../schemes/catalog/describe.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import { resettableWarning } from "../../schemes/shared/tpm2/pcrs.js";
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
import type { QuotedRegisters, RunResult } from "../../workers/run.js";
import { cutIntoFields, type Message } from "../../workers/transcript.js";
import { bytesCell, describeCheck, quiet } from "./cells.js";
import { compactTable, type Note } from "./layout.js";

export interface RunDetail {
  all?: boolean;
  fields?: boolean;
  steps?: boolean;
  inspect?: boolean;
}

const COLUMNS: Column[] = [
  ...words("Route", "Message"),
  ...figures("Size"),
  ...words("Fields"),
  { title: "Value", kind: "below" },
];
const MOST_SHOWN = { rows: 8, columns: 32 };

const fieldRows = (message: Message): Cell[][] =>
  cutIntoFields(message).map(({ name, bytes }) => ["", `  ${name}`, bytesCell(bytes.length), "", toHex(bytes)]);

function numbersText(numbers: number[]): string {
  const shown = numbers.slice(0, MOST_SHOWN.columns);
  const text = shown.join(numbers.every((number) => number === 0 || number === 1) ? "" : " ");
  return numbers.length > shown.length ? `${text}… (${numbers.length})` : text;
}

/** Long values are cut. --json has them whole. */
function valueRows({ name, value }: InspectedValue): Cell[][] {
  const rows = typeof value === "string" ? [] : ((Array.isArray(value[0]) ? value : [value]) as number[][]);
  const lines = typeof value === "string" ? [value] : rows.slice(0, MOST_SHOWN.rows).map(numbersText);
  if (rows.length > lines.length) lines.push(`… (${rows.length} rows)`);
  return lines.map((line, at) => ["", at === 0 ? `  ${name}` : "", "", "", line]);
}

/** A proof of many rounds repeats its fields' names. */
function countedNames(fields: readonly { name: string }[]): string {
  const counted = [...groupBy(fields, ({ name }) => name)];
  return counted.map(([name, { length }]) => (length > 1 ? `${name}×${length}` : name)).join(" ");
}

function entryRows(entry: Entry, detail: RunDetail): Cell[][] {
  if (entry.kind === "step") {
    const { role, spans, values = [] } = entry.step;
    const parts = spans.map(({ name, ms }) => [role, name, detail.steps ? formatMs(ms) : ""].map(quiet));
    return detail.steps || detail.inspect ? [...parts, ...values.flatMap(valueRows)] : [];
  }
  const { from, to, name, size, fields } = entry.message;
  const names = detail.fields ? "" : quiet(countedNames(fields));
  return [[`${from} → ${to}`, name, bytesCell(size), names], ...(detail.fields ? fieldRows(entry.message) : [])];
}

function hiddenRow(hidden: Entry[][], noun: string): Cell[] {
  return ["⋮", plural(hidden.length, noun), bytesCell(totalSize(messagesIn(hidden.flat()))), quiet("--all shows them")];
}

/** Unless all attempts are asked for, those between the first and the last are summed up. */
function attemptRows(attempts: Entry[][], detail: RunDetail): Cell[][] {
  const rowsOf = (entries: Entry[], at: number): Cell[][] => [
    [
      quiet(`attempt ${at + 1} of ${attempts.length}`),
      at + 1 < attempts.length || wasAborted(entries) ? quiet("aborted") : "",
    ],
    ...entries.flatMap((entry) => entryRows(entry, detail)),
  ];
  const rows = attempts.map(rowsOf);
  const hidden = detail.all ? [] : attempts.slice(1, -1);
  if (hidden.length === 0) return rows.flat();
  return [...(rows[0] ?? []), hiddenRow(hidden, "more aborted attempt"), ...(rows.at(-1) ?? [])];
}

function stretchRows({ unit, rounds }: Stretch, detail: RunDetail): Cell[][] {
  if (unit === "attempt") return attemptRows(rounds, detail);
  const shown = detail.all ? rounds : rounds.slice(0, 1);
  const rows = shown.flat().flatMap((entry) => entryRows(entry, detail));
  const hidden = rounds.slice(shown.length);
  return hidden.length === 0 ? rows : [...rows, hiddenRow(hidden, "more round")];
}

function phaseGroup({ phase, stretches }: PhaseOutline, detail: RunDetail): RowGroup {
  const rows = stretches.flatMap((stretch) => stretchRows(stretch, detail));
  if (rows.length === 0) {
    const entries = stretches.flatMap(({ rounds }) => rounds.flat());
    const roles = unique(entries.flatMap((entry) => (entry.kind === "step" ? [entry.step.role] : [])));
    rows.push([roles.join(", "), quiet("local work only")]);
  }
  return { title: phase, rows };
}

function verdict({ rejection, messages }: RunResult): Prose {
  const traffic = `${plural(messages.length, "message")}, ${formatBytes(totalSize(messages))} in all`;
  if (!rejection) return paragraph(`Accepted after ${traffic}.`, "good");
  const { role, failedCheck, explanation } = rejection;
  return paragraph(`Rejected by the ${role}. ${describeCheck(failedCheck, explanation)}`, "bad");
}

function quoteNote({ pcrs, valuesFrom }: QuotedRegisters): string {
  const source =
    valuesFrom === "user"
      ? "the expected values"
      : "what the TPM held before the run. Give --expect to check a boot state";
  return `The verifier held ${pcrs.length > 1 ? "registers" : "register"} ${pcrs.join(", ")} to ${source}.`;
}

export function runSheet(result: RunResult, detail: RunDetail): Sheet {
  const { strength, facts, seed, standIn, device, quote } = result;
  const groups = outline(result, resolveTarget(result.target).phases).map((phase) => phaseGroup(phase, detail));
  const notes: Note[] = [
    `Fingerprint ${result.fingerprint}`,
    seed !== null && `Seed "${seed}", so these keys are public.`,
    standIn && !device ? `The ${standIn.role} was played by ${standIn.label}.` : false,
    quote !== undefined && quoteNote(quote),
  ];
  const ofRegisters = quote && resettableWarning(quote.values);
  const blocks = [
    heading([withStrength(formatTarget(result), strength), ...formatFacts(facts)].join(", ")),
    ...(strength?.warning ? [paragraph(strength.warning, "warning")] : []),
    ...(ofRegisters ? [paragraph(ofRegisters, "warning")] : []),
    compactTable("", COLUMNS, groups, notes),
    verdict(result),
  ];
  return { title: "attestlab run", blocks };
}
