// How a report makes its blocks and columns. The renderers need none of this.
import { cellsOf, type Cell, type Column, type Prose, type Table, type Tone } from "./sheet.js";

export const heading = (text: string): Prose => ({ kind: "heading", text });
export const paragraph = (text: string, tone?: Tone): Prose => ({ kind: "paragraph", text, ...(tone && { tone }) });

export const words = (...titles: string[]): Column[] => titles.map((title) => ({ title }));
export const keys = (...titles: string[]): Column[] => titles.map((title) => ({ title, kind: "key" }));
export const figures = (...titles: string[]): Column[] => titles.map((title) => ({ title, numeric: true }));

export function table(title: string, columns: Column[], rows: Cell[][], notes: string[] = []): Table {
  return { kind: "table", title, columns, groups: [{ rows }], notes };
}

/** Drops the columns in which no row has anything to say. */
export function withoutEmptyColumns(table: Table): Table {
  const rows = table.groups.flatMap((group) => group.rows).map((row) => cellsOf(row, table.columns));
  const isUsed = table.columns.map((_, index) => rows.some((cells) => cells[index]?.text !== ""));
  const keep = <Item>(items: Item[]): Item[] => items.filter((_, index) => isUsed[index]);
  const groups = table.groups.map((group) => ({ ...group, rows: group.rows.map(keep) }));
  return { ...table, columns: keep(table.columns), groups };
}
