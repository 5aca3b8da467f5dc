import * as Plot from "@observablehq/plot";
import type { Run } from "../runs.js";
import { decadesOf, formatTimeTick, LOG_SCALE, logAxis, PIXELS_PER_TICK } from "./axes.js";
import { DEFAULT_WIDTH, DOT, draw, INK, textWidth, type PlotOptions } from "./common.js";
import { legend, shapeAt } from "./legend.js";
import { pointsOf, rolesIn, rowsOf, TIME_AXIS, TIME_PLOT_TITLE, totalOf, type Row } from "./time-layout.js";

const ROW_HEIGHT = 30;
const MARGIN = { right: 76, bottom: 42 };
const LEAST_FRAME_WIDTH = 160;
const LEAST_DECADE_WIDTH = 38;

export function drawTimePlot(runs: Run[], { width: wanted = DEFAULT_WIDTH, document }: PlotOptions): SVGSVGElement {
  const rows = rowsOf(runs);
  const roles = rolesIn(rows);
  const styleOf = (role: string): { symbol: Plot.SymbolName; fillOpacity: number } => ({
    symbol: shapeAt(roles.indexOf(role)),
    fillOpacity: roles.indexOf(role) % 2 === 0 ? 1 : 0,
  });
  const points = pointsOf(rows);

  const marginLeft =
    16 + rows.reduce((most, { name, remark }) => Math.max(most, textWidth(name), textWidth(remark)), 0);
  const ends = points.flatMap(({ low, high }) => [low, high]);
  const leastFrame = Math.max(LEAST_FRAME_WIDTH, LEAST_DECADE_WIDTH * decadesOf(logAxis(ends, 1)));
  const width = Math.max(wanted, marginLeft + leastFrame + MARGIN.right);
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
    x: { ...axis, ...LOG_SCALE, tickFormat: formatTimeTick, label: TIME_AXIS },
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
