import { forExcel, renderCsv } from "./csv.js";
import { renderHtml } from "./html.js";
import type { PrintStyle } from "./latex-file.js";
import { renderLatex } from "./latex.js";
import { renderMarkdown } from "./markdown.js";
import type { Sheet, SheetFormat } from "./sheet.js";
import { renderTerminal, type TerminalStyle } from "./terminal.js";

type Style = TerminalStyle & PrintStyle;

const RENDERERS: Record<SheetFormat, (sheet: Sheet, style?: Style) => string> = {
  terminal: renderTerminal,
  markdown: renderMarkdown,
  csv: renderCsv,
  excel: (sheet) => forExcel(renderCsv(sheet)),
  latex: renderLatex,
  html: renderHtml,
};

/** The whole text of a file, with its last line's end. Only the terminal and LaTeX have a style. */
export function renderSheet(sheet: Sheet, format: SheetFormat, style?: Style): string {
  return RENDERERS[format](sheet, style);
}
