import { cellsOf, oneLine, type Block, type MarkedCell, type Sheet, type Table } from "./sheet.js";

/** A float cannot break across pages, so a longer table is continued in another. */
const LINES_ON_A_PAGE = 40;
const CHARACTERS_ON_A_LINE = 80;
/** LaTeX holds at most 18 floats back, or 52 since 2015. */
const MOST_WAITING_FLOATS = 16;

const COMMANDS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "`": "\\textasciigrave{}",
  '"': "\\texttt{\\char34}",
  // At the start of a row, these would be read as arguments of the \\ before.
  "[": "{[}",
  "*": "{*}",
  µ: "\\textmu{}",
  μ: "\\textmu{}",
  "±": "$\\pm$",
  "×": "$\\times$",
  "·": "$\\cdot$",
  "−": "$-$",
  "≈": "$\\approx$",
  "≤": "$\\le$",
  "≥": "$\\ge$",
  "→": "$\\to$",
  "←": "$\\gets$",
  "∞": "$\\infty$",
  "†": "\\dag{}",
  "‡": "\\ddag{}",
  "§": "\\S{}",
  "…": "\\dots{}",
  "–": "\\textendash{}",
  "—": "\\textemdash{}",
  "‘": "`",
  "’": "'",
  "“": "``",
  "”": "''",
  "®": "\\textregistered{}",
  "™": "\\texttrademark{}",
  "\u00a0": "~",
};

/** Letters that pdfLaTeX sets in any font encoding. Another would stop it, so its code point stands in. */
const SETTABLE = /[ -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿĆćČčĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŮůŰűŹ-ž]/;

function escapeCharacter(character: string): string {
  if ("#$%&_{}".includes(character)) return `\\${character}`;
  const codePoint = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  return COMMANDS[character] ?? (SETTABLE.test(character) ? character : `(U+${codePoint})`);
}

export function escapeLatex(text: string): string {
  const pieces = /\b2\^(-?\d+(?:\.\d+)?)|[^A-Za-z0-9 ]/gu;
  return oneLine(text.normalize()).replace(
    pieces,
    (piece: string, exponent: string | undefined, at: number, whole: string) => {
      if (exponent !== undefined) return `$2^{${exponent}}$`;
      return piece === "-" && whole[at + 1] === "-" ? "-{}" : escapeCharacter(piece);
    },
  );
}

function renderCell({ text, bold }: MarkedCell): string {
  return bold && text !== "" ? `\\textbf{${escapeLatex(text)}}` : escapeLatex(text);
}

function bodyLines({ columns, groups }: Table): string[] {
  return groups.flatMap(({ title, rows }, index) => {
    const space = index > 0 ? "\\addlinespace\n" : "";
    const lines = rows.map((row) => `${cellsOf(row, columns).map(renderCell).join(" & ")} \\\\`);
    if (title) lines.unshift(`\\multicolumn{${columns.length}}{@{}l}{\\emph{${escapeLatex(title)}}} \\\\`);
    return lines.map((line, place) => (place === 0 ? space + line : line));
  });
}

function renderFloat({ columns }: Table, caption: string, lines: string[], notes: string[]): string {
  return [
    "\\begin{table}[!htbp]",
    "\\centering",
    `\\caption{${escapeLatex(caption)}}`,
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `\\begin{tabular}{@{}${columns.map(({ numeric }) => (numeric ? "r" : "l")).join("")}@{}}`,
    "\\toprule",
    `${columns.map(({ title }) => escapeLatex(title)).join(" & ")} \\\\`,
    "\\midrule",
    ...lines,
    "\\bottomrule",
    "\\end{tabular}}",
    ...(notes.length > 0 ? ["\\par\\smallskip", ...notes] : []),
    "\\end{table}",
  ].join("\n");
}

function renderTable(table: Table): string[] {
  const lines = bodyLines(table);
  const notes = (table.notes ?? []).map((note) => `{\\footnotesize\\raggedright\\noindent ${escapeLatex(note)}\\par}`);
  // Notes float with their table where both fit on a page.
  const noteLines = notes.reduce((count, note) => count + Math.ceil(note.length / CHARACTERS_ON_A_LINE), 0);
  const [inside, after] = lines.length > 0 && lines.length + noteLines <= LINES_ON_A_PAGE ? [notes, []] : [[], notes];
  const floats = Array.from({ length: Math.ceil(lines.length / LINES_ON_A_PAGE) }, (_, page) => {
    const caption = page === 0 ? table.title : `${table.title} (continued)`;
    return renderFloat(table, caption, lines.slice(page * LINES_ON_A_PAGE, (page + 1) * LINES_ON_A_PAGE), inside);
  });
  return [...floats, ...after];
}

function renderBlock(block: Block): string[] {
  if (block.kind === "figure") return [];
  if (block.kind === "table") return renderTable(block);
  return [block.kind === "heading" ? `\\subsection*{${escapeLatex(block.text)}}` : escapeLatex(block.text)];
}

// LaTeX sets \@nodocument to \relax at \begin{document}, which tells a file that it is being included.
const OPENING = String.raw`% This file compiles by itself. It can also be \input by a paper that loads booktabs and graphicx.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\attestlabEnd{}
\else
  \documentclass{article}
  \usepackage[a4paper,margin=2cm]{geometry}
  \usepackage{booktabs}
  \usepackage{graphicx}
  \begin{document}
  \raggedright
  \def\attestlabEnd{\end{document}}
\fi`;

export function renderLatex({ blocks }: Sheet): string {
  let floats = 0;
  const parts = blocks.flatMap(renderBlock).map((part) => {
    const mustFlush = part.startsWith("\\begin{table}") && ++floats % MOST_WAITING_FLOATS === 0;
    return mustFlush ? `${part}\n\\clearpage` : part;
  });
  return `${[OPENING, ...parts, "\\attestlabEnd"].join("\n\n")}\n`;
}
