import { AttestlabError } from "./errors.js";
import type { ModuleFiles } from "./loader.js";
import { didYouMean } from "./spelling.js";
import { baseSetOf, checkChanges } from "./variables.js";

/** A parameter set with its options. */
export interface Choice<SetName extends string = string, Option extends string = string> {
  set: SetName;
  options: readonly Option[];
  settings?: Settings | undefined;
}

/** A number that adjusts a target without being part of its name, such as the rounds. */
export interface Setting {
  /** In camel case. The command line has it as a flag. */
  name: string;
  placeholder: string;
  description: string;
  /** Reads a number or what a person typed, and throws BAD_ARGUMENT otherwise. */
  parse: (value: number | string) => number;
}

export type Settings = Readonly<Record<string, number>>;

/** How a scheme's names map to its modules and their parameters. */
export interface Binding<SetName extends string = string, Option extends string = string> {
  scheme: string;
  /** The first is the default for study. */
  sets: readonly [SetName, ...SetName[]];
  /** A choice has at most one option from each group. */
  optionGroups: readonly (readonly Option[])[];
  settings?: readonly Setting[];
  /** The default for keys that are kept. */
  strongest: Choice<SetName, Option>;
  /** The numbers of a listed set that a name can change, as in `set:w=60`. */
  variables?(set: SetName): Settings;
  files(choice: Choice<SetName, Option>): ModuleFiles;
  params(choice: Choice<SetName, Option>): Record<string, string | number>;
  /** Why this choice should not protect anything, where a better one exists. */
  warning(choice: Choice<SetName, Option>): string | undefined;
}

/** Picks out and checks those of the given values that are this binding's settings. */
export function readSettings(binding: Binding, given: object): Settings {
  const values = given as Record<string, number | string | undefined>;
  const present = (binding.settings ?? []).flatMap(({ name, parse }): [string, number][] =>
    values[name] === undefined ? [] : [[name, parse(values[name])]],
  );
  return Object.fromEntries(present);
}

export function targetName(scheme: string, { set, options }: Choice): string {
  return [`${scheme}/${set}`, ...options].join("+");
}

/** The text that wasm/src/base/params.h reads. */
export function encodeParams(binding: Binding, choice: Choice): string {
  const entries = Object.entries(binding.params(choice));
  return entries.map(([name, value]) => `${name}=${value}`).join(" ");
}

export function allChoices(binding: Binding): Choice[] {
  let combinations: string[][] = [[]];
  for (const group of binding.optionGroups) {
    combinations = combinations.flatMap((chosen) => [chosen, ...group.map((option) => [...chosen, option])]);
  }
  return binding.sets.flatMap((set) => combinations.map((options) => ({ set, options })));
}

function refuse(message: string): never {
  throw new AttestlabError("UNKNOWN_TARGET", message);
}

/** Checks a choice, and puts its options in the binding's order. */
export function checkChoice(binding: Binding, { set, options }: Choice): Choice {
  const { scheme, sets, optionGroups } = binding;
  if (typeof set !== "string" || !Array.isArray(options)) {
    throw new AttestlabError("BAD_ARGUMENT", "set must be a name, and options a list of names.");
  }
  const base = baseSetOf(set);
  if (!sets.includes(base)) refuse(`${scheme} has no set "${base}". ${didYouMean(base, sets)}`);
  const known = optionGroups.flat();
  for (const option of options.map(String).filter((name) => !known.includes(name))) {
    refuse(`${scheme} has no option "${option}". ${known.length > 0 ? didYouMean(option, known) : "It takes none."}`);
  }
  for (const group of optionGroups) {
    const chosen = group.filter((option) => options.includes(option));
    if (chosen.length > 1) refuse(`${scheme} takes only one of the options ${chosen.join(" and ")}.`);
  }
  return { set: checkChanges(binding, set), options: known.filter((option) => options.includes(option)) };
}
