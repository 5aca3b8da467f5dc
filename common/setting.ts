import { refuseValue } from "./errors.js";

/** A number that adjusts a target without being part of its name, such as the rounds. */
export interface Setting {
  /** The name is in camel case, and the command line has it as a flag. */
  name: string;
  placeholder: string;
  description: string;
  /** Reads a number or what a person typed, and throws BAD_ARGUMENT otherwise. */
  parse: (value: number | string) => number;
}

/** Reads a whole number, or its digits. */
export function readCount(name: string, value: number | string, least: number, most: number): number {
  const count = typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value;
  if (typeof count === "number" && Number.isInteger(count) && count >= least && count <= most) return count;
  return refuseValue(name, `a whole number from ${least} to ${most}`, value);
}

export function countSetting(name: string, description: string, least: number, most: number): Setting {
  return { name, description, placeholder: "n", parse: (value) => readCount(name, value, least, most) };
}
