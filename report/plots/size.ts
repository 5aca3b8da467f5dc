import * as Plot from "@observablehq/plot";
import { groupBy, unique } from "../../common/collections.js";
import type { Run } from "../runs.js";
import { formatBytesTick, formatTimeTick, LOG_SCALE } from "./axes.js";
import { DEFAULT_WIDTH, DOT, draw, INK, type PlotOptions } from "./common.js";
import type { Box, PlacedLabel, Point } from "./labels.js";
import { legend, shapeAt, type LegendItem } from "./legend.js";
import { FILLS, fillsIn, layOutSizes, marksOf, SIZE_AXES, SIZE_PLOT_TITLE, type Mark } from "./size-layout.js";

const MARGIN = { left: 68, right: 24, bottom: 42 };
const FRAME_HEIGHT = 400;

function legendItems(kinds: string[], marks: Mark[]): LegendItem[] {
  return [
    ...kinds.map((text, index) => ({ text, symbol: shapeAt(index), fillOpacity: 1 })),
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

export function drawSizePlot(runs: Run[], { width = DEFAULT_WIDTH, document }: PlotOptions): SVGSVGElement {
  const marks = marksOf(runs);
  const kinds = unique(marks.map(({ kind }) => kind));
  const key = legend(legendItems(kinds, marks), width, MARGIN.left);
  const frame: Box = {
    left: MARGIN.left,
    right: width - MARGIN.right,
    top: key.marginTop,
    bottom: key.marginTop + FRAME_HEIGHT,
  };
  const { x, y, byTime, labels, remarks } = layOutSizes(runs, marks, frame);
  const position = { x: "ms", y: "bytes" };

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
      tickFormat: formatTimeTick,
      label: SIZE_AXES.x,
      labelOffset: MARGIN.bottom - 4,
    },
    y: {
      ...LOG_SCALE,
      ...y,
      tickFormat: formatBytesTick,
      label: SIZE_AXES.y,
    },
    marks: [
      Plot.frame({ stroke: INK, strokeOpacity: 0.4 }),
      // One target's runs are joined, and labelled once.
      Plot.line(byTime, { ...position, z: "label", strokeWidth: 0.7, strokeDasharray: "2 2" }),
      Plot.ruleY(marks, { y: "bytes", x1: "low", x2: "high" }),
      ...[...groupBy(marks, ({ kind, level }) => `${kinds.indexOf(kind)} ${level}`).values()].map((own) =>
        Plot.dot(own, {
          ...DOT,
          ...position,
          r: 4,
          symbol: shapeAt(kinds.indexOf(own[0].kind)),
          fillOpacity: FILLS[own[0].level].fillOpacity,
        }),
      ),
      ...labelMarks(labels),
      ...remarks.map((remark, line) =>
        Plot.text([remark], { frameAnchor: "bottom-left", dy: MARGIN.bottom + 10 + 14 * line, fontStyle: "italic" }),
      ),
      ...key.marks,
    ],
  });
}
