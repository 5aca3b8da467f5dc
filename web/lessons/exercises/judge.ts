import { readBits, readNumber, type TimeUnit } from "./typed.js";

interface NumberKey {
  kind: "number";
  value: number;
  /** Rounding may cause this relative error. Without it the answer must be exact. */
  within?: number;
  unit?: TimeUnit;
  /** Each slip pairs the result of a common mistake with the advice for it. */
  slips?: [value: number, advice: string][];
}

/** A key holds the right answer to an exercise. */
export type Key = NumberKey | { kind: "bits"; value: string } | { kind: "choice"; value: string };

export interface Judgement {
  /** An unreadable answer does not count as a try. */
  verdict: "right" | "wrong" | "unreadable";
  advice?: string | undefined;
}

const ROUNDING_OF_DOUBLES = 1e-9;

function judgeNumber({ value, within = 0, unit, slips = [] }: NumberKey, typed: string): Judgement {
  const readings = readNumber(typed, unit);
  if (readings.length === 0) {
    const examples = unit ? "250 ms or 0.25 s" : "12, 0.25, 1/4, 25 % or 2^-2";
    return { verdict: "unreadable", advice: `Type a number, such as ${examples}.` };
  }
  const isNear = (wanted: number, error: number): boolean =>
    readings.some((reading) => Math.abs(reading - wanted) <= (error + ROUNDING_OF_DOUBLES) * Math.abs(wanted));
  if (isNear(value, within)) return { verdict: "right" };
  const slip = slips.find(([mistaken]) => isNear(mistaken, within));
  const isClose = within > 0 && isNear(value, 6 * within);
  return { verdict: "wrong", advice: slip?.[1] ?? (isClose ? "It is close. Keep three digits." : undefined) };
}

/** Returns the bits, or advice if the text is not `length` of them. */
export function bitsOrAdvice(typed: string, length: number): number[] | string {
  const bits = readBits(typed);
  if (!bits) return `Type ${length} bits, each 0 or 1.`;
  return bits.length === length ? bits : `Type ${length} bits. You gave ${bits.length}.`;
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
