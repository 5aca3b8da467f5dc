import { onePageStyle } from "./one-page.js";
import { cellsOf, oneLine, type Block, type Column, type MarkedCell, type Sheet, type Table } from "./sheet.js";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** This serves HTML and XML alike, in text and in attributes. */
export function escapeMarkup(text: string): string {
  return oneLine(text).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

const STYLE = `
body { font: 15px/1.5 system-ui, sans-serif; color: #1b1b1b; background: #fff; max-width: 84rem; margin: 2rem auto; padding: 0 1rem }
p { max-width: 52rem; overflow-wrap: anywhere }
h2 { margin-top: 2.5rem; overflow-wrap: anywhere }
.scrolls { overflow-x: auto; margin: 1.5rem 0 0.5rem }
table { border-collapse: collapse; border-bottom: 2px solid; font-size: 14px; font-variant-numeric: tabular-nums }
caption, figcaption { text-align: left; font-weight: 600; padding-bottom: 0.4rem }
th, td { padding: 0.15rem 0.55rem; text-align: left; white-space: nowrap }
thead th { border-top: 2px solid; border-bottom: 1px solid; white-space: normal; vertical-align: bottom }
tbody th { padding-top: 0.6rem; font-style: italic }
tbody tr:hover { background: #f1f1f1 }
figure { margin: 1.5rem 0 }
figure svg { max-width: 100%; height: auto }
.numeric { text-align: right }
.wraps { white-space: normal; overflow-wrap: anywhere; min-width: 90px }
.bold { font-weight: 600 }
.good { color: #11632f }
.warning { color: #7a4d00 }
.bad { color: #a81818 }
.quiet, .note { color: #555 }
.note { font-size: 13px; margin: 0.2rem 0 }
@media print { .scrolls { overflow: visible } table { font-size: 8pt } figure { break-inside: avoid } }
`;

function classOf({ tone, bold }: Partial<MarkedCell>, column: Column | undefined): string {
  const names = [column?.numeric && "numeric", column?.wraps && "wraps", bold && "bold", tone]
    .filter(Boolean)
    .join(" ");
  return names ? ` class="${names}"` : "";
}

function renderTable({ title, columns, groups, notes = [] }: Table): string {
  const head = columns.map((column) => `<th scope="col"${classOf({}, column)}>${escapeMarkup(column.title)}</th>`);
  const renderCell = (cell: MarkedCell, index: number): string =>
    `<td${classOf(cell, columns[index])}>${escapeMarkup(cell.text)}</td>`;
  const bodies = groups.flatMap((group) => [
    "<tbody>",
    ...(group.title
      ? [`<tr><th scope="rowgroup" colspan="${columns.length}">${escapeMarkup(group.title)}</th></tr>`]
      : []),
    ...group.rows.map((row) => `<tr>${cellsOf(row, columns).map(renderCell).join("")}</tr>`),
    "</tbody>",
  ]);
  return [
    `<div class="scrolls" tabindex="0"><table><caption>${escapeMarkup(title)}</caption>`,
    `<thead><tr>${head.join("")}</tr></thead>`,
    ...bodies,
    "</table></div>",
    ...notes.map((note) => `<p class="note">${escapeMarkup(note)}</p>`),
  ].join("\n");
}

function renderBlock(block: Block): string {
  if (block.kind === "table") return renderTable(block);
  if (block.kind === "figure")
    return `<figure><figcaption>${escapeMarkup(block.title)}</figcaption>${block.svg}</figure>`;
  const tag = block.kind === "heading" ? "h2" : "p";
  return `<${tag}>${escapeMarkup(block.text)}</${tag}>`;
}

/** One page that needs nothing else. Its policy forbids scripts and every request. */
export function renderHtml(sheet: Sheet): string {
  const { title, blocks, isOnePage } = sheet;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeMarkup(title)}</title>
<style>${STYLE}${isOnePage ? onePageStyle(sheet) : ""}</style>
</head>
<body>
<main>
<h1>${escapeMarkup(title)}</h1>
${blocks.map(renderBlock).join("\n")}
</main>
</body>
</html>
`;
}
