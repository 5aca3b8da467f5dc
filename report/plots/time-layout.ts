// What the plot of times by role shows, whichever format draws it.
import { ALL_ROLES } from "../../bench/results/results.js";
import { groupBy, unique } from "../../common/collections.js";
import { formatMs } from "../../common/format.js";
import { languageOf } from "../alike.js";
import type { Entry, Run } from "../runs.js";
import { strengthText } from "../tables/cells.js";
import { groupByWork } from "../tables/side-by-side.js";
import { extentOf } from "./axes.js";
import { isPlottable } from "./common.js";
import { MOST_NAMED_RUNS, shortLabel } from "./legend.js";

export const TIME_PLOT_TITLE = "Measured time of one use by role, with 95% intervals (left is faster)";
export const TIME_AXIS = "Time of one use (log scale)";

export interface Row {
  name: string;
  remark: string;
  entries: Entry[];
}

/** Each target has a row in each run. With many runs, a target's row holds the marks of them all. */
export function rowsOf(runs: Run[]): Row[] {
  const families = groupBy([...groupByWork(runs)], ([, [{ target }]]) => target.family);
  return [...families.values()].flat(1).flatMap(([label, entries]): Row[] => {
    const [{ target }] = entries;
    const name = shortLabel(label);
    const strength = [shortLabel(languageOf(target)), strengthText(target)].filter(Boolean).join("; ");
    if (runs.length > MOST_NAMED_RUNS) return [{ name, remark: strength, entries }];
    return entries.map((entry) => {
      const remarks = [runs.length > 1 && shortLabel(entry.run.name), strength];
      return { name, remark: remarks.filter(Boolean).join("; "), entries: [entry] };
    });
  });
}

const rolesOf = ({ target, use }: Entry): string[] => target.roles.filter((role) => use.has(role));

export function totalOf({ entries }: Row): string {
  const total = entries[0]?.use.get(ALL_ROLES);
  if (entries.length > 1) return `${entries.length} runs`;
  return isPlottable(total) ? formatMs(total.meanMs) : "too short";
}

export const rolesIn = (rows: Row[]): string[] => unique(rows.flatMap(({ entries }) => entries.flatMap(rolesOf)));

/** Row n lies between y = n and y = n + 1. */
export function pointsOf(rows: Row[]): { role: string; y: number; ms: number; low: number; high: number }[] {
  return rows.flatMap(({ entries }, row) =>
    entries.flatMap((entry) =>
      rolesOf(entry).flatMap((role, place, own) => {
        const timing = entry.use.get(role);
        // Each role has a line of its own within the row, so that equal times do not hide each other.
        const y = row + 0.5 + (0.8 * (place - (own.length - 1) / 2)) / own.length;
        return isPlottable(timing) ? [{ role, y, ms: timing.meanMs, ...extentOf(timing) }] : [];
      }),
    ),
  );
}
