import { csvFormatRows } from "d3-dsv";
import { cellsOf, oneLine, type Sheet, type Table } from "./sheet.js";

export type CsvField = string | number | boolean | null | undefined;

/** A spreadsheet computes a field that starts like a formula, unless an apostrophe comes first. */
function asField(field: CsvField): string {
  if (typeof field !== "string") return String(field ?? "");
  const text = oneLine(field);
  return /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
}

export function formatCsv(rows: CsvField[][]): string {
  return `${csvFormatRows(rows.map((row) => row.map(asField)))}\n`;
}

/** Excel reads a CSV in the system's old code page, unless a byte order mark says that it is UTF-8. */
export const forExcel = (csv: string): string => `\ufeff${csv}`;

/** Columns of one table that share a title are numbered, so that neither is lost. */
function columnNames({ columns, groups }: Table): string[] {
  const rows = groups.flatMap((group) => group.rows).map((row) => cellsOf(row, columns));
  const names = columns.map(({ title }, index) => {
    const unit = rows.find((cells) => cells[index]?.unit)?.[index]?.unit;
    return unit ? `${title} (${unit})` : title;
  });
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier > 0 ? `${name} ${earlier + 1}` : name;
  });
}

function tableRows(table: Table, names: string[]): CsvField[][] {
  const own = columnNames(table);
  const places = names.map((name) => own.indexOf(name));
  return table.groups.flatMap(({ title, rows }) =>
    rows.map((row) => {
      const cells = cellsOf(row, table.columns);
      return [table.title, title, ...places.map((place) => cells[place]?.value ?? cells[place]?.text)];
    }),
  );
}

/** One rectangle with every table's columns. Notes and prose go in a last column, on the first row of their table. */
export function renderCsv({ blocks }: Sheet): string {
  const tables = blocks.filter((block) => block.kind === "table");
  const names = [...new Set(tables.flatMap(columnNames))];
  const sections: { rows: CsvField[][]; notes: string[] }[] = [];
  let opening: string[] = [];
  for (const block of blocks) {
    if (block.kind === "heading") opening.push(`${block.text}.`);
    const notesOfLastTable = opening.length === 0 ? sections.at(-1)?.notes : undefined;
    if (block.kind === "paragraph") (notesOfLastTable ?? opening).push(block.text);
    if (block.kind !== "table") continue;
    sections.push({ rows: tableRows(block, names), notes: [...opening, ...(block.notes ?? [])] });
    opening = [];
  }
  sections.at(-1)?.notes.push(...opening);
  const body = sections.flatMap(({ rows, notes }) =>
    rows.map((row, index) => [...row, index === 0 ? notes.join(" ") : ""]),
  );
  return formatCsv([["Table", "Group", ...names, "Notes"], ...body]);
}
