// How a published figure and its counterpart are written.
import { BELOW_RESOLUTION } from "../../bench/results/format.js";
import { formatBytes, formatCount, formatMs } from "../../common/format.js";
import type { MarkedCell } from "../../common/sheet/sheet.js";
import type { ComparedRow } from "./comparison.js";
import type { OurFigure, Published, Unit } from "./types.js";

/** This converts each printed unit to ours. The lattice paper's KB is 1,000 bytes: it prints 5,632 as 5.6. */
const UNITS: Record<string, { unit: Unit; factor: number; symbol: string }> = {
  ms: { unit: "ms", factor: 1, symbol: " ms" },
  s: { unit: "ms", factor: 1000, symbol: " s" },
  bytes: { unit: "bytes", factor: 1, symbol: " B" },
  KB: { unit: "bytes", factor: 1000, symbol: " KB" },
  kB: { unit: "bytes", factor: 1000, symbol: " kB" },
  cycles: { unit: "cycles", factor: 1, symbol: " cycles" },
  attempts: { unit: "attempts", factor: 1, symbol: " attempts" },
  percent: { unit: "percent", factor: 1, symbol: "%" },
  "log2 operations": { unit: "bits", factor: 1, symbol: " bits" },
};

const BOUNDS: Record<string, string> = { upper: "< ", lower: "> " };

const FORMATS: Record<Unit, (value: number) => string> = {
  ms: formatMs,
  bytes: formatBytes,
  cycles: (value) => `${formatCount(value)} cycles`,
  attempts: (value) => `${value.toFixed(2)} attempts`,
  percent: (value) => `${value.toFixed(1)}%`,
  bits: (value) => `${value} bits`,
};

function unitOf({ unit }: Published): (typeof UNITS)[string] {
  const found = UNITS[unit];
  if (!found) throw new Error(`a published figure has the unknown unit "${unit}"`);
  return found;
}

export function inOurUnits(published: Published): { value: number; unit: Unit } {
  const { unit, factor } = unitOf(published);
  return { value: published.value * factor, unit };
}

export function publishedCell(published: Published): string {
  const digits = published.value.toLocaleString("en", { maximumFractionDigits: 3 });
  return `${BOUNDS[published.bound ?? ""] ?? ""}${digits}${unitOf(published).symbol}`;
}

export function figureCell({ value, unit, belowResolution }: OurFigure): MarkedCell {
  return belowResolution ? { text: BELOW_RESOLUTION, tone: "quiet" } : { text: FORMATS[unit](value), bold: true };
}

/** The spread is the wider half of the interval, as a share of the figure. */
export function spreadCell({ value, interval, belowResolution }: OurFigure): string {
  if (!interval || belowResolution || value === 0) return "";
  return `±${Math.ceil((100 * Math.max(interval.high - value, value - interval.low)) / value)}%`;
}

/** A quotient of logarithms or of shares would mislead, and so would one of a bound. */
export function ratioCell({ published, ours }: ComparedRow): string {
  const { value, unit } = inOurUnits(published);
  const isComparable = ours?.unit === unit && unit !== "bits" && unit !== "percent" && !published.bound;
  if (!isComparable || ours.belowResolution || ours.value === 0) return "";
  return (value / ours.value).toLocaleString("en", { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
}
