import { escapeMarkup } from "../../common/sheet/html.js";
import { oneLine, type Figure } from "../../common/sheet/sheet.js";
import { wrap } from "../../common/wrap.js";

const ELEMENT_NODE = 1;
const PADDING = 12;
const TITLE = { size: 13, height: 26 };
const CAPTION = { size: 10, lineHeight: 13, characterWidth: 5.7 };

/** Valid as XML and inside HTML, which outerHTML is not. */
export function markupOf(node: Node): string {
  if (node.nodeType !== ELEMENT_NODE) return escapeMarkup(node.textContent ?? "");
  const { localName, attributes, childNodes } = node as Element;
  const written = [...attributes].map(({ name, value }) => ` ${name}="${escapeMarkup(value)}"`).sort();
  return `<${localName}${written.join("")}>${[...childNodes].map(markupOf).join("")}</${localName}>`;
}

export interface SizedFigure extends Figure {
  width: number;
  height: number;
}

/** Plots one under another, black on white. `caption` is printed under them, and `description` is only stored. */
export function svgFile(figures: SizedFigure[], caption: string[], description: string[]): string {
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
  for (const line of caption.flatMap((text) => [
    ...wrap(oneLine(text), (width - 2 * PADDING) / CAPTION.characterWidth),
    "",
  ])) {
    y += line === "" ? CAPTION.lineHeight / 2 : CAPTION.lineHeight;
    if (line !== "")
      parts.push(`<text x="${PADDING}" y="${y}" font-size="${CAPTION.size}">${escapeMarkup(line)}</text>`);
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
