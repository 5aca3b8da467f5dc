// What `params` prints.
import { unique } from "../../common/collections.js";
import { formatBytes } from "../../common/format.js";
import { figures, heading, paragraph, table, words } from "../../common/sheet/blocks.js";
import type { Block, Cell, Prose, Sheet, Table } from "../../common/sheet/sheet.js";
import { formatFacts, formatTarget, withStrength } from "../../schemes/catalog/describe.js";
import type { Condition, DerivedTable } from "../../schemes/shared/definition.js";
import { PARAMS_BASENAME, type TargetParams } from "../../workers/params.js";

const FIGURE = /^([<>≤] )?[\d,.^]+( B)?$|^none$| B to /;

function derivedTable({ title, columns, rows, note }: DerivedTable): Table {
  const headings = columns.map((name, at) => ({
    title: name,
    numeric: rows.every((row) => FIGURE.test(row[at] ?? "")),
  }));
  return table(title, headings, rows, note ? [note] : []);
}

function opening(found: TargetParams): Prose[] {
  const { strength, facts, parameters, derivation } = found;
  const given = derivation ? [] : Object.entries(parameters).map(([name, value]) => `${name}=${value}`);
  const claim = strength?.claimedBits ? `Its paper claims ${strength.claimedBits} bits. ` : "";
  return [
    heading(withStrength(formatTarget(found), strength)),
    paragraph(strength?.warning ?? "", "warning"),
    paragraph(claim + (strength?.method ?? "")),
    paragraph(given.join(" ")),
    paragraph(formatFacts(facts).join(", ")),
  ].filter(({ text }) => text !== "");
}

function sizesTable({ sizes, family }: TargetParams): Table {
  const rows = sizes.map(({ name, phase, leastBytes, mostBytes }) => [
    name,
    phase,
    unique([leastBytes, mostBytes]).map(formatBytes).join(" to "),
  ]);
  const note = `From one run${family === "daa" ? `, under the basename "${PARAMS_BASENAME}"` : ""}.`;
  return table("Sizes, measured", [...words("Message", "Phase"), ...figures("Size")], rows, [note]);
}

function conditionBlocks(conditions: Condition[]): Block[] {
  const rows = conditions.map(({ statement, holds, purpose }): Cell[] => [
    statement,
    holds ? { text: "holds", tone: "good" } : { text: "BROKEN", tone: "bad" },
    purpose,
  ]);
  const broken = conditions.filter(({ holds }) => !holds).map(({ statement }) => statement);
  return [
    table("Conditions of soundness", words("Condition", "Verdict", "So that"), rows),
    paragraph(broken.length === 0 ? "It meets every condition." : `It breaks: ${broken.join("; ")}.`),
  ];
}

export function paramsSheet(found: TargetParams): Sheet {
  const { derivation, sizes } = found;
  const blocks = [
    ...opening(found),
    ...(sizes.length > 0 ? [sizesTable(found)] : []),
    ...(derivation ? [...derivation.tables.map(derivedTable), ...conditionBlocks(derivation.conditions)] : []),
  ];
  return { title: "attestlab params", blocks };
}
