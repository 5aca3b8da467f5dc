// The built-in schemes that a script plays. A role's worker loads these alone, and the larger part only if it must.
import ecdsa from "../baselines/ecdsa.js";
import mlDsa from "../baselines/ml-dsa.js";
import type { Scheme } from "../shared/definition.js";
import { schemeOf } from "./plugins/adapt.js";

export const BASELINES: readonly Scheme[] = [schemeOf(mlDsa), schemeOf(ecdsa)];

export async function findScripted(name: string): Promise<Scheme> {
  const isNamed = ({ binding }: Scheme): boolean => binding.scheme === name;
  const found = BASELINES.find(isNamed) ?? (await import("../codes/plain-twins.js")).PLAIN_TWINS.find(isNamed);
  if (!found) throw new Error(`no script plays "${name}"`);
  return found;
}
