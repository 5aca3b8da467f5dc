// Laid out here because cli-table3 takes time in the square of the rows, and does not run in a page.
import { cellsOf, oneLine, type Block, type MarkedCell, type Sheet, type Table, type Tone } from "../sheet.js";

export interface TerminalStyle {
  paint?: Record<Tone | "bold", (text: string) => string>;
  /** Where prose wraps. A table's rows never do. */
  width?: number;
}

const PROSE_WIDTH = 100;
const GAP = "  ";
const TWO_COLUMNS = /[\p{Script=Han}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;
const NO_COLUMN = /[\p{Mn}\p{Cf}]/gu;

function widthOf(text: string): number {
  if (/^[ -ÿ]*$/.test(text)) return text.length;
  return [...text.replace(NO_COLUMN, "").replace(TWO_COLUMNS, "  ")].length;
}

export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of oneLine(text).split(" ")) {
    if (line !== "" && line.length + 1 + word.length > width) {
      lines.push(line);
      line = word;
    } else {
      line = line === "" ? word : `${line} ${word}`;
    }
  }
  return [...lines, line];
}

function painted({ text, tone, bold }: MarkedCell, { paint }: TerminalStyle): string {
  if (!paint || text === "") return text;
  const toned = tone ? paint[tone](text) : text;
  return bold ? paint.bold(toned) : toned;
}

function renderTable({ title, columns, groups, notes = [] }: Table, style: TerminalStyle): string {
  const head = columns.map((column): MarkedCell => ({ text: oneLine(column.title), tone: "quiet" }));
  const bodies = groups.map(({ rows }) =>
    rows.map((row) => cellsOf(row, columns).map((cell) => ({ ...cell, text: oneLine(cell.text) }))),
  );
  const everyRow = [head, ...bodies.flat()];
  const widths = columns.map((_, index) =>
    everyRow.reduce((widest, cells) => Math.max(widest, widthOf(cells[index]?.text ?? "")), 0),
  );
  const align = (cell: MarkedCell, index: number): string => {
    const padding = " ".repeat((widths[index] ?? 0) - widthOf(cell.text));
    return columns[index]?.numeric ? padding + painted(cell, style) : painted(cell, style) + padding;
  };
  const line = (cells: MarkedCell[]): string => cells.map(align).join(GAP).trimEnd();
  const titleLines = (text = ""): string[] => (text ? [painted({ text: oneLine(text), bold: true }, style)] : []);
  return [
    ...titleLines(title),
    line(head),
    ...groups.flatMap((group, index) => [...titleLines(group.title), ...(bodies[index] ?? []).map(line)]),
    ...notes
      .flatMap((note) => wrap(note, style.width ?? PROSE_WIDTH))
      .map((text) => painted({ text, tone: "quiet" }, style)),
  ].join("\n");
}

function renderBlock(block: Block, style: TerminalStyle): string[] {
  if (block.kind === "figure") return [];
  if (block.kind === "table") return [renderTable(block, style)];
  if (block.kind === "heading") return [painted({ text: oneLine(block.text), bold: true }, style)];
  return [wrap(block.text, style.width ?? PROSE_WIDTH).join("\n")];
}

/** The sheet's title is left out: the command that was typed says as much. */
export function renderTerminal({ blocks }: Sheet, style: TerminalStyle = {}): string {
  return `${blocks.flatMap((block) => renderBlock(block, style)).join("\n\n")}\n`;
}
