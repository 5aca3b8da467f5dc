import widthOf from "fast-string-width";
import { GAP, splitIntoPanels, type PlacedColumn } from "./panels.js";
import { cellsOf, oneLine, type MarkedCell, type Sheet, type Table, type Tone } from "./sheet.js";
import { wrapColumns } from "./wrap-columns.js";

export interface TerminalStyle {
  paint?: Record<Tone | "bold", (text: string) => string>;
  /** The terminal's columns, which tables and prose stay within. The default is 80. */
  width?: number;
}

const INDENT = "    ";

function painted({ text, tone, bold }: MarkedCell, { paint }: TerminalStyle): string {
  if (!paint || text === "") return text;
  const toned = tone ? paint[tone](text) : text;
  return bold ? paint.bold(toned) : toned;
}

function proseLines({ text, ...marks }: MarkedCell, style: TerminalStyle & { width: number }): string[] {
  if (text === "") return [];
  return wrapColumns(oneLine(text), style.width).map((line) => painted({ ...marks, text: line }, style));
}

/** A row takes as many lines as its most wrapped cell. */
function rowLines(cells: MarkedCell[], panel: PlacedColumn[], style: TerminalStyle): string[] {
  const wrapped = panel.map(({ index, width }) => wrapColumns(cells[index]?.text ?? "", width, true));
  const lineAt = (line: number): string[] =>
    panel.map(({ index, width, numeric }, at) => {
      const text = wrapped[at]?.[line] ?? "";
      const [shown, padding] = [
        painted({ ...cells[index], text }, style),
        " ".repeat(Math.max(0, width - widthOf(text))),
      ];
      return numeric ? padding + shown : shown + padding;
    });
  return Array.from({ length: Math.max(...wrapped.map(({ length }) => length)) }, (_, line) =>
    lineAt(line).join(GAP).trimEnd(),
  );
}

function renderTable(
  { title, columns, groups, notes = [], isBare }: Table,
  style: TerminalStyle & { width: number },
): string {
  const head = columns.map((column): MarkedCell => ({ text: oneLine(column.title), tone: "quiet" }));
  const bodies = groups.map(({ rows }) =>
    rows.map((row) => cellsOf(row, columns).map((cell) => ({ ...cell, text: oneLine(cell.text) }))),
  );
  const panels = splitIntoPanels(columns, bodies.flat(), style.width);
  const linesBelow = (cells: MarkedCell[]): string[] =>
    cells
      .filter(({ text }, index) => text !== "" && columns[index]?.kind === "below")
      .flatMap(({ text }) => wrapColumns(text, style.width - INDENT.length, true))
      .map((text) => INDENT + painted({ text, tone: "quiet" }, style));
  const panelLines = (panel: PlacedColumn[], at: number): string[] => [
    ...(at > 0 ? [""] : []),
    ...(isBare ? [] : rowLines(head, panel, style)),
    ...groups.flatMap((group, index) => [
      ...proseLines({ text: group.title ?? "", bold: true }, style),
      ...(bodies[index] ?? []).flatMap((cells) => [
        ...rowLines(cells, panel, style).filter(Boolean),
        ...(at === 0 ? linesBelow(cells) : []),
      ]),
    ]),
  ];
  return [
    ...proseLines({ text: title, bold: true }, style),
    ...panels.flatMap(panelLines),
    ...notes.flatMap((text) => proseLines({ text, tone: "quiet" }, style)),
  ].join("\n");
}

/** The sheet's title is left out: the command that was typed says as much. */
export function renderTerminal({ blocks }: Sheet, { width = 80, ...rest }: TerminalStyle = {}): string {
  const style = { ...rest, width };
  const rendered = blocks.flatMap((block) => {
    if (block.kind === "figure") return [];
    if (block.kind === "table") return renderTable(block, style);
    return proseLines({ ...block, bold: block.kind === "heading" }, style).join("\n");
  });
  return `${rendered.join("\n\n")}\n`;
}
