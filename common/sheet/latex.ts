// Tables in booktabs, at 8 pt. One that is too wide wraps its text, and is then split into panels, as in a terminal.
import { sum } from "simple-statistics";
import { slugOf } from "./blocks.js";
import { FONT, labeller, latexFile, pointsOf, type PrintStyle } from "./latex-file.js";
import { escapeLatex, printedWidthOf } from "./latex-text.js";
import { GAP, splitIntoPanels, type PlacedColumn, type Ruler } from "./panels.js";
import { cellsOf, type Block, type MarkedCell, type Sheet, type Table } from "./sheet.js";

/** A float cannot break across pages, so a longer table is continued in another. These lines fill 175 mm. */
const LINES_ON_A_PAGE = 46;
/** A panel's rules and titles take about this many lines. */
const LINES_OF_A_HEAD = 4;
const DIGIT_POINTS = 4.25;
const BOLD = 1.16;

/** Quarters add up without rounding errors. */
const RULER: Ruler = { widthOf: (text) => Math.ceil(4 * printedWidthOf(text)) / 4, narrowestText: 10, longestWord: 24 };

const widthOf = ({ text, bold }: MarkedCell): number => printedWidthOf(text) * (bold ? BOLD : 1);
const linesOf = (cell: MarkedCell, width: number): number =>
  Math.ceil(widthOf(cell) / width) + (widthOf(cell) > width ? 0.5 : 0);

/** TeX would let a word that is too long for its box stick out, so such a word may break anywhere. */
function breakable(text: string, width: number): string {
  const spelt = (word: string): string =>
    printedWidthOf(word) <= width
      ? escapeLatex(word)
      : [...word.normalize()].map((own) => `${escapeLatex(own)}\\penalty${/[/+:=-]/.test(own) ? 0 : 500}{}`).join("");
  return text.split(" ").map(spelt).join(" ");
}

/** A box is used in place of a p column, which would need the package array to be ragged. */
function renderCell(
  cell: MarkedCell,
  { width, numeric }: Pick<PlacedColumn, "width" | "numeric">,
  baseline = "t",
): string {
  const styled = (text: string): string => (cell.bold && text !== "" ? `\\textbf{${text}}` : text);
  if (printedWidthOf(cell.text) <= width) return styled(escapeLatex(cell.text));
  const text = `\\ragged${numeric ? "left" : "right"}\\strut ${styled(breakable(cell.text, width))}\\strut`;
  return `\\parbox[${baseline}]{${(width * DIGIT_POINTS).toFixed(1)}pt}{${text}}`;
}

/** A row of the table, with the title of the group that it opens and the texts that go below it. */
interface Row {
  opens: { title: string | undefined } | undefined;
  cells: MarkedCell[];
  below: string[];
}

function rowsOf({ columns, groups }: Table): Row[] {
  return groups.flatMap(({ title, rows }) =>
    rows.map((row, place) => {
      const cells = cellsOf(row, columns);
      const below = cells
        .filter(({ text }, at) => text !== "" && columns[at]?.kind === "below")
        .map(({ text }) => text);
      return { opens: place === 0 ? { title } : undefined, cells, below };
    }),
  );
}

const cellAt = ({ cells }: Row, { index }: PlacedColumn): MarkedCell => cells[index] ?? { text: "" };

function renderPanel(panel: PlacedColumn[], rows: Row[], width: number, isLast: boolean): string {
  const across = (text: string): string =>
    `\\multicolumn{${panel.length}}{@{}l@{}}{\\itshape ${renderCell({ text }, { width: width - GAP.length })}} \\\\`;
  const lines = rows.flatMap((row, place) => [
    ...(row.opens && place > 0 ? ["\\addlinespace"] : []),
    ...(row.opens?.title ? [across(row.opens.title)] : []),
    `${panel.map((column) => renderCell(cellAt(row, column), column)).join(" & ")} \\\\`,
    ...(isLast ? row.below.map(across) : []),
  ]);
  return [
    // Only a line that is narrower than planned, or a wider font, makes this shrink anything.
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `\\begin{tabular}{@{}${panel.map(({ numeric }) => (numeric ? "r" : "l")).join("")}@{}}`,
    "\\toprule",
    `${panel.map((column) => renderCell({ text: column.title }, column, "b")).join(" & ")} \\\\`,
    "\\midrule",
    ...lines,
    "\\bottomrule",
    "\\end{tabular}}\\par\\smallskip",
  ].join("\n");
}

/** Gives the rows of each float, and the lines that are left in the last. */
function paginate(rows: Row[], panels: PlacedColumn[][], width: number): { pages: Row[][]; left: number } {
  const pages: Row[][] = [];
  let left = 0;
  for (const row of rows) {
    const inPanel = (panel: PlacedColumn[]): number =>
      Math.max(1, ...panel.map((column) => linesOf(cellAt(row, column), column.width))) + (row.opens ? 1.5 : 0);
    const lines = sum(panels.map(inPanel)) + sum(row.below.map((text) => linesOf({ text }, width)));
    if (lines > left) {
      pages.push([]);
      left = LINES_ON_A_PAGE - LINES_OF_A_HEAD * panels.length;
    }
    pages.at(-1)?.push(row);
    left -= lines;
  }
  return { pages, left };
}

function renderTable(table: Table, label: string, width: number): string[] {
  const rows = rowsOf(table);
  const panels = splitIntoPanels(
    table.columns,
    rows.map(({ cells }) => cells),
    width,
    RULER,
  );
  const { pages, left } = paginate(rows, panels, width);
  const texts = table.notes ?? [];
  const notes = texts.map((note) => `{${FONT}\\raggedright\\noindent ${breakable(note, width)}\\par}`);
  // Notes float with their table where both fit on a page.
  const hasRoom = pages.length > 0 && sum(texts.map((text) => linesOf({ text }, width))) <= left;
  const floats = pages.map((page, at) =>
    [
      "\\begin{table}[!htbp]",
      "\\centering",
      at === 0
        ? `\\caption{${escapeLatex(table.title)}}\\label{${label}}`
        : `\\caption{${escapeLatex(table.title)} (continued)}`,
      `\\smallskip${FONT}\\setlength{\\tabcolsep}{4pt}`,
      ...panels.map((panel) => renderPanel(panel, page, width, panel === panels.at(-1))),
      ...(hasRoom && page === pages.at(-1) ? notes : []),
      "\\end{table}",
    ].join("\n"),
  );
  return hasRoom ? floats : [...floats, ...notes];
}

export function renderLatex({ blocks }: Sheet, style: PrintStyle = {}): string {
  const labelFor = labeller("tab", style);
  const width = Math.floor(pointsOf(style) / DIGIT_POINTS);
  function renderBlock(block: Block): string[] {
    if (block.kind === "table") return renderTable(block, labelFor(slugOf(block.name ?? block.title)), width);
    if (block.kind === "figure" || block.aside) return [];
    return [block.kind === "heading" ? `\\subsection*{${escapeLatex(block.text)}}` : escapeLatex(block.text)];
  }
  return latexFile(["booktabs", "graphicx"], blocks.flatMap(renderBlock), blocks);
}
