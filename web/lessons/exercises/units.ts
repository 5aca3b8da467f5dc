// The words that may follow a typed number, and what they make of it.

/** An answer is a time, a size, or a count of something. Without a unit it is a plain number or a chance. */
export type Unit = "ms" | "s" | "bytes" | "bits" | "rounds" | "tries" | "multiplications" | "ones";

type Entry = [spelling: RegExp, quantity: string, size: number];

const PLAIN = "a plain number";

const UNITS: Entry[] = [
  [/^(%|per ?cent)$/i, PLAIN, 0.01],
  [/^(ns|nanoseconds?)$/i, "a time", 1e-6],
  [/^([μu]s|[μu]secs?|microseconds?)$/i, "a time", 1e-3],
  [/^(ms|msecs?|millis|milliseconds?)$/i, "a time", 1],
  [/^(s|secs?|seconds?)$/i, "a time", 1e3],
  [/^(mins?|minutes?)$/i, "a time", 6e4],
  [/^(h|hours?)$/i, "a time", 36e5],
  [/^bits?$/i, "a size", 1 / 8],
  [/^(k|kilo)bits?$/i, "a size", 1e3 / 8],
  [/^(m|mega)bits?$/i, "a size", 1e6 / 8],
  [/^(b|bytes?|octets?)$/i, "a size", 1],
  [/^(kb|(k|kilo)bytes?)$/i, "a size", 1e3],
  [/^(mb|(m|mega)bytes?)$/i, "a size", 1e6],
  [/^kib$/i, "a size", 2 ** 10],
  [/^mib$/i, "a size", 2 ** 20],
  [/^rounds?$/i, "a number of rounds", 1],
  [/^(try|tries|attempts?|trials?|times)$/i, "a number of tries", 1],
  [/^(multiplications?|mults?|products?)$/i, "a number of multiplications", 1],
  [/^(ones?)$/i, "a number of ones", 1],
];

const MULTIPLES: [RegExp, number][] = [
  [/^(k|thousands?)\b\s*/i, 1e3],
  [/^(M\b|[Mm]io\b\.?|[Mm]illions?\b)\s*/, 1e6],
  [/^(bn|billions?)\b\s*/i, 1e9],
];

/** Strictly a small b means bits, but many people write it for bytes. */
const BITS_OR_BYTES = /^[kKmM]?b$/;

const entryOf = (words: string): Entry | undefined => UNITS.find(([spelling]) => spelling.test(words));

export const quantityOf = (unit: Unit | undefined): string => (unit && entryOf(unit)?.[1]) ?? PLAIN;

/** A time or a size may be typed in another unit of its kind. */
export const isConvertible = (unit: Unit | undefined): boolean => ["a time", "a size"].includes(quantityOf(unit));

export interface Scale {
  /** The factor turns the typed number into the wanted unit. It is NaN if the words name another kind of quantity. */
  factor: number;
  /** This sentence asks what the words mean. */
  query?: string;
}

export function scaleOf(words: string, wanted: Unit | undefined): Scale {
  const [prefix = /^/, multiple = 1] = MULTIPLES.find(([spelling]) => spelling.test(words)) ?? [];
  const name = words.replace(prefix, "");
  if (name === "") return { factor: multiple };
  const [, quantity, size = 1] = entryOf(name) ?? [];
  const asked = `The question asks for ${quantityOf(wanted)}`;
  if (!quantity) return { factor: multiple, query: `${asked}, and “${name}” is no unit that is known here.` };
  if (quantity !== quantityOf(wanted)) return { factor: NaN, query: `${asked}, so “${name}” does not fit.` };
  const factor = (multiple * size) / ((wanted && entryOf(wanted)?.[2]) ?? 1);
  return BITS_OR_BYTES.test(name) ? { factor, query: `Does “${name}” mean bytes or bits? Write it out.` } : { factor };
}
