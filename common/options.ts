// The options of a library call are described once, as valibot entries. Their type and their check both follow.
// Import this file as `opt`. Every entry that it makes may be left out, except for `oneOf`.
import * as v from "valibot";
import { refuseValue } from "./errors.js";
import { checkOptionNames } from "./spelling.js";

export type OptionsOf<Entries extends v.ObjectEntries> = v.InferInput<v.ObjectSchema<Entries, undefined>>;

export type Optional<Value> = v.OptionalSchema<v.GenericSchema<Value>, undefined>;

export const text: Optional<string> = v.optional(v.string("text"));
export const flag: Optional<boolean> = v.optional(v.boolean("true or false"));

export const callback = <Callback>(): Optional<Callback> =>
  v.optional(v.custom((value) => typeof value === "function", "a function"));

/** Whatever reads this option checks it, and can say more about what is wrong. */
export const unchecked = <Value>(): Optional<Value> => v.optional(v.custom(() => true));

/** Null means no signal, as it does for `fetch`. A controller in its signal's place would never cancel anything. */
export const signal: Optional<AbortSignal> = v.optional(
  v.custom((value) => value === null || "aborted" in Object(value), "an AbortSignal, such as a controller's signal"),
);

export function above0(most: number): Optional<number> {
  const rule = `a number above 0 and at most ${most}`;
  return v.optional(v.pipe(v.number(rule), v.gtValue(0, rule), v.maxValue(most, rule)));
}

export function oneOf<const Name extends string>(names: readonly Name[]): v.GenericSchema<Name> {
  return v.picklist(names, `one of ${names.join(", ")}`);
}

/** Throws BAD_ARGUMENT for a misspelt option or a wrong value. Each schema's message completes "must be …". */
export function check(entries: v.ObjectEntries, options: unknown): void {
  checkOptionNames(options, Object.keys(entries));
  const [issue] = v.safeParse(v.object(entries), options, { abortEarly: true }).issues ?? [];
  if (issue) refuseValue(v.getDotPath(issue) ?? "", issue.message, issue.input);
}

/** Leaves out the options that are meant for another call. */
export function pick<Entries extends v.ObjectEntries>(entries: Entries, options: object): OptionsOf<Entries> {
  return Object.fromEntries(Object.entries(options).filter(([name]) => name in entries)) as OptionsOf<Entries>;
}
