import { escapeMarkup } from "../../common/sheet/html.js";
import { FONT_SIZE, type Picture, type Shape } from "./layout.js";

type Attributes = Record<string, string | number | undefined>;

const paint = (colour: string | undefined): string => (colour ? `#${colour}` : "none");

function element(name: string, attributes: Attributes, content?: string): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}="${typeof value === "number" ? Number(value.toFixed(2)) : value}"`],
  );
  const opening = [name, ...pairs].join(" ");
  return content === undefined ? `<${opening}/>` : `<${opening}>${content}</${name}>`;
}

function renderShape(shape: Shape): string {
  switch (shape.kind) {
    case "box": {
      const { x, y, width, height, fill, stroke } = shape;
      const look = { rx: 4, fill: paint(fill), stroke: paint(stroke), "stroke-width": 0.6 };
      return element("rect", { x, y, width, height, ...look });
    }
    case "line": {
      const { x, y, toX, toY, weight, colour, isDashed } = shape;
      const pen = { stroke: paint(colour), "stroke-width": weight, "stroke-dasharray": isDashed ? "4 4" : undefined };
      return element("line", { x1: x, y1: y, x2: toX, y2: toY, ...pen });
    }
    case "head": {
      const points = shape.points.map((point) => point.map((value) => value.toFixed(1)).join()).join(" ");
      return element("polygon", { points, fill: paint(shape.colour) });
    }
    case "text": {
      const { x, y, text, colour, anchor, isBold } = shape;
      const look = { fill: paint(colour), "text-anchor": anchor, "font-weight": isBold ? "bold" : undefined };
      return element("text", { x, y, ...look }, escapeMarkup(text));
    }
  }
}

/** The file stands alone: it has no style sheet, script or font of its own. */
export function toSvg({ title, width, height, shapes }: Picture): string {
  const lines = [
    element("title", {}, escapeMarkup(title)),
    element("rect", { width, height, fill: "#fff" }),
    ...shapes.map(renderShape),
  ];
  const frame = { xmlns: "http://www.w3.org/2000/svg", role: "img", width, height, viewBox: `0 0 ${width} ${height}` };
  const font = { "font-family": "Helvetica, Arial, sans-serif", "font-size": FONT_SIZE };
  return `${element("svg", { ...frame, ...font }, `\n${lines.join("\n")}\n`)}\n`;
}
