// How a report makes its blocks and columns. The renderers need none of this.
import { cellsOf, type Cell, type Column, type Prose, type Table, type Tone } from "./sheet.js";

export const heading = (text: string): Prose => ({ kind: "heading", text });
export const paragraph = (text: string, tone?: Tone): Prose => ({ kind: "paragraph", text, ...(tone && { tone }) });

export const words = (...titles: string[]): Column[] => titles.map((title) => ({ title }));
export const keys = (...titles: string[]): Column[] => titles.map((title) => ({ title, kind: "key" }));
export const figures = (...titles: string[]): Column[] => titles.map((title) => ({ title, numeric: true }));
export const details = (columns: Column[]): Column[] => columns.map((column) => ({ ...column, isDetail: true }));

export function table(title: string, columns: Column[], rows: Cell[][], notes: string[] = []): Table {
  return { kind: "table", title, columns, groups: [{ rows }], notes };
}

/** Gives the table with only these of its columns, in this order. */
export function withColumns(table: Table, kept: Column[]): Table {
  const places = kept.map((column) => table.columns.indexOf(column));
  const keep = (row: Cell[]): Cell[] => places.map((place) => row[place] ?? "");
  return { ...table, columns: kept, groups: table.groups.map((group) => ({ ...group, rows: group.rows.map(keep) })) };
}

/** Drops the columns in which no row has anything to say. */
export function withoutEmptyColumns(table: Table): Table {
  const rows = table.groups.flatMap((group) => group.rows).map((row) => cellsOf(row, table.columns));
  return withColumns(
    table,
    table.columns.filter((_, index) => rows.some((cells) => cells[index]?.text !== "")),
  );
}

/** Makes a name that can be typed, or stand in a label: "card → reader" becomes "card-reader". */
export function slugOf(title: string): string {
  return (
    title
      .toLowerCase()
      .replaceAll("'", "")
      .match(/[a-z0-9]+/g) ?? []
  ).join("-");
}
