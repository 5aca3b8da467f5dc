// On a toy set, y has the secret's weight for up to a third of the keys. The cheat's heavy fake is then a real key,
// and it wins more often than theory says.
import type { Target } from "../schemes/catalog/targets.js";
import { startRole } from "./roles.js";

/** Returns this seed, or the next one derived from it whose card has a key that a cheat does not get for free. */
export async function seedOfHardKey(target: Target, seed: string): Promise<string> {
  const card = await startRole(target, "card", seed, { inspect: true });
  card.bytes("generateKey");
  const weightOf = (name: string): number => (card.shown.get(name) as number[]).filter(Boolean).length;
  return weightOf("y") === weightOf("s") ? seedOfHardKey(target, `${seed} again`) : seed;
}
