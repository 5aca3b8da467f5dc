import * as Plot from "@observablehq/plot";
import { ALL_ROLES } from "../../bench/results/results.js";
import { groupBy, unique } from "../../common/collections.js";
import { FAMILY_TITLES } from "../../schemes/catalog/describe.js";
import { languageOf } from "../alike.js";
import { trafficOfUse, type Entry, type Run } from "../runs.js";
import { groupByWork } from "../tables/side-by-side.js";
import { extentOf, formatTick, formatTimeTick, LOG_SCALE, logAxis, PIXELS_PER_TICK, type LogAxis } from "./axes.js";
import { DEFAULT_WIDTH, DOT, draw, INK, isPlottable, type PlotOptions } from "./common.js";
import { around, placeLabels, type Box, type PlacedLabel, type Point } from "./labels.js";
import { legend, MOST_NAMED_RUNS, shapeAt, shortLabel, type LegendItem } from "./legend.js";

export const SIZE_PLOT_TITLE = "Measured bytes against time for one use, on log axes (lower left is cheaper)";

const MARGIN = { left: 68, right: 24, bottom: 42 };
const MARK_RADIUS = 5;
const FRAME_HEIGHT = 400;
const MOST_SIZE_TICKS = 12;

const NO_ESTIMATE_MARK = "?";
const USUAL_LANGUAGE = "C";

/** A mark's fill shows its target's strength, and the legend says how. */
const FILLS = {
  strong: { fillOpacity: 1, text: "solid: strong" },
  unreviewed: { fillOpacity: 0.7, text: "dark grey: unreviewed" },
  weak: { fillOpacity: 0.4, text: "grey: weak" },
  broken: { fillOpacity: 0, text: "hollow: broken" },
  unknown: { fillOpacity: 0, text: `hollow with ${NO_ESTIMATE_MARK}: no estimate` },
};

interface Mark {
  label: string;
  /** The mark's shape stands for this: its run if there are a few, and otherwise its family. */
  kind: string;
  level: keyof typeof FILLS;
  bytes: number;
  /** The mean time and the ends of its interval are in milliseconds. */
  ms: number;
  low: number;
  high: number;
}

function levelOf({ target: { strength, facts } }: Entry): Mark["level"] {
  return facts.forgeable ? "broken" : (strength?.level ?? "unknown");
}

/** A label adds what its mark's fill cannot say. */
function caveatOf(entry: Entry): string {
  const level = levelOf(entry);
  const label = entry.target.strength?.label ?? (level === "unreviewed" ? level : undefined);
  if (label) return ` (${shortLabel(label)})`;
  return level === "unknown" ? ` ${NO_ESTIMATE_MARK}` : "";
}

/** An entry has no mark if it sends no messages or has no measurable time. */
function marksOf(runs: Run[]): Mark[] {
  const namesRuns = runs.length > 1 && runs.length <= MOST_NAMED_RUNS;
  return [...groupByWork(runs)].flatMap(([name, entries]) =>
    entries.flatMap((entry) => {
      const [timing, bytes] = [entry.use.get(ALL_ROLES), trafficOfUse(entry).bytes];
      if (!isPlottable(timing) || bytes === 0) return [];
      const language = languageOf(entry.target);
      const label =
        shortLabel(name) + caveatOf(entry) + (language === USUAL_LANGUAGE ? "" : `, in ${shortLabel(language)}`);
      const kind = namesRuns ? entry.run.name : FAMILY_TITLES[entry.target.family];
      return { label, kind, level: levelOf(entry), bytes, ms: timing.meanMs, ...extentOf(timing) };
    }),
  );
}

function legendItems(kinds: string[], marks: Mark[]): LegendItem[] {
  const fills = Object.entries(FILLS).filter(([level]) => marks.some((mark) => mark.level === level));
  return [
    ...kinds.map((text, index) => ({ text, symbol: shapeAt(index), fillOpacity: 1 })),
    ...fills.map(([, fill]) => ({ ...fill, symbol: "hexagon" as const })),
  ];
}

const fractionOf = ({ domain: [least, most] }: LogAxis, value: number): number =>
  Math.log(value / least) / Math.log(most / least);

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
  const omitted = runs.flatMap(({ entries }) => entries).length - marks.length;
  const kinds = unique(marks.map(({ kind }) => kind));
  const key = legend(legendItems(kinds, marks), width, MARGIN.left);
  const frame: Box = {
    left: MARGIN.left,
    right: width - MARGIN.right,
    top: key.marginTop,
    bottom: key.marginTop + FRAME_HEIGHT,
  };
  const [times, sizes] = [marks.flatMap(({ low, high }) => [low, high]), marks.map(({ bytes }) => bytes)];
  const x = logAxis(times, (frame.right - frame.left) / PIXELS_PER_TICK);
  const y = logAxis(sizes, MOST_SIZE_TICKS);
  const pixelOf = (ms: number, bytes: number): Point => ({
    x: frame.left + (frame.right - frame.left) * fractionOf(x, ms),
    y: frame.bottom - FRAME_HEIGHT * fractionOf(y, bytes),
  });

  const byTime = marks.toSorted((a, b) => b.ms - a.ms);
  const wanted = [...groupBy(byTime, ({ label }) => label)].map(([text, [slowest]]) => ({
    text,
    anchor: pixelOf(slowest.ms, slowest.bytes),
  }));
  const obstacles = marks.flatMap(({ ms, low, high, bytes }) => [
    around(pixelOf(ms, bytes), MARK_RADIUS, MARK_RADIUS),
    { ...around(pixelOf(low, bytes), 0, 0), right: pixelOf(high, bytes).x },
  ]);
  const labels = placeLabels(wanted, obstacles, frame);
  const remarks = [
    `In ${USUAL_LANGUAGE}, unless a label names another language`,
    omitted > 0 && `${omitted} not drawn, having no messages or no measurable time`,
    labels.length < wanted.length && `${wanted.length - labels.length} unlabelled for lack of room`,
  ].filter((remark) => remark !== false);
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
      label: "Time of one use, all roles (log scale)",
      labelOffset: MARGIN.bottom - 4,
    },
    y: {
      ...LOG_SCALE,
      ...y,
      tickFormat: (bytes: number) => formatTick(bytes, ["B", "kB", "MB", "GB"]),
      label: "Bytes on the network in one use (log scale)",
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
