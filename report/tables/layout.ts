// How the tables of results are put together from their cells.
import type { Quantity } from "../../bench/results/results.js";
import { figures, keys, withoutEmptyColumns, words } from "../../common/sheet/blocks.js";
import type { Cell, Column, RowGroup, Table } from "../../common/sheet/sheet.js";
import { FAMILY_TITLES } from "../../schemes/catalog/describe.js";
import type { Family } from "../../schemes/shared/definition.js";
import type { Entry } from "../runs.js";
import { bytesCell, countCell, strengthCell, type Amount } from "./cells.js";
import { labelOf, standInNotes } from "./notes.js";

export type Note = string | false;

/** Makes a table without the columns that no row fills. A note that does not apply is given as false. */
export function compactTable(title: string, columns: Column[], groups: RowGroup[], notes: Note[] = []): Table {
  return withoutEmptyColumns({ kind: "table", title, columns, groups, notes: notes.filter((note) => note !== false) });
}

/** Gives the columns that a table has for measured quantities, and makes a row's cells for them. */
export function quantitiesIn<Key extends string>(
  table: Quantity["tables"][number],
  quantities: Record<Key, Quantity>,
): { columns: Column[]; cells: (valueOf: (key: Key) => Amount) => Cell[] } {
  const shown = (Object.keys(quantities) as Key[]).filter((key) => quantities[key].tables.includes(table));
  return {
    columns: figures(...shown.map((key) => quantities[key].title)),
    cells: (valueOf) => shown.map((key) => (quantities[key].unit === "B" ? bytesCell : countCell)(valueOf(key))),
  };
}

/** Gives a titled group of rows for each family that has any, in the order of the families. */
export function groupByFamily<Item>(
  items: Item[],
  familyOf: (item: Item) => Family,
  rowOf: (item: Item) => Cell[],
): RowGroup[] {
  return Object.entries(FAMILY_TITLES)
    .map(([family, title]) => ({ title, rows: items.filter((item) => familyOf(item) === family).map(rowOf) }))
    .filter(({ rows }) => rows.length > 0);
}

export interface Layout {
  title: string;
  columns: Column[];
  rowsOf: (entry: Entry) => Cell[][];
  notes?: Note[];
}

/** Every table opens with the target, its run if there are several, and its strength. */
export function entryTable(entries: Entry[], { title, columns, rowsOf, notes = [] }: Layout): Table {
  const hasSeveralRuns = entries.some(({ run }) => run !== entries[0]?.run);
  const rows = entries.flatMap((entry) => {
    const opening = [labelOf(entry), hasSeveralRuns ? entry.run.name : "", strengthCell(entry.target)];
    return rowsOf(entry).map((row, index) => [...(index === 0 ? opening : ["", "", ""]), ...row]);
  });
  const allColumns = [...keys("Target", "Run"), ...words("Strength"), ...columns];
  return compactTable(title, allColumns, [{ rows }], [...notes, ...standInNotes(entries)]);
}
