import * as Plot from "@observablehq/plot";
import { ALL_ROLES } from "../../bench/results/results.js";
import type { Timing } from "../../bench/results/schema.js";
import { groupBy, unique } from "../../common/collections.js";
import { FAMILY_TITLES } from "../../schemes/catalog/describe.js";
import { bytesOfUse, type Entry, type Run } from "../runs.js";
import { groupByWork } from "../tables/side-by-side.js";
import {
  DEFAULT_WIDTH,
  DOT,
  draw,
  extentOf,
  formatTick,
  formatTimeTick,
  INK,
  isPlottable,
  legend,
  logAxis,
  MOST_NAMED_RUNS,
  shapeAt,
  shortLabel,
  type LegendItem,
  type LogAxis,
  type PlotOptions,
} from "./common.js";
import { around, placeLabels, type Box, type PlacedLabel, type Point } from "./labels.js";

export const SIZE_PLOT_TITLE = "Measured bytes against time for one use, on log axes (lower left is cheaper)";

const MARGIN = { left: 68, right: 24, bottom: 42 };
const MARK_RADIUS = 5;
const FRAME_HEIGHT = 400;
const PIXELS_PER_TICK = 56;

const FILLS: Record<string, number> = { strong: 1, unreviewed: 0.7, weak: 0.4, broken: 0, "no estimate": 0 };
const NO_ESTIMATE_MARK = "?";

interface Mark {
  label: string;
  /** What its shape stands for: its run if there are a few, and otherwise its family. */
  kind: string;
  level: string;
  timing: Timing;
  bytes: number;
}

function levelOf({ target: { strength, facts } }: Entry): string {
  if (facts.forgeable) return "broken";
  return strength && strength.level !== "unknown" ? strength.level : "no estimate";
}

/** What a fill cannot say. */
function caveatOf(entry: Entry): string {
  const level = levelOf(entry);
  const label = entry.target.strength?.label ?? (level === "unreviewed" ? level : undefined);
  if (label) return ` (${shortLabel(label)})`;
  return level === "no estimate" ? ` ${NO_ESTIMATE_MARK}` : "";
}

function marksOf(runs: Run[]): { marks: Mark[]; omitted: number } {
  const namesRuns = runs.length > 1 && runs.length <= MOST_NAMED_RUNS;
  const all = [...groupByWork(runs)].flatMap(([name, entries]) =>
    entries.map((entry) => ({
      label: shortLabel(name) + caveatOf(entry),
      kind: namesRuns ? entry.run.name : FAMILY_TITLES[entry.target.family],
      level: levelOf(entry),
      timing: entry.use.get(ALL_ROLES),
      bytes: bytesOfUse(entry),
    })),
  );
  const marks = all.filter((mark): mark is Mark => isPlottable(mark.timing) && mark.bytes > 0);
  return { marks, omitted: all.length - marks.length };
}

function legendItems(kinds: string[], marks: Mark[]): LegendItem[] {
  const levels = Object.entries(FILLS).filter(([level]) => marks.some((mark) => mark.level === level));
  const inWords: Record<string, string> = {
    strong: "solid: strong",
    unreviewed: "dark grey: unreviewed",
    weak: "grey: weak",
    broken: "hollow: broken",
    "no estimate": `hollow with ${NO_ESTIMATE_MARK}: no estimate`,
  };
  return [
    ...kinds.map((text, index) => ({ text, symbol: shapeAt(index), fillOpacity: 1 })),
    ...levels.map(([level, fillOpacity]) => ({
      text: inWords[level] ?? level,
      symbol: "hexagon" as const,
      fillOpacity,
    })),
  ];
}

const fractionOf = ({ domain: [least, most] }: LogAxis, value: number): number =>
  Math.log(value / least) / Math.log(most / least);

/** These are placed in pixels, so they take no scale. */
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
  const { marks, omitted } = marksOf(runs);
  const kinds = unique(marks.map(({ kind }) => kind));
  const key = legend(legendItems(kinds, marks), width, MARGIN.left);
  const frame: Box = {
    left: MARGIN.left,
    right: width - MARGIN.right,
    top: key.marginTop,
    bottom: key.marginTop + FRAME_HEIGHT,
  };
  const x = logAxis(
    marks.flatMap(({ timing }) => extentOf(timing)),
    (frame.right - frame.left) / PIXELS_PER_TICK,
  );
  const y = logAxis(
    marks.map(({ bytes }) => bytes),
    12,
  );
  const pixelOf = (ms: number, bytes: number): Point => ({
    x: frame.left + (frame.right - frame.left) * fractionOf(x, ms),
    y: frame.bottom - FRAME_HEIGHT * fractionOf(y, bytes),
  });

  const byTime = marks.toSorted((a, b) => b.timing.meanMs - a.timing.meanMs);
  const wanted = [...groupBy(byTime, ({ label }) => label)].map(([text, [slowest]]) => ({
    text,
    anchor: pixelOf(slowest.timing.meanMs, slowest.bytes),
  }));
  const intervals = marks.map(({ bytes, timing }) => {
    const [low, high] = extentOf(timing);
    return { bytes, low, high };
  });
  const obstacles = [
    ...marks.map(({ timing, bytes }) => around(pixelOf(timing.meanMs, bytes), MARK_RADIUS, MARK_RADIUS)),
    ...intervals.map(({ bytes, low, high }) => ({
      ...around(pixelOf(low, bytes), 0, 0),
      right: pixelOf(high, bytes).x,
    })),
  ];
  const labels = placeLabels(wanted, obstacles, frame);
  const remarks = [
    omitted > 0 && `${omitted} not drawn, having no messages or no measurable time`,
    labels.length < wanted.length && `${wanted.length - labels.length} unlabelled for lack of room`,
  ].filter((remark) => remark !== false);
  const position = { x: ({ timing }: Mark) => timing.meanMs, y: "bytes" };

  const axis = { type: "log", grid: true, labelAnchor: "center", labelArrow: "none" } as const;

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
      ...axis,
      ...x,
      tickFormat: formatTimeTick,
      label: "Time of one use, all roles (log scale)",
      labelOffset: MARGIN.bottom - 4,
    },
    y: {
      ...axis,
      ...y,
      tickFormat: (bytes: number) => formatTick(bytes, ["B", "kB", "MB", "GB"]),
      label: "Bytes sent in one use (log scale)",
    },
    marks: [
      Plot.frame({ stroke: INK, strokeOpacity: 0.4 }),
      // One target's runs are joined, and labelled once.
      Plot.line(byTime, { ...position, z: "label", strokeWidth: 0.7, strokeDasharray: "2 2" }),
      Plot.ruleY(intervals, {
        y: "bytes",
        x1: "low",
        x2: "high",
      }),
      ...[...groupBy(marks, ({ kind, level }) => `${kinds.indexOf(kind)} ${level}`).values()].map((own) =>
        Plot.dot(own, {
          ...DOT,
          ...position,
          r: 4,
          symbol: shapeAt(kinds.indexOf(own[0].kind)),
          fillOpacity: FILLS[own[0].level],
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
