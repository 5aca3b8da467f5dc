// Both plots have logarithmic axes.
import type { Timing } from "../../bench/results/schema.js";

export const PIXELS_PER_TICK = 56;

/** An interval that reaches past ten times the mean is cut there, so as not to squeeze the axis. */
export function extentOf({ meanMs, interval }: Timing): { low: number; high: number } {
  if (!interval) return { low: meanMs, high: meanMs };
  return { low: Math.max(interval.lowMs, meanMs / 10), high: Math.min(interval.highMs, meanMs * 10) };
}

export interface LogAxis {
  domain: [number, number];
  ticks: number[];
}

export const LOG_SCALE = { type: "log", grid: true, labelAnchor: "center", labelArrow: "none" } as const;

const decadeOf = (value: number): number => Math.floor(Math.log10(value));

/** Every decade that has a value has a tick. Where there is room, so do the others, and 2 and 5 times each. */
export function logAxis(values: number[], mostTicks: number): LogAxis {
  const known = values.length > 0 ? values : [1];
  const smallest = known.reduce((a, b) => Math.min(a, b));
  const [least, most] = [smallest / 1.6, known.reduce((a, b) => Math.max(a, b)) * 1.6];
  const exponents = Array.from({ length: decadeOf(most) - decadeOf(least) + 1 }, (_, index) => decadeOf(least) + index);
  /** The axis reaches down to a tick in the smallest value's decade. */
  function axisAt(factors: number[]): LogAxis {
    const all = exponents.flatMap((exponent) => factors.map((factor) => Number(`${factor}e${exponent}`)));
    const lowest = Math.min(least, all.findLast((tick) => decadeOf(tick) === decadeOf(smallest)) ?? least);
    return { domain: [lowest, most], ticks: all.filter((tick) => tick >= lowest && tick <= most) };
  }
  const [fine, coarse] = [axisAt([1, 2, 5]), axisAt([1])];
  if (fine.ticks.length < 3) return axisAt([1, 1.5, 2, 3, 5, 7]);
  if (fine.ticks.length <= mostTicks || coarse.ticks.length < 2) return fine;
  const occupied = new Set(known.map(decadeOf));
  const hasRoom = coarse.ticks.length <= 1.5 * mostTicks;
  return { ...coarse, ticks: coarse.ticks.filter((tick) => hasRoom || occupied.has(decadeOf(tick))) };
}

export const decadesOf = ({ domain: [least, most] }: LogAxis): number => Math.log10(most / least);

/** `units` go up by thousands from 1. */
export function formatTick(value: number, units: string[]): string {
  const step = Math.max(0, Math.min(Math.floor(Math.log10(value) / 3 + 1e-9), units.length - 1));
  return `${Number((value / 1000 ** step).toPrecision(3))} ${units[step]}`;
}

export const formatTimeTick = (ms: number): string => formatTick(ms * 1e6, ["ns", "µs", "ms", "s"]);
export const formatBytesTick = (bytes: number): string => formatTick(bytes, ["B", "kB", "MB", "GB"]);
