import * as Plot from "@observablehq/plot";
import { ALL_ROLES } from "../../bench/results/results.js";
import { groupBy, unique } from "../../common/collections.js";
import { formatMs } from "../../common/format.js";
import { languageOf } from "../alike.js";
import type { Entry, Run } from "../runs.js";
import { strengthText } from "../tables/cells.js";
import { groupByWork } from "../tables/side-by-side.js";
import { extentOf, formatTimeTick, LOG_SCALE, logAxis, PIXELS_PER_TICK } from "./axes.js";
import { DEFAULT_WIDTH, DOT, draw, INK, isPlottable, textWidth, type PlotOptions } from "./common.js";
import { legend, MOST_NAMED_RUNS, shapeAt, shortLabel } from "./legend.js";

export const TIME_PLOT_TITLE = "Measured time of one use by role, with 95% intervals (left is faster)";

const ROW_HEIGHT = 30;
const MARGIN = { right: 76, bottom: 42 };
const LEAST_FRAME_WIDTH = 160;

interface Row {
  name: string;
  remark: string;
  entries: Entry[];
}

/** Each target has a row in each run. With many runs, a target's row holds the marks of them all. */
function rowsOf(runs: Run[]): Row[] {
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

function totalOf({ entries }: Row): string {
  const total = entries[0]?.use.get(ALL_ROLES);
  if (entries.length > 1) return `${entries.length} runs`;
  return isPlottable(total) ? formatMs(total.meanMs) : "too short";
}

export function drawTimePlot(runs: Run[], { width: wanted = DEFAULT_WIDTH, document }: PlotOptions): SVGSVGElement {
  const rows = rowsOf(runs);
  const roles = unique(rows.flatMap(({ entries }) => entries.flatMap(rolesOf)));
  const styleOf = (role: string): { symbol: Plot.SymbolName; fillOpacity: number } => ({
    symbol: shapeAt(roles.indexOf(role)),
    fillOpacity: roles.indexOf(role) % 2 === 0 ? 1 : 0,
  });
  const points = rows.flatMap(({ entries }, row) =>
    entries.flatMap((entry) =>
      rolesOf(entry).flatMap((role, place, own) => {
        const timing = entry.use.get(role);
        // Each role has a line of its own within the row, so that equal times do not hide each other.
        const y = row + 0.5 + (0.8 * (place - (own.length - 1) / 2)) / own.length;
        return isPlottable(timing) ? [{ role, y, ms: timing.meanMs, ...extentOf(timing) }] : [];
      }),
    ),
  );

  const marginLeft =
    16 + rows.reduce((most, { name, remark }) => Math.max(most, textWidth(name), textWidth(remark)), 0);
  const width = Math.max(wanted, marginLeft + LEAST_FRAME_WIDTH + MARGIN.right);
  const ends = points.flatMap(({ low, high }) => [low, high]);
  const axis = logAxis(ends, (width - marginLeft - MARGIN.right) / PIXELS_PER_TICK);
  const legendItems = roles.map((role) => ({ text: role, ...styleOf(role) }));
  const key = legend(legendItems, width, marginLeft);
  const middle = (_: Row, row: number): number => row + 0.5;
  const atLeft = { y: middle, frameAnchor: "left", textAnchor: "end", dx: -8 } as const;
  const atRight = { frameAnchor: "right", textAnchor: "end", dx: MARGIN.right - 8 } as const;

  return draw({
    document,
    ariaLabel: TIME_PLOT_TITLE,
    width: Math.ceil(width),
    height: key.marginTop + rows.length * ROW_HEIGHT + MARGIN.bottom,
    marginTop: key.marginTop,
    marginLeft,
    marginRight: MARGIN.right,
    marginBottom: MARGIN.bottom,
    x: { ...axis, ...LOG_SCALE, tickFormat: formatTimeTick, label: "Time of one use (log scale)" },
    y: { axis: null, domain: [rows.length, 0] },
    marks: [
      Plot.ruleY([...rows.keys(), rows.length], { stroke: INK, strokeOpacity: 0.2 }),
      Plot.text(rows, { ...atLeft, text: "name", dy: -6 }),
      Plot.text(rows, { ...atLeft, text: "remark", dy: 6, fontStyle: "italic", fillOpacity: 0.75 }),
      Plot.text(rows, { ...atRight, y: middle, text: totalOf }),
      Plot.text(["all roles"], { ...atRight, frameAnchor: "top-right", dy: -13, fontStyle: "italic" }),
      Plot.ruleY(points, { y: "y", x1: "low", x2: "high" }),
      ...roles.map((role) =>
        Plot.dot(
          points.filter((point) => point.role === role),
          { ...DOT, ...styleOf(role), x: "ms", y: "y" },
        ),
      ),
      ...key.marks,
    ],
  });
}
