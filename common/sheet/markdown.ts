import { cellsOf, oneLine, type Block, type MarkedCell, type Sheet, type Table } from "./sheet.js";

/** This escapes for GitHub's dialect, which also has tables, strikethrough and mathematics. */
function escapeInline(text: string): string {
  return oneLine(text)
    .trim()
    .replace(/[\\`*_[\]<>|&~$#]/g, "\\$&");
}

/** A line's first characters could also open a list. */
function escapeParagraph(text: string): string {
  return escapeInline(text)
    .replace(/^[-+]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

function renderCell({ text, bold }: MarkedCell): string {
  const escaped = escapeInline(text);
  return bold && escaped !== "" ? `**${escaped}**` : escaped;
}

function renderTable({ title, columns, groups, notes = [] }: Table): string[] {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rows = groups.flatMap((group) =>
    group.title ? [[{ text: group.title, bold: true }], ...group.rows] : group.rows,
  );
  const lines = [
    line(columns.map((column) => escapeInline(column.title))),
    line(columns.map(({ numeric }) => (numeric ? "--:" : "---"))),
    ...rows.map((row) => line(cellsOf(row, columns).map(renderCell))),
  ];
  return [...(title ? [`### ${escapeInline(title)}`] : []), lines.join("\n"), ...notes.map(escapeParagraph)];
}

function renderBlock(block: Block): string[] {
  if (block.kind === "figure") return [];
  if (block.kind === "table") return renderTable(block);
  return [block.kind === "heading" ? `## ${escapeInline(block.text)}` : escapeParagraph(block.text)];
}

export function renderMarkdown({ title, blocks }: Sheet): string {
  return `${[`# ${escapeInline(title)}`, ...blocks.flatMap(renderBlock)].join("\n\n")}\n`;
}
