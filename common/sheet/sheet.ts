// What every report is made of. All of its text is plain text: each renderer escapes it for its own format.

export type Tone = "good" | "warning" | "bad" | "quiet";

export interface MarkedCell {
  text: string;
  /** CSV holds this in place of the text, and adds its `unit` to the column's title. */
  value?: number | undefined;
  unit?: string;
  /** Colour only repeats what the text says. */
  tone?: Tone | undefined;
  bold?: boolean | undefined;
}

export type Cell = string | MarkedCell;

export interface Column {
  title: string;
  /** Figures are aligned to the right. */
  numeric?: boolean;
  /**
   * What a narrow terminal may do with the column. A "key" names the row, so each part of a split table repeats it, as
   * it does the first column. "below" always goes on lines of its own under the row.
   */
  kind?: "key" | "below";
  /** In HTML, the cells of this column may take several lines. */
  wraps?: boolean;
  /** A report for print has this column only if it is asked for. */
  isDetail?: boolean;
}

export interface RowGroup {
  title?: string | undefined;
  /** A short row is filled up with empty cells. */
  rows: Cell[][];
}

export interface Table {
  kind: "table";
  title: string;
  /** LaTeX makes the table's label from this name, or else from its title. */
  name?: string;
  columns: Column[];
  groups: RowGroup[];
  /** A terminal leaves out the columns' titles, so that a script can take each line as a row. */
  isBare?: boolean;
  /** Sentences that stand under the table. */
  notes?: string[];
}

/** Only HTML shows a figure. `svg` is markup, and is inserted as it is. */
export interface Figure {
  kind: "figure";
  title: string;
  svg: string;
  /** The height is in pixels. A sheet of one page needs it. */
  height?: number;
}

export interface Prose {
  kind: "heading" | "paragraph";
  text: string;
  tone?: Tone | undefined;
  /** LaTeX keeps such a paragraph in a macro, for a paper's author to place. */
  aside?: "Method" | "Warnings";
}

export type Block = Table | Figure | Prose;

export interface Sheet {
  title: string;
  blocks: Block[];
  /** As HTML, such a sheet is scaled to print on one A4 page. */
  isOnePage?: boolean;
}

export const SHEET_FORMATS = ["terminal", "markdown", "csv", "excel", "latex", "html"] as const;
export type SheetFormat = (typeof SHEET_FORMATS)[number];

/** One cell for each column, all in the long form. */
export function cellsOf(row: Cell[], columns: Column[]): MarkedCell[] {
  return columns.map((_, index) => {
    const cell = row[index] ?? "";
    return typeof cell === "string" ? { text: cell } : cell;
  });
}

/** Controls, marks that reorder text, and what XML forbids. */
const UNSHOWABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Spells out what would break a line, command a terminal or make a file invalid. */
export function oneLine(text: string): string {
  return text.replace(UNSHOWABLE, (character) => {
    const digits = character.charCodeAt(0).toString(16);
    return digits.length <= 2 ? `\\x${digits.padStart(2, "0")}` : `\\u${digits}`;
  });
}
