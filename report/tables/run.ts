import { formatBytes, formatMs, plural } from "../../common/format.js";
import { toHex } from "../../common/hex.js";
import {
  figures,
  heading,
  paragraph,
  withoutEmptyColumns,
  words,
  type Cell,
  type Column,
  type Prose,
  type RowGroup,
  type Sheet,
} from "../../common/sheet/sheet.js";
import { formatFacts, formatTarget, withStrength } from "../../schemes/catalog/describe.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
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
import { bytesCell, quiet } from "./cells.js";

export interface RunDetail {
  all?: boolean;
  fields?: boolean;
  steps?: boolean;
  inspect?: boolean;
}

const COLUMNS: Column[] = [
  ...words("Route", "Message"),
  ...figures("Size"),
  { title: "Fields" },
  { title: "Value", kind: "below" },
];
const MOST_SHOWN = { rows: 8, columns: 32 };
const HOW_TO_SHOW = quiet("--all shows them");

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

function entryRows(entry: Entry, detail: RunDetail): Cell[][] {
  if (entry.kind === "step") {
    const { role, spans, values = [] } = entry.step;
    const parts = spans.map(({ name, ms }) => [role, name, detail.steps ? formatMs(ms) : ""].map(quiet));
    return detail.steps || detail.inspect ? [...parts, ...values.flatMap(valueRows)] : [];
  }
  const { from, to, name, size, fields } = entry.message;
  const names = detail.fields ? "" : quiet(fields.map((field) => field.name).join(" "));
  return [[`${from} → ${to}`, name, bytesCell(size), names], ...(detail.fields ? fieldRows(entry.message) : [])];
}

/** Unless all are asked for, those between the first and the last are summed up. */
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
  const size = bytesCell(totalSize(messagesIn(hidden.flat())));
  const summary = ["⋮", plural(hidden.length, "more aborted attempt"), size, HOW_TO_SHOW];
  return [...(rows[0] ?? []), summary, ...(rows.at(-1) ?? [])];
}

function stretchRows({ unit, rounds }: Stretch, detail: RunDetail): Cell[][] {
  if (unit === "attempt") return attemptRows(rounds, detail);
  const shown = detail.all ? rounds : rounds.slice(0, 1);
  const rows = shown.flat().flatMap((entry) => entryRows(entry, detail));
  const hidden = rounds.slice(shown.length);
  if (hidden.length === 0) return rows;
  const size = bytesCell(totalSize(messagesIn(hidden.flat())));
  return [...rows, ["⋮", plural(hidden.length, "more round"), size, HOW_TO_SHOW]];
}

function phaseGroup({ phase, stretches }: PhaseOutline, detail: RunDetail): RowGroup {
  const rows = stretches.flatMap((stretch) => stretchRows(stretch, detail));
  if (rows.length === 0) {
    const entries = stretches.flatMap(({ rounds }) => rounds.flat());
    const roles = new Set(entries.flatMap((entry) => (entry.kind === "step" ? [entry.step.role] : [])));
    rows.push([[...roles].join(", "), quiet("local work only")]);
  }
  return { title: phase, rows };
}

function verdict({ rejection, messages }: RunResult): Prose {
  if (!rejection)
    return paragraph(
      `Accepted after ${plural(messages.length, "message")}, ${formatBytes(totalSize(messages))} in all.`,
      "good",
    );
  const { role, failedCheck, explanation } = rejection;
  return paragraph(`Rejected by the ${role}. This did not hold (${failedCheck}): ${explanation}`, "bad");
}

export function runSheet(result: RunResult, detail: RunDetail): Sheet {
  const { strength, facts, seed, standIn, device } = result;
  const groups = outline(result, resolveTarget(result.target).phases).map((phase) => phaseGroup(phase, detail));
  const notes = [
    `Fingerprint ${result.fingerprint}`,
    ...(seed === null ? [] : [`Seed "${seed}", so these keys are public.`]),
    ...(standIn && !device ? [`The ${standIn.role} was played by ${standIn.label}.`] : []),
  ];
  const blocks = [
    heading([withStrength(formatTarget(result), strength), ...formatFacts(facts)].join(", ")),
    ...(strength?.warning ? [paragraph(strength.warning, "warning")] : []),
    withoutEmptyColumns({ kind: "table", title: "", columns: COLUMNS, groups, notes }),
    verdict(result),
  ];
  return { title: "attestlab run", blocks };
}
