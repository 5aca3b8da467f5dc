import { readBits, readNumber } from "./typed.js";
import { quantityOf, type Unit } from "./units.js";

interface NumberKey {
  kind: "number";
  value: number;
  /** Rounding may cause this relative error. Without it the answer must be exact. */
  within?: number;
  unit?: Unit;
  /** Each slip pairs the result of a common mistake with the advice for it. */
  slips?: [value: number, advice: string][];
}

/** A key holds the right answer to an exercise. */
export type Key = NumberKey | { kind: "bits"; value: string } | { kind: "choice"; value: string };

export interface Judgement {
  /** An answer that is unreadable, or whose meaning is queried, does not count as a try. */
  verdict: "right" | "wrong" | "unreadable";
  advice?: string | undefined;
}

const ROUNDING_OF_DOUBLES = 1e-9;

const EXAMPLES: Record<string, string> = {
  "a plain number": "12, 0.25, 1/4, 25 % or 2^-2",
  "a time": "250 ms or 0.25 s",
  "a size": "128 bits, 1500 bytes or 1.5 kB",
};

const isNear = (value: number, wanted: number, error = 0): boolean =>
  Math.abs(value - wanted) <= (error + ROUNDING_OF_DOUBLES) * Math.abs(wanted);

function judgeNumber({ value, within = 0, unit, slips = [] }: NumberKey, typed: string): Judgement {
  const { values, query } = readNumber(typed, unit);
  const [meant, ifPointGroups = NaN] = values;
  if (query !== undefined || meant === undefined) {
    const examples = EXAMPLES[quantityOf(unit)] ?? "12, 1500 or 2^10";
    return { verdict: "unreadable", advice: query ?? `Type a number, such as ${examples}.` };
  }
  if (isNear(meant, value, within)) return { verdict: "right" };
  if (isNear(ifPointGroups, value, within)) {
    return {
      verdict: "unreadable",
      advice: "A point starts the decimals here. If yours groups thousands, leave it out.",
    };
  }
  const slip = slips.find(([mistaken]) => isNear(meant, mistaken, within));
  const isClose = within > 0 && isNear(meant, value, 6 * within);
  return { verdict: "wrong", advice: slip?.[1] ?? (isClose ? "It is close. Keep three digits." : undefined) };
}

/** Returns the bits, or advice if the text is not `length` of them. */
export function bitsOrAdvice(typed: string, length: number, mayBeShorter = false): number[] | string {
  const bits = readBits(typed);
  const wanted = `Type ${mayBeShorter ? "at most " : ""}${length} bits`;
  if (!bits) return `${wanted}, each 0 or 1.`;
  const fits = mayBeShorter ? bits.length <= length : bits.length === length;
  return fits ? bits : `${wanted}. You gave ${bits.length}.`;
}

export function judge(key: Key, typed: string): Judgement {
  if (key.kind === "number") return judgeNumber(key, typed);
  if (key.kind === "choice") {
    if (typed === "") return { verdict: "unreadable", advice: "Choose one of the answers." };
    return { verdict: typed === key.value ? "right" : "wrong" };
  }
  const bits = bitsOrAdvice(typed, key.value.length);
  if (typeof bits === "string") return { verdict: "unreadable", advice: bits };
  return { verdict: bits.join("") === key.value ? "right" : "wrong" };
}

/**
 * Judges an answer that was saved. One that would now be queried comes from a version that did not ask, and nobody is
 * there to ask now, so it counts if it can mean the right number.
 */
export function isSavedRight(key: Key, saved: string): boolean {
  if (key.kind !== "number") return judge(key, saved).verdict === "right";
  return readNumber(saved, key.unit).values.some((value) => isNear(value, key.value, key.within));
}
