// A set's name can change its numbers: `paper-768:n=800:w=60`. So such a set goes wherever a name does.
import type { Binding, Settings } from "./binding.js";
import { refuseArgument } from "./errors.js";
import { didYouMean } from "./spelling.js";

const NUMBER = /^\s*\d{1,15}(\.\d{1,15})?\s*$/;

/** The listed set that a name starts from. */
export function baseSetOf<SetName extends string>(set: SetName): SetName {
  return set.split(":", 1)[0] as SetName;
}

export function readVariable(name: string, text: string): number {
  return NUMBER.test(text) ? Number(text) : refuseArgument(`${name} must be a number of 0 or more, but got "${text}".`);
}

/** What a name changes. */
export function changesIn(set: string): Settings {
  const changes = set.split(":").slice(1);
  const entries = changes.map((change): [string, number] => {
    const [name = "", ...value] = change.split("=");
    return [name.trim(), readVariable(name, value.join("="))];
  });
  if (new Set(entries.map(([name]) => name)).size < entries.length) refuseArgument(`"${set}" changes a number twice.`);
  return Object.fromEntries(entries);
}

/** The name with its changes in the binding's order and spelling, and without those that change nothing. */
export function checkChanges(binding: Binding, set: string): string {
  const base = baseSetOf(set);
  const own = binding.variables?.(base) ?? {};
  const names = Object.keys(own);
  const values = { ...own };
  for (const [typed, value] of Object.entries(changesIn(set))) {
    const name = names.find((known) => known.toLowerCase() === typed.toLowerCase());
    if (name === undefined) {
      const hint = names.length > 0 ? didYouMean(typed, names) : "It has none to change.";
      refuseArgument(`${binding.scheme}/${base} has no parameter "${typed}". ${hint}`);
    }
    values[name] = value;
  }
  const changed = names.filter((name) => values[name] !== own[name]);
  return [base, ...changed.map((name) => `${name}=${values[name]}`)].join(":");
}
