// How a role's worker finds a built-in scheme that a script plays, without the list of all schemes.
import { PLAIN_TWINS } from "../codes/definition.js";
import type { Scheme } from "../shared/definition.js";

export function findScripted(name: string): Scheme {
  const found = PLAIN_TWINS.find(({ binding }) => binding.scheme === name);
  if (!found) throw new Error(`no script plays "${name}"`);
  return found;
}
