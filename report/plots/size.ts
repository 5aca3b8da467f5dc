import * as Plot from "@observablehq/plot";
import { groupBy, unique } from "../../common/collections.js";
import type { Run } from "../runs.js";
import { formatBytesTick, LOG_SCALE } from "./axes.js";
import { DEFAULT_WIDTH, DOT, draw, INK, type PlotOptions } from "./common.js";
import type { Box, PlacedLabel, Point } from "./labels.js";
import { legend, shapeAt, type LegendItem } from "./legend.js";
import {
  BYTES_AXIS,
  COSTS,
  FILLS,
  fillsIn,
  layOutSizes,
  marksOf,
  RING_RADIUS,
  SIZE_PLOT_TITLE,
  type Cost,
  type Mark,
} from "./size-layout.js";

const MARGIN = { left: 68, right: 24, bottom: 42 };
const FRAME_HEIGHT = 400;

const RING = { r: RING_RADIUS, fill: "none", strokeWidth: 1.3 };

interface SizePlotOptions extends PlotOptions {
  cost?: Cost;
  /** A plot for a screen gives each kind of mark one of these, and rings the best trade-offs. */
  colours?: readonly string[];
  height?: number;
}

function legendItems(kinds: string[], marks: Mark[], colourOf: (kind: string) => string): LegendItem[] {
  return [
    ...kinds.map((text, index) => ({ text, symbol: shapeAt(index), fillOpacity: 1, colour: colourOf(text) })),
    ...fillsIn(marks).map((fill) => ({ ...fill, symbol: "hexagon" as const })),
  ];
}

/** Labels are placed in pixels, so they take no scale. */
function labelMarks(labels: PlacedLabel[]): Plot.Markish[] {
  const pixels = <Item>(value: (item: Item) => number): Plot.ChannelValueSpec => ({ value, scale: null });
  const leaders = labels.flatMap(({ anchor, leader }) => (leader ? [{ anchor, leader }] : []));
  type Leader = (typeof leaders)[number];
  return [
    Plot.link(leaders, {
      x1: pixels(({ anchor }: Leader) => anchor.x),
      y1: pixels(({ anchor }: Leader) => anchor.y),
      x2: pixels(({ leader }: Leader) => leader.x),
      y2: pixels(({ leader }: Leader) => leader.y),
      strokeOpacity: 0.5,
      strokeWidth: 0.7,
    }),
    ...[...groupBy(labels, ({ textAnchor }) => textAnchor)].map(([textAnchor, own]) =>
      Plot.text(own, { x: pixels(({ x }: Point) => x), y: pixels(({ y }: Point) => y), text: "text", textAnchor }),
    ),
  ];
}

export function drawSizePlot(runs: Run[], options: SizePlotOptions): SVGSVGElement {
  const { width = DEFAULT_WIDTH, height = FRAME_HEIGHT, document, cost = COSTS.time, colours } = options;
  const marks = marksOf(runs, cost, colours !== undefined);
  const kinds = unique(marks.map(({ kind }) => kind));
  const colourOf = (kind: string): string => colours?.[kinds.indexOf(kind) % colours.length] ?? INK;
  const ringed = marks.filter(({ isRinged }) => isRinged);
  const ringItems =
    ringed.length > 0 ? [{ text: "ringed: a best trade-off", symbol: "circle" as const, fillOpacity: 0 }] : [];
  const key = legend([...legendItems(kinds, marks, colourOf), ...ringItems], width, MARGIN.left);
  const frame: Box = {
    left: MARGIN.left,
    right: width - MARGIN.right,
    top: key.marginTop,
    bottom: key.marginTop + height,
  };
  const { x, y, byCost, labels, remarks } = layOutSizes(runs, marks, frame, cost);
  const position = { x: "cost", y: "bytes" };

  return draw({
    document,
    ariaLabel: SIZE_PLOT_TITLE,
    width,
    height: frame.bottom + MARGIN.bottom + 14 * remarks.length,
    marginTop: frame.top,
    marginLeft: MARGIN.left,
    marginRight: MARGIN.right,
    marginBottom: MARGIN.bottom + 14 * remarks.length,
    x: {
      ...LOG_SCALE,
      ...x,
      tickFormat: cost.tickFormat,
      label: cost.axis,
      labelOffset: MARGIN.bottom - 4,
    },
    y: {
      ...LOG_SCALE,
      ...y,
      tickFormat: formatBytesTick,
      label: BYTES_AXIS,
    },
    marks: [
      Plot.frame({ stroke: INK, strokeOpacity: 0.4 }),
      // One target's runs are joined, and labelled once.
      Plot.line(byCost, { ...position, z: "label", strokeWidth: 0.7, strokeDasharray: "2 2" }),
      Plot.ruleY(marks, { y: "bytes", x1: "low", x2: "high" }),
      ...[...groupBy(marks, ({ kind, level }) => `${kinds.indexOf(kind)} ${level}`).values()].map((own) =>
        Plot.dot(own, {
          ...DOT,
          ...position,
          r: 4,
          fill: colourOf(own[0].kind),
          stroke: colourOf(own[0].kind),
          symbol: shapeAt(kinds.indexOf(own[0].kind)),
          fillOpacity: FILLS[own[0].level].fillOpacity,
        }),
      ),
      ...[...groupBy(ringed, ({ kind }) => kind)].map(([kind, own]) =>
        Plot.dot(own, { ...RING, ...position, stroke: colourOf(kind), className: "best" }),
      ),
      ...labelMarks(labels),
      ...remarks.map((remark, line) =>
        Plot.text([remark], { frameAnchor: "bottom-left", dy: MARGIN.bottom + 10 + 14 * line, fontStyle: "italic" }),
      ),
      ...key.marks,
    ],
  });
}
