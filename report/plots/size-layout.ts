// What the plot of bytes against time shows, and where, whichever format draws it.
import { ALL_ROLES } from "../../bench/results/results.js";
import { groupBy } from "../../common/collections.js";
import { FAMILY_TITLES } from "../../schemes/catalog/describe.js";
import { bestTradeOffs, languageOf } from "../alike.js";
import { instructionsOfUse, trafficOfUse, type Entry, type Run } from "../runs.js";
import { groupByWork } from "../tables/side-by-side.js";
import { extentOf, formatTick, formatTimeTick, logAxis, PIXELS_PER_TICK, type LogAxis } from "./axes.js";
import { isPlottable } from "./common.js";
import { around, placeLabels, type Box, type PlacedLabel, type Point } from "./labels.js";
import { MOST_NAMED_RUNS, shortLabel } from "./legend.js";

export const SIZE_PLOT_TITLE = "Measured bytes against time for one use, on log axes (lower left is cheaper)";
export const BYTES_AXIS = "Bytes on the network in one use (log scale)";

type Extent = Pick<Mark, "cost" | "low" | "high">;

export interface Cost {
  axis: string;
  /** This says what an entry with no mark lacks. */
  lack: string;
  tickFormat: (value: number) => string;
  of: (entry: Entry) => Extent | undefined;
}

/** The bytes are drawn against one of these. */
export const COSTS = {
  time: {
    axis: "Time of one use, all roles (log scale)",
    lack: "no measurable time",
    tickFormat: formatTimeTick,
    of({ use }) {
      const timing = use.get(ALL_ROLES);
      return isPlottable(timing) ? { cost: timing.meanMs, ...extentOf(timing) } : undefined;
    },
  },
  instructions: {
    axis: "Instructions in one use, all roles (log scale)",
    lack: "no count",
    tickFormat: (count) => formatTick(count, ["", "k", "M", "G"]),
    of(entry) {
      const cost = instructionsOfUse(entry);
      return cost ? { cost, low: cost, high: cost } : undefined;
    },
  },
} satisfies Record<string, Cost>;

const MARK_RADIUS = 5;
export const RING_RADIUS = 8;
const MOST_SIZE_TICKS = 12;

const NO_ESTIMATE_MARK = "?";
const USUAL_LANGUAGE = "C";

/** A mark's fill shows its target's strength, and the legend says how. */
export const FILLS = {
  strong: { fillOpacity: 1, text: "solid: strong" },
  unreviewed: { fillOpacity: 0.7, text: "paler: unreviewed" },
  weak: { fillOpacity: 0.4, text: "pale: weak" },
  broken: { fillOpacity: 0, text: "hollow: broken" },
  unknown: { fillOpacity: 0, text: `hollow with ${NO_ESTIMATE_MARK}: no estimate` },
};

export interface Mark {
  label: string;
  /** The mark's shape stands for this: its run if there are a few, and otherwise its family. */
  kind: string;
  level: keyof typeof FILLS;
  bytes: number;
  /** A time is a mean in milliseconds, with the ends of its interval. */
  cost: number;
  low: number;
  high: number;
  /** A ring marks a best trade-off. */
  isRinged: boolean;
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

/** An entry has no mark if it sends no messages or lacks the cost. */
export function marksOf(runs: Run[], cost: Cost = COSTS.time, hasRings = false): Mark[] {
  const namesRuns = runs.length > 1 && runs.length <= MOST_NAMED_RUNS;
  const costsOf = (entry: Entry): [number, number] => [cost.of(entry)?.cost ?? 0, trafficOfUse(entry).bytes];
  const drawn = runs.flatMap(({ entries }) => entries).filter((entry) => !costsOf(entry).includes(0));
  const best = hasRings ? bestTradeOffs(drawn, costsOf) : [];
  return [...groupByWork(runs)].flatMap(([name, entries]) =>
    entries.flatMap((entry) => {
      const [extent, bytes] = [cost.of(entry), trafficOfUse(entry).bytes];
      if (!extent || bytes === 0) return [];
      const language = languageOf(entry.target);
      const label =
        shortLabel(name) + caveatOf(entry) + (language === USUAL_LANGUAGE ? "" : `, in ${shortLabel(language)}`);
      const kind = namesRuns ? entry.run.name : FAMILY_TITLES[entry.target.family];
      return { label, kind, level: levelOf(entry), bytes, ...extent, isRinged: best.includes(entry) };
    }),
  );
}

export const fillsIn = (marks: Mark[]): (typeof FILLS)[Mark["level"]][] =>
  Object.entries(FILLS).flatMap(([level, fill]) => (marks.some((mark) => mark.level === level) ? fill : []));

const fractionOf = ({ domain: [least, most] }: LogAxis, value: number): number =>
  Math.log(value / least) / Math.log(most / least);

const radiusOf = ({ isRinged }: Pick<Mark, "isRinged">): number => (isRinged ? RING_RADIUS : MARK_RADIUS);

export interface SizeLayout {
  x: LogAxis;
  y: LogAxis;
  /** The costliest mark comes first. */
  byCost: Mark[];
  labels: PlacedLabel[];
  remarks: string[];
}

export function layOutSizes(runs: Run[], marks: Mark[], frame: Box, { lack }: Cost = COSTS.time): SizeLayout {
  const omitted = runs.flatMap(({ entries }) => entries).length - marks.length;
  const [costs, sizes] = [marks.flatMap(({ low, high }) => [low, high]), marks.map(({ bytes }) => bytes)];
  const x = logAxis(costs, (frame.right - frame.left) / PIXELS_PER_TICK);
  const y = logAxis(sizes, MOST_SIZE_TICKS);
  const pixelOf = (cost: number, bytes: number): Point => ({
    x: frame.left + (frame.right - frame.left) * fractionOf(x, cost),
    y: frame.bottom - (frame.bottom - frame.top) * fractionOf(y, bytes),
  });

  const byCost = marks.toSorted((a, b) => b.cost - a.cost);
  const wanted = [...groupBy(byCost, ({ label }) => label)].map(([text, [costliest]]) => ({
    text,
    anchor: pixelOf(costliest.cost, costliest.bytes),
    clearance: 1.5 * (radiusOf(costliest) - MARK_RADIUS),
  }));
  const obstacles = marks.flatMap(({ cost, low, high, bytes, isRinged }) => [
    around(pixelOf(cost, bytes), radiusOf({ isRinged }), radiusOf({ isRinged })),
    { ...around(pixelOf(low, bytes), 0, 0), right: pixelOf(high, bytes).x },
  ]);
  const labels = placeLabels(wanted, obstacles, frame);
  const remarks = [
    `In ${USUAL_LANGUAGE}, unless a label names another language`,
    omitted > 0 && `${omitted} not drawn, having no messages or ${lack}`,
    labels.length < wanted.length && `${wanted.length - labels.length} unlabelled for lack of room`,
  ].filter((remark) => remark !== false);
  return { x, y, byCost, labels, remarks };
}
