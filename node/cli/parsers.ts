// Reads the values of flags as people type them.
import { InvalidArgumentError } from "commander";
import { refuseValue } from "../../common/errors.js";
import { parseSeconds } from "../../common/quantities.js";

/** Gathers the values of a flag that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Gives the parser of a flag that takes seconds, such as 2, 0.5 or 500ms. */
export function secondsUpTo(most: number): (text: string) => number {
  return (text) => {
    const seconds = parseSeconds(text, "The time");
    return seconds <= most ? seconds : refuseValue("The time", `at most ${most} seconds`, text);
  };
}

export function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65535) {
    throw new InvalidArgumentError("Give a port from 1 to 65535, or 0 for any that is free.");
  }
  return Number(text);
}

/** Reads a list of names in any letter case. PowerShell turns the commas of an unquoted list into spaces. */
export function parseNames<Name extends string>(
  text: string,
  known: readonly Name[],
  otherNames: Record<string, Name> = {},
): Name[] {
  const given = text.toLowerCase().match(/[^\s,]+/g) ?? [""];
  const names = given.map((word) => known.find((name) => name === word || name === otherNames[word]));
  if (names.every((name) => name !== undefined)) return [...new Set(names)];
  throw new InvalidArgumentError(`Give some of ${known.join(", ")}.`);
}

/** The values of a sweep, such as 1,28, or "1 28" from PowerShell. In 10,000 the comma could be either kind. */
export function splitSweep(text: string): string[] {
  if (/\d[, ]0\d/.test(text)) {
    throw new Error(`Commas separate the values of a sweep, so write "${text}" without one inside a number.`);
  }
  return text.trim().split(/\s*,\s*|(?<=\w)\s+(?=\d)/);
}

/** Reads phases in any letter case, with commas, spaces or plus signs between them. */
export const splitPhases = (text: string): string[] => text.toLowerCase().match(/[^\s,+]+/g) ?? [];
