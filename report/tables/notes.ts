// The sentences under a table, and the marks in its rows that point to them.
import { groupBy, unique } from "../../common/collections.js";
import type { Entry } from "../runs.js";
import type { Rated } from "./cells.js";

export const STAND_IN_MARK = "†";
const MOST_NAMES_IN_FULL = 4;

export function labelOf({ name, rows }: Entry): string {
  return rows.some(({ playedBy }) => playedBy !== undefined) ? `${name} ${STAND_IN_MARK}` : name;
}

export function standInNotes(entries: Entry[]): string[] {
  const standIns = entries.flatMap(({ target }) => target.footprints).filter(({ playedBy }) => playedBy !== undefined);
  return unique(
    standIns.map(({ role, playedBy }) => `${STAND_IN_MARK} The ${role} is ${playedBy}, timed from command to answer.`),
  );
}

/** Many targets share a warning, so each set is named once, with its schemes and options in braces. */
function shortenNames(names: string[]): string {
  if (names.length <= MOST_NAMES_IN_FULL) return names.join(", ");
  const parts = names.map((name) => name.split(/[/+]/));
  const braced = (items: string[]): string => (items.length > 1 ? `{${items.join(", ")}}` : items.join());
  const patterns = [...groupBy(parts, ([, set]) => set)].map(([set, own]) => {
    const schemes = unique(own.map(([scheme = ""]) => scheme));
    const options = unique(own.map((part) => ["", ...part.slice(2)].join("+")));
    const isEveryPair = schemes.length * options.length === own.length;
    if (isEveryPair) return `${braced(schemes)}/${set}${braced(options)}`;
    return own.map(([scheme, ...rest]) => `${scheme}/${rest.join("+")}`).join(", ");
  });
  return patterns.join(", ");
}

/** Gives each warning once, after the targets that it concerns. */
export function warningNotes(targets: (Rated & { target: string })[]): string[] {
  return [...groupBy(targets, ({ strength }) => strength?.warning)].flatMap(([warning, concerned]) =>
    warning ? `${shortenNames(unique(concerned.map(({ target }) => target)))}: ${warning}` : [],
  );
}
