// Reads answers as people type them: 2/3, 0,667, 0.666…, 66.7 %, 1 in 11, 1/7 + 3/7, 2^-16, 85 223, 1,6 s.
import { DECIMAL_COMMA, DECIMAL_POINT, evaluate } from "./arithmetic.js";
import { scaleOf, type Unit } from "./units.js";

export const MOST_TYPED_CHARACTERS = 100;

const SUPERSCRIPTS = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;
const HEDGE_BEFORE = /^(?:(?:about|an? |around|approx(?:imately|\.)?|roughly|nearly|at least|at most|ca\.?|~)\s*)+/i;
const HEDGE_AFTER = /(?:\s+(?:on average|or so|at least|at most|chance|of (?:the |all )?[a-z]+))+$/i;

/** A comma before just three digits may group thousands, or start the decimals. */
const AMBIGUOUS_NUMERAL = /(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d.,])/;

/** A repeating decimal is written out this many times, which is past the precision of a double. */
const REPEATS = 17;

/** Of a chain such as "p = 9/11 ≈ 0.82", the answer is what comes last. */
function tidy(text: string): string {
  return text
    .replace(SUPERSCRIPTS, (raised) => `^${raised}`)
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replace(/[−–—]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/^.*[=≡≈≥]/, "")
    .trim()
    .replace(HEDGE_BEFORE, "");
}

/** Rewrites the ways in which people write numbers into those that `evaluate` takes. */
function spellOut(text: string): string {
  return text
    .replace(/([.,]\d*)\((\d+)\)/g, (_, start: string, period: string) => start + period.repeat(REPEATS))
    .replace(/(?:\d[\u0304\u0305\u0307])+/g, (period) => period.replace(/\D/g, "").repeat(REPEATS))
    .replace(/([.,]\d+)\.{2,}/g, (_, decimals: string) => `${decimals}0`) // so "1,666…" is not ambiguous
    .replace(/[.!]$/, "")
    .replace(HEDGE_AFTER, "")
    .replace(/\s*(?:mod(?:ulo)? ?\d+|\(mod(?:ulo)? ?\d+\))$/i, "")
    .replace(/\s+(in|out of)\s+(?=[\d(])/i, "/")
    .replace(/sqrt/gi, "√")
    .replace(/(\d)[\s'’_](?=\d{3}(?!\d))/g, "$1")
    .replace(/^(\d+) +(\d+\/\d+)/, "($1+$2)");
}

export interface Reading {
  /** These are the numbers that the text may mean, in the wanted unit. The first reads a point as the lessons do. */
  values: number[];
  /** This sentence asks the student what was meant. */
  query?: string | undefined;
}

function queryComma(expression: string): string | undefined {
  const [numeral] = AMBIGUOUS_NUMERAL.exec(expression) ?? [];
  if (!numeral) return undefined;
  const [grouped, decimal] = [DECIMAL_POINT, DECIMAL_COMMA].map((notation) => evaluate(numeral, notation));
  return `Does ${numeral} mean ${grouped} or ${decimal}? Type it without the comma.`;
}

/** Text that is no number gives neither values nor a query. */
export function readNumber(text: string, unit?: Unit): Reading {
  if (text.length > MOST_TYPED_CHARACTERS) return { values: [] };
  const [, expression = "", words = ""] = /^(.*[\d)}])\s*((?:[\p{L}%][\p{L}%. ]*)?)$/u.exec(spellOut(tidy(text))) ?? [];
  const readings = [DECIMAL_POINT, DECIMAL_COMMA].map((notation) => evaluate(expression, notation));
  const numbers = [...new Set(readings.filter(Number.isFinite))];
  if (numbers.length === 0) return { values: [] };
  const { factor, query } = scaleOf(words, unit);
  const values = numbers.map((number) => number * factor).filter(Number.isFinite);
  return { values, query: query ?? (numbers.length > 1 ? queryComma(expression) : undefined) };
}

/** The bits may have any spacing, commas or brackets between them. */
export function readBits(text: string): number[] | undefined {
  const digits = tidy(text).replace(/^0b|[\s,;._()[\]]/g, "");
  return /^[01]+$/.test(digits) && text.length <= MOST_TYPED_CHARACTERS ? Array.from(digits, Number) : undefined;
}
