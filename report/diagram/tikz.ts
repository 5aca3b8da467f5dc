import { unique } from "../../common/collections.js";
import { escapeLatex } from "../../common/sheet/latex-text.js";
import { FONT_SIZE, type Picture, type Shape } from "./layout.js";

const POINTS_PER_PIXEL = 0.72;
const ANCHORS = { start: "base west", middle: "base", end: "base east" };

const short = (value: number): number => Number(value.toFixed(2));
const at = (x: number, y: number): string => `(${short(x)},${short(y)})`;
const points = (pixels: number): string => `${short(pixels * POINTS_PER_PIXEL)}pt`;
const named = (colour: string): string => `flow${colour}`;

function renderShape(shape: Shape): string {
  switch (shape.kind) {
    case "box": {
      const { x, y, width, height, fill, stroke } = shape;
      const look = [fill && `fill=${named(fill)}`, stroke && `draw=${named(stroke)}`, "rounded corners=2.5pt"];
      return `\\path[${look.filter(Boolean).join(", ")}] ${at(x, y)} rectangle ${at(x + width, y + height)};`;
    }
    case "line": {
      const { x, y, toX, toY, weight, colour, isDashed } = shape;
      return `\\draw[${named(colour)}, line width=${points(weight)}${isDashed ? ", dashed" : ""}] ${at(x, y)} -- ${at(toX, toY)};`;
    }
    case "head":
      return `\\fill[${named(shape.colour)}] ${shape.points.map((point) => at(...point)).join(" -- ")} -- cycle;`;
    case "text": {
      const { x, y, text, colour, anchor, isBold } = shape;
      const words = isBold ? `\\textbf{${escapeLatex(text)}}` : escapeLatex(text);
      return `\\node[text=${named(colour)}, anchor=${ANCHORS[anchor]}] at ${at(x, y)} {${words}};`;
    }
  }
}

const coloursOf = (shape: Shape): (string | undefined)[] =>
  shape.kind === "box" ? [shape.fill, shape.stroke] : [shape.colour];

/** Gives one tikzpicture to \input. It needs no TikZ library, and its colours stay inside it. */
export function toTikz({ shapes, width, height }: Picture): string {
  const colours = unique(shapes.flatMap(coloursOf)).filter((colour) => colour !== undefined);
  const font = `\\sffamily\\fontsize{${Math.round(FONT_SIZE * POINTS_PER_PIXEL)}}{10}\\selectfont`;
  return [
    "% Needs \\usepackage{tikz}.",
    `\\noindent\\begin{tikzpicture}[x=${points(1)}, y=-${points(1)}, inner sep=0pt, font=${font}]`,
    ...colours.map((colour) => `\\definecolor{${named(colour)}}{HTML}{${colour.toUpperCase()}}`),
    `\\path ${at(0, 0)} ${at(width, height)};`,
    ...shapes.map(renderShape),
    "\\end{tikzpicture}",
    "",
  ].join("\n");
}
