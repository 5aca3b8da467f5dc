// How a role's worker finds a built-in scheme that a script plays. It loads the larger part only if it must.
import { BASELINES } from "../baselines/definition.js";
import type { Scheme } from "../shared/definition.js";

export async function findScripted(name: string): Promise<Scheme> {
  const isNamed = ({ binding }: Scheme): boolean => binding.scheme === name;
  const found = BASELINES.find(isNamed) ?? (await import("../codes/definition.js")).PLAIN_TWINS.find(isNamed);
  if (!found) throw new Error(`no script plays "${name}"`);
  return found;
}
