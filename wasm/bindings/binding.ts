// How a target's name maps to a module and its parameters. The name holds the set, any changes to the set's numbers, and
// the options, as in `paper-768:n=800+qc`. So a changed set goes wherever a name does. Settings travel beside the name.
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import type { Setting } from "../../common/setting.js";
import { didYouMean } from "../../common/spelling.js";
import type { ModuleFiles } from "./loader.js";

export interface Choice<SetName extends string = string, Option extends string = string> {
  set: SetName;
  options: readonly Option[];
  settings?: Settings | undefined;
}

export type Settings = Readonly<Record<string, number>>;

/** A binding maps a scheme's names to its modules and their parameters. */
export interface Binding<SetName extends string = string, Option extends string = string> {
  scheme: string;
  /** The first is the default for study. */
  sets: readonly [SetName, ...SetName[]];
  /** A choice has at most one option from each group. */
  optionGroups: readonly (readonly Option[])[];
  settings?: readonly Setting[];
  /** Keys that are kept default to this choice. */
  strongest: Choice<SetName, Option>;
  /** The numbers of a listed set that a name can change, as in `set:w=60`. */
  variables?(set: SetName): Settings;
  files(choice: Choice<SetName, Option>): ModuleFiles;
  params(choice: Choice<SetName, Option>): Record<string, string | number>;
  /** Says why this choice should not protect anything, where a better one exists. */
  warning(choice: Choice<SetName, Option>): string | undefined;
  /** Gives the part of that warning which no estimate in bits accounts for. */
  flaw?(choice: Choice<SetName, Option>): string | undefined;
  /** The constant-time test takes every choice that claims this. A script makes no such claim. */
  isConstantTime?(choice: Choice<SetName, Option>): boolean;
  /** Its keys are made by a search for primes, which that test leaves out. */
  searchesForPrimes?: boolean;
}

/** A judge is a role that gives the verdict on a prover. It holds no key of its own. */
export const isJudge = (role: string): boolean => role === "verifier" || role === "reader";

/** Gives the warning for a choice's user, with the target's name. Whoever makes keys to keep also hears what timing can show. */
export function warningFor(
  binding: Binding,
  choice: Choice,
  makesKeys: boolean,
  weakness = binding.warning(choice),
): string | undefined {
  const timing = binding.isConstantTime?.(choice)
    ? binding.searchesForPrimes && "Its search for primes is not constant time, so make keys where nobody can time it."
    : "It is not constant time, so whoever can time it may learn its secrets.";
  const sentences = [weakness, makesKeys && timing].filter(Boolean);
  return sentences.length > 0 ? `${targetName(binding.scheme, choice)}: ${sentences.join(" ")}` : undefined;
}

/** A script's binding calls this in place of giving files. */
export function noModule(scheme: string): never {
  return refuseArgument(`This needs a WebAssembly module, and ${scheme} is a script, which has none.`);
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
    refuseArgument("set must be a name, and options a list of names.");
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

const NUMBER = /^\s*\d{1,15}(\.\d{1,15})?\s*$/;

/** The listed set that a name starts from. */
export function baseSetOf<SetName extends string>(set: SetName): SetName {
  return set.split(":", 1)[0] as SetName;
}

export function readVariable(name: string, text: string): number {
  return NUMBER.test(text) ? Number(text) : refuseArgument(`${name} must be a number of 0 or more, but got "${text}".`);
}

/** Returns the numbers that a set's name changes. */
export function changesIn(set: string): Settings {
  const changes = set.split(":").slice(1);
  const entries = changes.map((change): [string, number] => {
    const [name = "", ...value] = change.split("=");
    return [name.trim(), readVariable(name, value.join("="))];
  });
  if (new Set(entries.map(([name]) => name)).size < entries.length) refuseArgument(`"${set}" changes a number twice.`);
  return Object.fromEntries(entries);
}

/** Matches the names that a user typed to a set's own, in any letter case. */
export function matchVariables<Value>(
  owner: string,
  names: readonly string[],
  typed: Readonly<Record<string, Value>>,
): Record<string, Value> {
  const entries = Object.entries(typed).map(([given, value]): [string, Value] => {
    const name = names.find((known) => known.toLowerCase() === given.trim().toLowerCase());
    const hint = names.length > 0 ? didYouMean(given, names) : "It has none to change.";
    return [name ?? refuseArgument(`${owner} has no parameter "${given}". ${hint}`), value];
  });
  if (new Map(entries).size < entries.length) refuseArgument(`A parameter of ${owner} is given twice.`);
  return Object.fromEntries(entries);
}

/** Returns the name with its changes in the binding's order and spelling, and without those that change nothing. */
function checkChanges(binding: Binding, set: string): string {
  const base = baseSetOf(set);
  const own = binding.variables?.(base) ?? {};
  const values = { ...own, ...matchVariables(`${binding.scheme}/${base}`, Object.keys(own), changesIn(set)) };
  const changed = Object.keys(own).filter((name) => values[name] !== own[name]);
  return [base, ...changed.map((name) => `${name}=${values[name]}`)].join(":");
}
