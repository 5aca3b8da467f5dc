// What the LaTeX files of tables and of plots share.
import { escapeLatex } from "./latex-text.js";
import type { Block } from "./sheet.js";

export interface PrintStyle {
  /** Tables and plots are laid out for a line this wide. */
  widthMm?: number | undefined;
  /** Every label has this after its "tab:" or "fig:". */
  label?: string | undefined;
}

/** This is the text of Springer's lecture notes, the narrowest single column in common use. */
const DEFAULT_WIDTH_MM = 122;
export const FONT = "\\fontsize{8}{9.5}\\selectfont";

const POINTS_PER_MM = 72.27 / 25.4;

/** LaTeX holds at most 18 floats back, or 52 since 2015. */
const MOST_WAITING_FLOATS = 16;
const LONGEST_NAME = 40;
const ASIDES = ["Method", "Warnings"] as const;

export const pointsOf = ({ widthMm = DEFAULT_WIDTH_MM }: PrintStyle): number => widthMm * POINTS_PER_MM;

/** Gives a function that makes a label from a name. A name that comes again gets a number. */
export function labeller(kind: "tab" | "fig", { label = "attestlab" }: PrintStyle): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    const whole = [`${kind}:${label}`, name.slice(0, LONGEST_NAME)].filter(Boolean).join("-");
    const count = (uses.get(whole) ?? 0) + 1;
    uses.set(whole, count);
    return count === 1 ? whole : `${whole}:${count}`;
  };
}

/** Gives a file that compiles by itself, and that a paper can include. The asides among `blocks` become macros. */
export function latexFile(packages: string[], parts: string[], blocks: Block[]): string {
  const textsOf = (aside: string): string[] =>
    blocks.flatMap((block) => (block.kind === "paragraph" && block.aside === aside ? escapeLatex(block.text) : []));
  const asides = ASIDES.some((aside) => textsOf(aside).length > 0) ? ASIDES : [];
  const macros = asides.map((aside) => `\\attestlab${aside}`);
  // Seeds and ids cannot be hyphenated, so the asides are set loosely.
  // LaTeX sets \@nodocument to \relax at \begin{document}, which tells a file that it is being included.
  const opening = [
    `% This file compiles by itself. It can also be \\input by a paper that loads ${packages.join(" and ")}.`,
    ...(macros.length > 0 ? [`% After that, put ${macros.join(" and ")} where the paper should have them.`] : []),
    ...asides.map((aside, at) => `\\long\\gdef${macros[at]}{{\\sloppy ${textsOf(aside).join("\n\n")}\\par}}`),
    "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax",
    "  \\def\\attestlabEnd{}",
    "  \\let\\attestlabBegin\\relax",
    "\\else",
    "  \\def\\attestlabBegin{\\documentclass{article}\\usepackage[a4paper,margin=2cm]{geometry}%",
    `    \\usepackage{${packages.join(",")}}\\begin{document}\\raggedright}`,
    `  \\def\\attestlabEnd{${macros.join("")}\\end{document}}`,
    "\\fi",
    "\\attestlabBegin",
  ].join("\n");
  let floats = 0;
  const flushed = parts.map((part) => {
    const mustFlush = /^\\begin\{(table|figure)\}/.test(part) && ++floats % MOST_WAITING_FLOATS === 0;
    return mustFlush ? `${part}\n\\clearpage` : part;
  });
  return `${[opening, ...flushed, "\\attestlabEnd"].join("\n\n")}\n`;
}
