// Reads answers as people type them: 2/3, 0,667, 66.7 %, 1 in 11, 2^-16, 85 223, 1,6 s.

export const MOST_TYPED_CHARACTERS = 100;

export type TimeUnit = "ms" | "s";

const SUPERSCRIPTS = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;

/** "1,234" is a thousand in English and about one in German, so a text is read in both ways. */
const NOTATIONS = [
  { numeral: /^(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d+)?/, grouping: /,/g },
  { numeral: /^(?:[1-9]\d{0,2}(?:\.\d{3})+(?!\d)|\d+|(?=,\d))(?:,\d+)?(?:e[-+]?\d+)?/, grouping: /\./g },
];

const SCALES: [RegExp, number][] = [
  [/^(%|per ?cent)$/, 0.01],
  [/^(k|kb|thousand)\b/, 1e3],
  [/^kib$/, 1024],
  [/^(m|mb|mio|millions?)\b/, 1e6],
];

const MILLISECONDS: [RegExp, number][] = [
  [/^(μs|us|microseconds?)$/, 1e-3],
  [/^(ms|msec|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, 1e3],
  [/^(min|minutes?)$/, 6e4],
];

function tidy(text: string): string {
  return text
    .replace(SUPERSCRIPTS, (raised) => `^${raised}`)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–—]/g, "-")
    .replace(/[⁄÷]/g, "/")
    .trim()
    .replace(/^(?:[a-zσ]\w{0,2}\s*[=≡≈]|about|approx\.?|roughly|ca\.?|[≈~=])\s*/, "")
    .replace(/\.$/, "");
}

/** Evaluates products, quotients and powers of signed numbers, with brackets. Any other text gives NaN. */
function evaluate(text: string, { numeral, grouping }: (typeof NOTATIONS)[number]): number {
  let rest = text;
  function take(token: RegExp): string | undefined {
    const [found] = token.exec(rest.trimStart()) ?? [];
    if (found) rest = rest.trimStart().slice(found.length);
    return found;
  }
  function atom(): number {
    if (!take(/^[({]/)) return Number(take(numeral)?.replace(grouping, "").replace(",", "."));
    const inner = product();
    return take(/^[)}]/) ? inner : NaN;
  }
  function power(): number {
    if (take(/^-/)) return -power();
    take(/^\+/);
    const base = atom();
    return take(/^(\^|\*\*)/) ? base ** power() : base;
  }
  function product(): number {
    let value = power();
    for (let sign; (sign = take(/^[*×·x/]/));) value = sign === "/" ? value / power() : value * power();
    return value;
  }
  const value = product();
  return rest.trim() === "" ? value : NaN;
}

function scaleOf(words: string, unit: TimeUnit | undefined): number {
  const find = (table: [RegExp, number][], name: string): number | undefined =>
    table.find(([pattern]) => pattern.test(name))?.[1];
  if (!unit) return find(SCALES, words) ?? 1; // other words only name what is counted
  return words === "" ? 1 : (find(MILLISECONDS, words) ?? NaN) / (find(MILLISECONDS, unit) ?? NaN);
}

/** Returns every number that the text may mean, in `unit` if it is a time. Unreadable text gives none. */
export function readNumber(text: string, unit?: TimeUnit): number[] {
  if (text.length > MOST_TYPED_CHARACTERS) return [];
  const tidied = tidy(text)
    .replace(/\s*(?:mod(?:ulo)? ?\d+|\(mod(?:ulo)? ?\d+\))$/, "")
    .replace(/\s+(in|out of)\s+(?=[\d(])/, "/")
    .replace(/(\d)[\s'’_](?=\d{3}(?!\d))/g, "$1");
  const [, expression = "", words = ""] = /^(.*[\d)}])\s*([\p{L}% ]*)$/u.exec(tidied) ?? [];
  const readings = NOTATIONS.map((notation) => evaluate(expression, notation) * scaleOf(words, unit));
  return [...new Set(readings.filter(Number.isFinite))];
}

/** The bits may have any spacing, commas or brackets between them. */
export function readBits(text: string): number[] | undefined {
  const digits = tidy(text).replace(/[\s,;._()[\]]/g, "");
  return /^[01]+$/.test(digits) && text.length <= MOST_TYPED_CHARACTERS ? Array.from(digits, Number) : undefined;
}
