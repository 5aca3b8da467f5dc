// Times, rates and counts as people type them: 500ms, 0,5 s, 106 kbps.
import { AttestlabError } from "./errors.js";

interface Quantity {
  /** How many base units the unit is worth, or undefined if it is not one of this quantity's. */
  scaleOf: (unit: string) => number | undefined;
  example: string;
  most: number;
  mostInWords: string;
}

export interface QuantityRules {
  allowZero?: boolean;
}

/** `name` is what a message calls the value, such as "The budget". */
export type QuantityParser = (text: unknown, name: string, rules?: QuantityRules) => number;

const LONGEST_TEXT = 60;
const NUMBER_AND_UNIT = /^([-−+]?)\s*(\d+(?:[.,]\d*)?|[.,]\d+)(e[-+]?\d+)?\s*(.*)$/i;

const PREFIXES: Record<string, number> = { "": 1, k: 1e3, m: 1e6, g: 1e9 };

/** In 1,500 and in 1.500 the mark is a decimal point to some people and a thousands separator to others. */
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

function unitTable(scales: [RegExp, number][]): Quantity["scaleOf"] {
  return (unit) => scales.find(([pattern]) => pattern.test(unit))?.[1];
}

/** Only a capital B, or the word, means bytes. */
function rateScale(unit: string): number | undefined {
  const [, prefix, kind] = /^([kmg]?)(bits?|bytes?|b)(?:\/s|\/sec|ps)$/i.exec(unit) ?? [];
  if (prefix === undefined || kind === undefined) return undefined;
  return (PREFIXES[prefix.toLowerCase()] ?? 1) * (kind === "B" || /^byte/i.test(kind) ? 8 : 1);
}

function parserFor({ scaleOf, example, most, mostInWords }: Quantity): QuantityParser {
  return (given, name, { allowZero = false } = {}) => {
    const text = String(given).trim();
    const refuse = (fault: string): never => {
      const shown = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
      throw new AttestlabError("BAD_ARGUMENT", `${name} "${shown}" ${fault}.`);
    };
    const [, sign, digits, exponent = "", spacedUnit = ""] =
      (text.length <= LONGEST_TEXT && NUMBER_AND_UNIT.exec(text)) || [];
    if (digits === undefined) return refuse(`is not a number. Write it as ${example}`);
    const ambiguity = describeAmbiguity(given);
    if (ambiguity) return refuse(ambiguity);
    const amount = Number(digits.replace(",", ".") + exponent);
    if (amount === 0) return allowZero ? 0 : refuse("is zero, and must be above zero");
    if (sign === "-" || sign === "−")
      return refuse(`is negative, and must be ${allowZero ? "zero or more" : "above zero"}`);

    const unit = spacedUnit.replace(/\s/g, "");
    const scale = scaleOf(unit);
    if (scale === undefined) {
      return refuse(`${unit === "" ? "has no unit" : `has the unknown unit "${unit}"`}. Write it as ${example}`);
    }
    // Without the rounding, 1.1 s would be 1100.0000000000002 ms.
    const value = Number((amount * scale).toPrecision(15));
    return value <= most ? value : refuse(`is above the limit of ${mostInWords}`);
  };
}

const durationScale = unitTable([
  [/^(ns|nanoseconds?)$/i, 1e-6],
  [/^([uµμ]s|microseconds?)$/i, 1e-3],
  [/^(ms|msecs?|milliseconds?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1e3],
  [/^(mins?|minutes?)$/i, 6e4],
  [/^(h|hours?)$/i, 3.6e6],
]);

/** Returns milliseconds. */
export const parseDuration = parserFor({
  scaleOf: durationScale,
  example: "500ms or 0.5 s",
  most: 3.6e9,
  mostInWords: "1000 hours",
});

/** Returns seconds. Its flag names the unit, so that may be left out. */
export const parseSeconds = parserFor({
  scaleOf: (unit) => (unit === "" ? 1 : (durationScale(unit) ?? NaN) / 1000 || undefined),
  example: "2, 0.5 or 500ms",
  most: 86_400,
  mostInWords: "a day",
});

/** Returns bytes, which may be a fraction. */
export const parseSize = parserFor({
  scaleOf(unit) {
    const [, prefix, binary] = /^(?:([kmg])(i?)b|b?)$/i.exec(unit) ?? [undefined, "none"];
    return binary ? 1024 ** ("kmg".indexOf(prefix?.toLowerCase() ?? "") + 1) : PREFIXES[prefix?.toLowerCase() ?? ""];
  },
  example: "1000, 64KiB or 25MiB",
  most: 2 ** 30,
  mostInWords: "1 GiB",
});

/** Returns bits a second. */
export const parseRate = parserFor({
  scaleOf: rateScale,
  example: "106kbit/s or 6 Mbps",
  most: 1e12,
  mostInWords: "1000 Gbit/s",
});

/** Returns hertz. */
export const parseClock = parserFor({
  scaleOf: (unit) => PREFIXES[/^([kmg]?)hz$/i.exec(unit)?.[1]?.toLowerCase() ?? "none"],
  example: "32MHz",
  most: 1e11,
  mostInWords: "100 GHz",
});

/** Returns how often something happens in a second. Its option names the unit, so that may be left out. */
export const parseFrequency = parserFor({
  scaleOf: unitTable([[/^(|hz|\/s|\/sec)$/i, 1]]),
  example: "10, 10/s or 10 Hz",
  most: 1e6,
  mostInWords: "a million a second",
});

const PERCENT = { scaleOf: unitTable([[/^%$/, 0.01]]), example: "1% or 0.1 %" };

/** Returns a share from 0 to 1. */
export const parsePercentage = parserFor({ ...PERCENT, most: 1, mostInWords: "100%" });

/** Returns a fraction, which may pass 1. */
export const parseIncrease = parserFor({ ...PERCENT, most: 1e4, mostInWords: "a million percent" });
