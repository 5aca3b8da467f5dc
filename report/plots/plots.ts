// The same plots for the page and for files.
import { escapeMarkup } from "../../common/sheet/html.js";
import { oneLine, type Figure } from "../../common/sheet/sheet.js";
import { wrap } from "../../common/wrap.js";
import type { PlotName } from "../choices.js";
import type { Run } from "../runs.js";
import { methodParagraphs } from "../tables/results.js";
import { describeUses } from "../tables/side-by-side.js";
import { SIZE_PLOT_TITLE } from "./size-layout.js";
import { drawSizePlot } from "./size.js";
import { TIME_PLOT_TITLE } from "./time-layout.js";
import { drawTimePlot } from "./time.js";

const PLOTS = {
  time: { title: TIME_PLOT_TITLE, draw: drawTimePlot },
  size: { title: SIZE_PLOT_TITLE, draw: drawSizePlot },
};

const MOST_PRINTED_METHODS = 3;
const ELEMENT_NODE = 1;
const PADDING = 12;
const TITLE = { size: 13, height: 26 };
const CAPTION = { size: 10, lineHeight: 13, characterWidth: 5.7 };

/** This markup is valid as XML and inside HTML, which outerHTML is not. */
function markupOf(node: Node): string {
  if (node.nodeType !== ELEMENT_NODE) return escapeMarkup(node.textContent ?? "");
  const { localName, attributes, childNodes } = node as Element;
  const written = [...attributes].map(({ name, value }) => ` ${name}="${escapeMarkup(value)}"`).sort();
  return `<${localName}${written.join("")}>${[...childNodes].map(markupOf).join("")}</${localName}>`;
}

interface SizedFigure extends Figure {
  width: number;
  height: number;
}

async function findDocument(): Promise<Document> {
  if (typeof document !== "undefined") return document;
  // This entry is one file, and asks for no native module.
  const { parseHTML } = await import("linkedom/worker");
  return parseHTML("<html></html>").document;
}

export async function drawFigure(title: string, drawIn: (document: Document) => SVGSVGElement): Promise<SizedFigure> {
  const svg = drawIn(await findDocument());
  const [width, height] = [Number(svg.getAttribute("width")), Number(svg.getAttribute("height"))];
  return { kind: "figure", title, svg: markupOf(svg), width, height };
}

export function drawFigures(runs: Run[], names: readonly PlotName[]): Promise<SizedFigure[]> {
  const plots = names.map((name) => PLOTS[name]);
  return Promise.all(plots.map(({ title, draw }) => drawFigure(title, (document) => draw(runs, { document }))));
}

/** Puts plots one under another, black on white. `caption` is printed under them, and `description` is only stored. */
function svgFile(figures: SizedFigure[], caption: string[], description: string[]): string {
  const width = Math.max(...figures.map((figure) => figure.width));
  const parts: string[] = [];
  let y = PADDING;
  for (const { title, svg, height } of figures) {
    if (caption.length > 0) {
      parts.push(
        `<text x="${PADDING}" y="${y + TITLE.size}" font-size="${TITLE.size}" font-weight="bold">${escapeMarkup(title)}</text>`,
      );
      y += TITLE.height;
    }
    parts.push(`<g transform="translate(0,${y})">${svg}</g>`);
    y += height + PADDING;
  }
  for (const text of caption) {
    for (const line of wrap(oneLine(text), (width - 2 * PADDING) / CAPTION.characterWidth)) {
      y += CAPTION.lineHeight;
      parts.push(`<text x="${PADDING}" y="${y}" font-size="${CAPTION.size}">${escapeMarkup(line)}</text>`);
    }
    y += CAPTION.lineHeight / 2;
  }
  const height = Math.ceil(y);
  return `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" color="#000" font-family="Helvetica, Arial, sans-serif">
<title>${escapeMarkup(figures.map(({ title }) => title).join(". "))}</title>
<desc>${description.map(escapeMarkup).join("\n")}</desc>
<rect width="100%" height="100%" fill="#fff"/>
${parts.join("\n")}
</svg>
`;
}

export async function plotsFile(runs: Run[], names: readonly PlotName[], withCaption: boolean): Promise<string> {
  const methods = methodParagraphs(runs);
  const uses = describeUses(runs);
  const abridged = [
    `Each mark is of one of ${runs.length} runs, and none are pooled. This file's description gives each run's method.`,
    ...methods.slice(0, 1),
  ];
  const caption = methods.length > MOST_PRINTED_METHODS ? abridged : methods;
  return svgFile(await drawFigures(runs, names), withCaption ? [uses, ...caption] : [], [uses, ...methods]);
}
