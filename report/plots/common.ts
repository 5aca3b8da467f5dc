// What both plots share. They are drawn in one ink, with shapes and words, so that they read in greyscale.
import * as Plot from "@observablehq/plot";
import type { Timing } from "../../bench/results/schema.js";

export interface PlotOptions {
  width?: number | undefined;
  /** Node has no global document, and gives one here. */
  document?: Document | undefined;
}

export const DEFAULT_WIDTH = 720;
export const FONT_SIZE = 11;
export const LINE_HEIGHT = 16;
export const INK = "currentColor";
export const DOT = { r: 3.5, stroke: INK, strokeWidth: 1.1, fill: INK };

/** There is no layout engine in Node. This is ample for the usual sans-serif fonts. */
export const textWidth = (text: string): number => 0.58 * FONT_SIZE * text.length;

export const isPlottable = (timing: Timing | undefined): timing is Timing =>
  timing !== undefined && !timing.belowResolution && timing.meanMs > 0;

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
