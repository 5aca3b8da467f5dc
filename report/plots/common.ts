// What both plots share. They are drawn in one ink, with shapes and words, so that they read in greyscale.
import * as Plot from "@observablehq/plot";
import type { Timing } from "../../bench/results/schema.js";
import { oneLine } from "../../common/sheet/sheet.js";

export interface PlotOptions {
  width?: number | undefined;
  /** Where there is no global one, as in Node. */
  document?: Document | undefined;
}

export interface LegendItem {
  text: string;
  symbol: Plot.SymbolName;
  fillOpacity: number;
}

export const DEFAULT_WIDTH = 720;
export const FONT_SIZE = 11;
export const LINE_HEIGHT = 16;
export const INK = "currentColor";
export const DOT = { r: 3.5, stroke: INK, strokeWidth: 1.1, fill: INK };

/** With more runs than this, a plot no longer names each. */
export const MOST_NAMED_RUNS = 6;

const SHAPES: Plot.SymbolName[] = ["circle", "square", "triangle", "diamond", "star", "wye", "cross"];
const MOST_LABEL_CHARACTERS = 56;
const SYMBOL_ROOM = 12;
const LEGEND_GAP = 14;

export const shapeAt = (index: number): Plot.SymbolName => SHAPES[index % SHAPES.length] ?? "circle";

/** There is no layout engine in Node. This is ample for the usual sans-serif fonts. */
export const textWidth = (text: string): number => 0.58 * FONT_SIZE * text.length;

/** Cut in the middle, since names differ at their ends. */
export function shortLabel(text: string): string {
  const characters = [...oneLine(text)];
  if (characters.length <= MOST_LABEL_CHARACTERS) return characters.join("");
  const half = MOST_LABEL_CHARACTERS / 2;
  return [...characters.slice(0, half - 1), "…", ...characters.slice(-half)].join("");
}

export const isPlottable = (timing: Timing | undefined): timing is Timing =>
  timing !== undefined && !timing.belowResolution && timing.meanMs > 0;

/** The ends of the interval. One that reaches past ten times the mean is cut there, so as not to squeeze the axis. */
export function extentOf({ meanMs, interval }: Timing): [number, number] {
  return interval ? [Math.max(interval.lowMs, meanMs / 10), Math.min(interval.highMs, meanMs * 10)] : [meanMs, meanMs];
}

export interface LogAxis {
  domain: [number, number];
  ticks: number[];
}

/** Ticks at each power of ten, and also at 2 and 5 times it where there is room. */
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

/** Rows of a legend at the top left. Plot's own legends are HTML, and would be lost from an SVG file. */
export function legend(
  items: LegendItem[],
  width: number,
  marginLeft: number,
): { marks: Plot.Markish[]; marginTop: number } {
  let [x, line] = [LEGEND_GAP, 0];
  const placed = items.map((item) => {
    const text = shortLabel(item.text);
    const room = SYMBOL_ROOM + textWidth(text);
    if (x > LEGEND_GAP && x + room > width) [x, line] = [LEGEND_GAP, line + 1];
    const at = { dx: x - marginLeft, line };
    x += room + LEGEND_GAP;
    return { ...item, text, ...at };
  });
  const marginTop = (line + 2) * LINE_HEIGHT;
  const marks = placed.flatMap(({ text, symbol, fillOpacity, dx, line: own }) => {
    const at = { frameAnchor: "top-left" as const, dy: (own + 0.75) * LINE_HEIGHT - marginTop };
    return [
      Plot.dot([text], { ...DOT, ...at, x: null as never, y: null as never, dx, symbol, fillOpacity }),
      Plot.text([text], { ...at, dx: dx + SYMBOL_ROOM - 3, lineAnchor: "middle" }),
    ];
  });
  return { marks, marginTop };
}

/** Plot's style element is dropped, since a page's content security policy may forbid it. */
export function draw(options: Plot.PlotOptions): SVGSVGElement {
  const svg = Plot.plot(options) as SVGSVGElement;
  svg.querySelector("style")?.remove();
  svg.removeAttribute("class");
  // An element with no role may not have a label.
  for (const part of svg.querySelectorAll("[aria-label]")) part.removeAttribute("aria-label");
  svg.setAttribute("role", "img");
  svg.setAttribute("font-size", String(FONT_SIZE));
  svg.setAttribute("font-family", "Helvetica, Arial, sans-serif");
  return svg;
}
