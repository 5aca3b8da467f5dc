// Fits a table's columns into the width of a terminal or a page: first by wrapping, and then by splitting the table into panels.
import stringWidth from "fast-string-width";
import type { Column, MarkedCell } from "./sheet.js";

export const GAP = "  ";

/** Widths are in characters, or on a page in digits. */
export interface Ruler {
  widthOf: (text: string) => number;
  /** To spare a panel, text wraps down to this width. */
  narrowestText: number;
  /** To spare a panel, a longer word is broken. */
  longestWord: number;
}

const TERMINAL: Ruler = { widthOf: (text) => stringWidth(text), narrowestText: 20, longestWord: 38 };

export interface PlacedColumn extends Column {
  /** Which of the table's columns it is. */
  index: number;
  width: number;
}

interface MeasuredColumn extends PlacedColumn {
  /** No cell wraps at `snug`, and at `natural` the title does not either. */
  snug: number;
  natural: number;
}

const spanOf = (panel: PlacedColumn[]): number =>
  panel.reduce((span, { width }) => span + width + GAP.length, -GAP.length);

function measure(column: Column, index: number, rows: MarkedCell[][], ruler: Ruler): MeasuredColumn {
  const { widthOf } = ruler;
  const widest = (texts: string[]): number => texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
  const texts = rows.map((cells) => cells[index]?.text ?? "");
  const snug = Math.max(widest(texts), widest(column.title.split(" ")));
  const longestWord = Math.min(widest(texts.flatMap((text) => text.split(" "))), ruler.longestWord);
  const width = column.numeric ? snug : Math.min(snug, Math.max(ruler.narrowestText, longestWord));
  return { ...column, index, width, snug, natural: Math.max(snug, widthOf(column.title)) };
}

/** Gives spare room first to the columns that lack least, and takes missing room from the widest column. */
function justify(columns: MeasuredColumn[], width: number): PlacedColumn[] {
  const panel = columns.map((column) => ({ ...column }));
  for (const goal of ["snug", "natural"] as const) {
    for (const column of panel.toSorted((a, b) => a[goal] - a.width - (b[goal] - b.width))) {
      column.width += Math.max(0, Math.min(column[goal] - column.width, width - spanOf(panel)));
    }
  }
  for (let excess = spanOf(panel) - width; excess > 0; excess--) {
    const column = panel.reduce((a, b) => (b.width > a.width ? b : a));
    column.width = Math.max(1, column.width - 1);
  }
  return panel;
}

/** Each panel has the key columns, and as many of the others as fit beside them. */
export function splitIntoPanels(
  columns: Column[],
  rows: MarkedCell[][],
  width: number,
  ruler = TERMINAL,
): PlacedColumn[][] {
  const measured = columns
    .map((column, index) => measure(column, index, rows, ruler))
    .filter(({ kind }) => kind !== "below");
  const keys = measured.filter(({ kind, index }) => kind === "key" || index === 0);
  const panels = [[...keys]];
  for (const column of measured.filter((own) => !keys.includes(own))) {
    const last = panels.at(-1) ?? [];
    if (last.length > keys.length && spanOf([...last, column]) > width) panels.push([...keys, column]);
    else last.push(column);
  }
  return panels.map((panel) =>
    justify(
      panel.sort((a, b) => a.index - b.index),
      width,
    ),
  );
}
