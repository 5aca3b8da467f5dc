// Plain text in LaTeX: how it is spelt, and how wide it comes out.
import { oneLine } from "./sheet.js";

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

/** These are the widths of Computer Modern, in digits and rounded up. Any other character counts as a capital. */
const WIDTHS: [characters: RegExp, width: number][] = [
  [/[il.,:;'!|]/, 0.56],
  [/[ fj-]/, 0.67],
  [/[rstI()]/, 0.8],
  [/[ceéz]/, 0.9],
  [/[\dago/–?]/, 1],
  [/[m%]/, 1.67],
  [/[MW…—]/, 2.06],
  [/[bdhknpquvxyµ]/, 1.12],
];
const CAPITAL = 1.57;
const CODE_POINT = 10;

function widthOfCharacter(character: string): number {
  if (escapeCharacter(character).startsWith("(U+")) return CODE_POINT;
  return WIDTHS.find(([characters]) => characters.test(character))?.[1] ?? CAPITAL;
}

/** Gives the width of a text in digits. */
export function printedWidthOf(text: string): number {
  return [...oneLine(text.normalize())].reduce((width, character) => width + widthOfCharacter(character), 0);
}
