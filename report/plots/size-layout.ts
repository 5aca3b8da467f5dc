// What the plot of bytes against time shows, and where, whichever format draws it.
import { ALL_ROLES } from "../../bench/results/results.js";
import { groupBy } from "../../common/collections.js";
import { FAMILY_TITLES } from "../../schemes/catalog/describe.js";
import { languageOf } from "../alike.js";
import { trafficOfUse, type Entry, type Run } from "../runs.js";
import { groupByWork } from "../tables/side-by-side.js";
import { extentOf, logAxis, PIXELS_PER_TICK, type LogAxis } from "./axes.js";
import { isPlottable } from "./common.js";
import { around, placeLabels, type Box, type PlacedLabel, type Point } from "./labels.js";
import { MOST_NAMED_RUNS, shortLabel } from "./legend.js";

export const SIZE_PLOT_TITLE = "Measured bytes against time for one use, on log axes (lower left is cheaper)";
export const SIZE_AXES = {
  x: "Time of one use, all roles (log scale)",
  y: "Bytes on the network in one use (log scale)",
};

const MARK_RADIUS = 5;
const MOST_SIZE_TICKS = 12;

const NO_ESTIMATE_MARK = "?";
const USUAL_LANGUAGE = "C";

/** A mark's fill shows its target's strength, and the legend says how. */
export const FILLS = {
  strong: { fillOpacity: 1, text: "solid: strong" },
  unreviewed: { fillOpacity: 0.7, text: "dark grey: unreviewed" },
  weak: { fillOpacity: 0.4, text: "grey: weak" },
  broken: { fillOpacity: 0, text: "hollow: broken" },
  unknown: { fillOpacity: 0, text: `hollow with ${NO_ESTIMATE_MARK}: no estimate` },
};

export interface Mark {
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
export function marksOf(runs: Run[]): Mark[] {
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

export const fillsIn = (marks: Mark[]): (typeof FILLS)[Mark["level"]][] =>
  Object.entries(FILLS).flatMap(([level, fill]) => (marks.some((mark) => mark.level === level) ? fill : []));

const fractionOf = ({ domain: [least, most] }: LogAxis, value: number): number =>
  Math.log(value / least) / Math.log(most / least);

export interface SizeLayout {
  x: LogAxis;
  y: LogAxis;
  /** The slowest mark comes first. */
  byTime: Mark[];
  labels: PlacedLabel[];
  remarks: string[];
}

export function layOutSizes(runs: Run[], marks: Mark[], frame: Box): SizeLayout {
  const omitted = runs.flatMap(({ entries }) => entries).length - marks.length;
  const [times, sizes] = [marks.flatMap(({ low, high }) => [low, high]), marks.map(({ bytes }) => bytes)];
  const x = logAxis(times, (frame.right - frame.left) / PIXELS_PER_TICK);
  const y = logAxis(sizes, MOST_SIZE_TICKS);
  const pixelOf = (ms: number, bytes: number): Point => ({
    x: frame.left + (frame.right - frame.left) * fractionOf(x, ms),
    y: frame.bottom - (frame.bottom - frame.top) * fractionOf(y, bytes),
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
  return { x, y, byTime, labels, remarks };
}
