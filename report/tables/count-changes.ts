// The exact figures that differ between two files.
import { formatExact, isRegression, type CountChange } from "../../bench/results/compare-counts.js";
import { formatChange } from "../../common/format.js";
import { figures, keys, paragraph, words } from "../../common/sheet/blocks.js";
import type { Block, Cell } from "../../common/sheet/sheet.js";
import type { ComparedCounts } from "../comparison.js";
import type { Gate } from "../gate.js";
import { WHAT_COUNTS_ARE_FOR } from "./counts.js";
import { compactTable } from "./layout.js";

const COLUMNS = [
  ...keys("Target", "Phase", "Role", "Figure"),
  ...figures("A", "B", "Change"),
  ...words("Where", "Gate"),
];

function changeRow(change: CountChange, gate: Gate | undefined): Cell[] {
  const { id, phase, role, measure, figure, before, after, cause } = change;
  const share = before === 0 ? "new" : `${after > before ? "+" : "-"}${formatChange(after / before - 1)}`;
  const fails = gate?.measures.includes(measure) && isRegression(change, gate.allowance);
  return [
    ...[id, phase ?? "", role ?? "", figure],
    ...[before, after].map((value) => ({ text: formatExact(value), value })),
    {
      text: share,
      tone: after > before ? "bad" : "good",
      ...(before > 0 && { value: 100 * (after / before - 1), unit: "%" }),
    },
    cause ?? "",
    fails ? { text: "fails", tone: "bad", bold: true } : "",
  ];
}

/** Where times follow, their table has the notes on what was paired. */
export function changeBlocks(
  compared: ComparedCounts,
  { hasTimes, gate }: { hasTimes: boolean; gate: Gate | undefined },
): Block[] {
  const { a, b, targets, changes } = compared;
  const changed = new Set(changes.map(({ id }) => id));
  const listed = (opening: string, ids: string[]): string[] =>
    ids.length > 0 ? [`${opening}: ${ids.join(", ")}.`] : [];
  const idsOf = (test: (target: (typeof targets)[number]) => boolean): string[] =>
    targets.filter(test).map(({ id }) => id);
  const notes = [
    ...listed(
      "No count changed in",
      idsOf(({ id, measures }) => measures.includes("bytes") && !changed.has(id)),
    ),
    ...listed(
      "Not counted in both files",
      idsOf(({ measures }) => !measures.includes("bytes")),
    ),
    ...(hasTimes
      ? []
      : [...compared.notes, ...listed("Only in A", compared.onlyBefore), ...listed("Only in B", compared.onlyAfter)]),
  ];
  if (changes.length === 0) return notes.map((note) => paragraph(note));
  const rows = changes.map((change) => changeRow(change, gate));
  const title = `Exact figures that changed, for one run. A is ${a}, and B is ${b}`;
  return [compactTable(title, COLUMNS, [{ rows }], [...notes, WHAT_COUNTS_ARE_FOR])];
}
