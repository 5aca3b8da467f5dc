// In 1,500 and in 1.500 the mark is a decimal point to some people and a thousands separator to others.

const AMBIGUOUS = /(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,]|e[-+]?\d)/i;

/** Adds a zero to a number that would be ambiguous, so that text which we write can be read again. */
export const unambiguous = (text: string): string => text.replace(AMBIGUOUS, "$&0");

/** Profiles of version 1 were printed with numbers such as 3.579, but never with a comma or a last zero. */
export const asPrinted = (text: string): string => (/\.\d\d[1-9](?!\d)/.test(text) ? unambiguous(text) : text);

/** If the number in a typed value has two readings, says so in words that follow the quoted value. */
export function describeAmbiguity(typed: unknown): string | undefined {
  const [digits] = (typeof typed === "string" && AMBIGUOUS.exec(typed)) || [];
  if (digits === undefined) return undefined;
  const fraction = unambiguous(String(Number(digits.replace(",", "."))));
  return `could mean ${digits.replace(/[.,]/, "")} or ${fraction}. Write one of those`;
}
