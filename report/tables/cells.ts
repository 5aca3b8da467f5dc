import { BELOW_RESOLUTION, formatMargin } from "../../bench/results/format.js";
import type { Quantity } from "../../bench/results/quantities.js";
import type { Timing } from "../../bench/results/schema.js";
import { groupBy } from "../../common/collections.js";
import { formatBytes, formatMs, formatOdds, formatTenths } from "../../common/format.js";
import type { Cell, RowGroup, Tone } from "../../common/sheet/sheet.js";
import { FAMILY_TITLES, formatStrength } from "../../schemes/catalog/describe.js";
import type { Facts, Family, Strength } from "../../schemes/shared/definition.js";
import type { Entry } from "../runs.js";

export const STAND_IN_MARK = "†";
const MOST_NAMES_IN_FULL = 4;
const STRENGTH_TONES: Record<Strength["level"], Tone> = {
  strong: "good",
  unreviewed: "warning",
  weak: "warning",
  broken: "bad",
  unknown: "quiet",
};

type Rated = { strength: Strength | null; facts?: Facts };
type Amount = number | null | undefined;

const amountCell = (value: Amount, format: (value: number) => string, unit?: string): Cell =>
  typeof value === "number" ? { text: format(value), value, unit } : "";

export const timeCell = (ms: Amount): Cell => amountCell(ms, formatMs, "ms");
export const bytesCell = (bytes: Amount): Cell => amountCell(bytes, formatBytes, "B");
export const countCell = (count: Amount): Cell => amountCell(count, formatTenths);
export const quantityCell = (value: Amount, { unit }: Quantity): Cell => (unit === "B" ? bytesCell : countCell)(value);
export const oddsCell = ({ soundnessBits: bits }: Facts): Cell => (bits === undefined ? "" : formatOdds(bits));
export const quiet = (text: string): Cell => ({ text, tone: "quiet" });

export function meanCell(timing: Timing | undefined): Cell {
  if (!timing) return "";
  if (timing.belowResolution) return { text: BELOW_RESOLUTION, tone: "quiet" };
  return { text: `${formatMs(timing.meanMs)} ${formatMargin(timing) || "±?"}`, value: timing.meanMs, unit: "ms" };
}

/** The median, p95 and p99 of single runs. Those of batches would hide the tail, so they are left out. */
export function spreadCells(timing: Timing | undefined): Cell[] {
  if (!timing || timing.sampleKind !== "runs" || timing.belowResolution) return ["", "", ""];
  return [timing.medianMs, timing.p95Ms, timing.p99Ms].map(timeCell);
}

export function strengthText({ strength, facts }: Rated): string {
  return strength ? formatStrength(strength) + (facts?.forgeable ? ", forgeable" : "") : "";
}

export function strengthCell(target: Rated): Cell {
  const level = target.facts?.forgeable ? "broken" : target.strength?.level;
  return { text: strengthText(target), tone: level && STRENGTH_TONES[level] };
}

export function labelOf({ target, rows }: Entry): string {
  return rows.some(({ playedBy }) => playedBy !== undefined) ? `${target.id} ${STAND_IN_MARK}` : target.id;
}

export function standInNotes(entries: Entry[]): string[] {
  const notes = entries.flatMap(({ target }) =>
    target.footprints.flatMap(({ role, playedBy }) =>
      playedBy === undefined ? [] : [`${STAND_IN_MARK} The ${role} is ${playedBy}, timed from command to answer.`],
    ),
  );
  return [...new Set(notes)];
}

/** Many targets share a warning, so each set is named once, with its schemes and options in braces. */
function shortenNames(names: string[]): string {
  const unique = [...new Set(names)];
  if (unique.length <= MOST_NAMES_IN_FULL) return unique.join(", ");
  const parts = unique.map((name) => name.split(/[/+]/));
  const braced = (items: Set<string>): string => (items.size > 1 ? `{${[...items].join(", ")}}` : [...items].join());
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

/** Gives each warning once, after the targets that it concerns. */
export function warningNotes(targets: (Rated & { target: string })[]): string[] {
  return [...groupBy(targets, ({ strength }) => strength?.warning)].flatMap(([warning, concerned]) =>
    warning ? `${shortenNames(concerned.map(({ target }) => target))}: ${warning}` : [],
  );
}

/** Gives a titled group of rows for each family that has any, in the order of the families. */
export function groupByFamily<Item>(
  items: Item[],
  familyOf: (item: Item) => Family,
  rowOf: (item: Item) => Cell[],
): RowGroup[] {
  return Object.entries(FAMILY_TITLES)
    .map(([family, title]) => ({ title, rows: items.filter((item) => familyOf(item) === family).map(rowOf) }))
    .filter(({ rows }) => rows.length > 0);
}
