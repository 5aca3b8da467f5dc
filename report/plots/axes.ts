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

/** The axis has ticks at each power of ten, and also at 2 and 5 times it where there is room. */
export function logAxis(values: number[], mostTicks: number): LogAxis {
  const known = values.length > 0 ? values : [1];
  const least = known.reduce((a, b) => Math.min(a, b)) / 1.6;
  const most = known.reduce((a, b) => Math.max(a, b)) * 1.6;
  const [first, last] = [Math.floor(Math.log10(least)), Math.ceil(Math.log10(most))];
  const exponents = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const ticksAt = (factors: number[]): number[] =>
    exponents
      .flatMap((exponent) => factors.map((factor) => Number(`${factor}e${exponent}`)))
      .filter((tick) => tick >= least && tick <= most);
  const [fine, coarse] = [ticksAt([1, 2, 5]), ticksAt([1])];
  if (fine.length < 3) return { domain: [least, most], ticks: ticksAt([1, 1.5, 2, 3, 5, 7]) };
  const stride = Math.ceil(coarse.length / mostTicks);
  const ticks =
    fine.length <= mostTicks || coarse.length < 2 ? fine : coarse.filter((_, index) => index % stride === 0);
  return { domain: [least, most], ticks };
}

/** `units` go up by thousands from 1. */
export function formatTick(value: number, units: string[]): string {
  const step = Math.max(0, Math.min(Math.floor(Math.log10(value) / 3 + 1e-9), units.length - 1));
  return `${Number((value / 1000 ** step).toPrecision(3))} ${units[step]}`;
}

export const formatTimeTick = (ms: number): string => formatTick(ms * 1e6, ["ns", "µs", "ms", "s"]);
