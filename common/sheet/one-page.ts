// Makes a sheet print on one A4 page. The page may run no script, so its size is estimated here, and amply.
import { cellsOf, type Block, type Sheet, type Table } from "./sheet.js";

/** These are CSS pixels inside margins of 12 mm. */
export const A4 = { width: 700, height: 1030 };

const TEXT = { character: 5.8, line: 15 };
const CELL = { character: 5.4, line: 13, padding: 8, rowPadding: 3 };
const TITLE = { character: 11, line: 26 };
const CAPTION_HEIGHT = 28;

/** Smaller print cannot be read, so a longer sheet runs on to a second page. */
const LEAST_ZOOM = 0.6;
const ZOOM_STEP = 0.02;

/** A column that wraps is at least this wide. */
const LEAST_WRAPPED_WIDTH = 90;

const linesOf = (text: string, characterWidth: number, width: number): number =>
  Math.ceil((text.length * characterWidth) / width);

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/** A table that is wider than the page has an infinite height. */
function tableHeight({ columns, groups, notes = [] }: Table, width: number): number {
  const rows = groups.flatMap((group) => group.rows).map((row) => cellsOf(row, columns).map(({ text }) => text));
  const widths = columns.map(({ title, wraps }, at) => {
    const unbroken = [...title.split(" "), ...rows.map((row) => row[at] ?? "")];
    return wraps ? LEAST_WRAPPED_WIDTH : CELL.character * Math.max(...unbroken.map(({ length }) => length));
  });
  const spare = width - total(widths) - columns.length * CELL.padding;
  if (spare < 0) return Infinity;
  const linesIn = (text: string, at: number): number =>
    linesOf(text, CELL.character, (widths[at] ?? 0) + (columns[at]?.wraps ? spare : 0));
  const lines = [columns.map(({ title }) => title), ...rows].map((row) => Math.max(1, ...row.map(linesIn)));
  const noteLines = notes.map((note) => linesOf(note, TEXT.character, width));
  return CAPTION_HEIGHT + CELL.line * total(lines) + CELL.rowPadding * lines.length + TEXT.line * total(noteLines);
}

function heightOf(block: Block, width: number): number {
  if (block.kind === "table") return tableHeight(block, width);
  if (block.kind === "figure") return CAPTION_HEIGHT + (block.height ?? 0);
  const spacing = block.kind === "heading" ? CAPTION_HEIGHT - TEXT.line : 4;
  return spacing + TEXT.line * linesOf(block.text, TEXT.character, width);
}

function zoomOf({ title, blocks }: Sheet): number {
  for (let zoom = 1; zoom > LEAST_ZOOM; zoom -= ZOOM_STEP) {
    const width = A4.width / zoom;
    const titleHeight = TITLE.line * linesOf(title, TITLE.character, width);
    if (titleHeight + total(blocks.map((block) => heightOf(block, width))) <= A4.height / zoom) return zoom;
  }
  return LEAST_ZOOM;
}

/** These rules follow those of any sheet, and have the sizes that the estimate assumes. */
export const onePageStyle = (sheet: Sheet): string => `
@page { size: A4; margin: 12mm }
body { font: 11px/${TEXT.line}px Helvetica, Arial, sans-serif; max-width: none }
main { max-width: ${Math.round(A4.width / zoomOf(sheet))}px; margin: auto }
h1 { font-size: 19px; line-height: ${TITLE.line}px; margin: 0; overflow-wrap: anywhere }
h2, caption, figcaption { font-size: 12px; font-weight: 600; margin: 0; padding: 10px 0 3px }
p, .note { font-size: 11px; max-width: none; margin: 4px 0 0 }
.note { margin: 0 }
.scrolls, figure { margin: 0 }
table { width: 100%; font-size: 10px; line-height: ${CELL.line}px; border-bottom-width: 1px }
th, td { padding: 1px ${CELL.padding / 2}px; vertical-align: top }
tbody tr + tr td { border-top: 1px solid #ddd }
figure svg { display: block }
@media print { body { margin: 0; padding: 0 } main { zoom: ${zoomOf(sheet).toFixed(2)} } }
`;
