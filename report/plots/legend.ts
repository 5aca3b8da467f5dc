// How a plot tells its runs apart.
import * as Plot from "@observablehq/plot";
import { oneLine } from "../../common/sheet/sheet.js";
import { DOT, INK, LINE_HEIGHT, textWidth } from "./common.js";

export interface LegendItem {
  text: string;
  symbol: Plot.SymbolName;
  fillOpacity: number;
  colour?: string;
}

/** With more runs than this, a plot no longer names each. */
export const MOST_NAMED_RUNS = 6;

const SHAPES: Plot.SymbolName[] = ["circle", "square", "triangle", "diamond", "star", "wye", "cross"];
const MOST_LABEL_CHARACTERS = 56;
const SYMBOL_ROOM = 12;
const LEGEND_GAP = 14;

export const shapeAt = (index: number): Plot.SymbolName => SHAPES[index % SHAPES.length] ?? "circle";

/** A long label is cut in the middle, since names differ at their ends. */
export function shortLabel(text: string): string {
  const characters = [...oneLine(text)];
  if (characters.length <= MOST_LABEL_CHARACTERS) return characters.join("");
  const half = MOST_LABEL_CHARACTERS / 2;
  return [...characters.slice(0, half - 1), "…", ...characters.slice(-half)].join("");
}

/** Draws a legend in rows at the top left. Plot's own legends are HTML, and would be lost from an SVG file. */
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
  const marks = placed.flatMap(({ text, symbol, fillOpacity, colour = INK, dx, line: own }) => {
    const at = { frameAnchor: "top-left" as const, dy: (own + 0.75) * LINE_HEIGHT - marginTop };
    return [
      Plot.dot([text], {
        ...DOT,
        ...at,
        x: null as never,
        y: null as never,
        dx,
        symbol,
        fillOpacity,
        fill: colour,
        stroke: colour,
      }),
      Plot.text([text], { ...at, dx: dx + SYMBOL_ROOM - 3, lineAnchor: "middle" }),
    ];
  });
  return { marks, marginTop };
}
