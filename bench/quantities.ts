// Times, rates and counts as people type them: 500ms, 0,5 s, 106 kbps.
import * as v from "valibot";
import { AttestlabError, messageOf } from "../wasm/bindings/errors.js";
import { asPrinted, describeAmbiguity } from "../wasm/bindings/numerals.js";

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

/** Returns milliseconds. */
export const parseDuration = parserFor({
  scaleOf: unitTable([
    [/^(ns|nanoseconds?)$/i, 1e-6],
    [/^([uµμ]s|microseconds?)$/i, 1e-3],
    [/^(ms|msecs?|milliseconds?)$/i, 1],
    [/^(s|secs?|seconds?)$/i, 1e3],
    [/^(mins?|minutes?)$/i, 6e4],
    [/^(h|hours?)$/i, 3.6e6],
  ]),
  example: "500ms or 0.5 s",
  most: 3.6e9,
  mostInWords: "1000 hours",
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

/** Returns a share from 0 to 1. */
export const parsePercentage = parserFor({
  scaleOf: unitTable([[/^%$/, 0.01]]),
  example: "1% or 0.1 %",
  most: 1,
  mostInWords: "100%",
});

/** For a file: text that `parse` accepts. It stays text, so that the file can be written out again. */
export function quantityText(parse: QuantityParser, rules?: QuantityRules): v.GenericSchema<unknown, string> {
  return v.pipe(
    v.union([v.string(), v.pipe(v.number(), v.transform(String))]),
    v.transform(asPrinted),
    v.rawCheck(({ dataset, addIssue }) => {
      try {
        if (dataset.typed) parse(dataset.value, "the value", rules);
      } catch (error) {
        addIssue({ message: messageOf(error) });
      }
    }),
  );
}

function withPrefix(value: number, unit: string): string {
  const [prefix, scale] = (
    [
      ["G", 1e9],
      ["M", 1e6],
      ["k", 1e3],
    ] as const
  ).find(([, size]) => value >= size) ?? ["", 1];
  return `${Number((value / scale).toPrecision(4))} ${prefix}${unit}`;
}

export const formatRate = (bitsPerSecond: number): string => withPrefix(bitsPerSecond, "bit/s");
export const formatClock = (hertz: number): string => withPrefix(hertz, "Hz");

/** Only a true 0 or 1 is written as 0% or 100%. */
export function formatPercentage(share: number): string {
  if (share > 0 && share < 1e-6) return "< 0.0001%";
  if (share < 1 && share > 0.9995) return "> 99.9%";
  return `${(100 * share).toLocaleString("en", { maximumSignificantDigits: 3 })}%`;
}
