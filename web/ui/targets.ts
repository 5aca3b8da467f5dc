// Targets as the address names them, which may be wrongly.
import { messageOf } from "../../common/errors.js";
import { SCHEMES } from "../../schemes/catalog/list.js";
import type { GivenSettings } from "../../schemes/catalog/settings.js";
import { defaultTargetOf, resolveTarget, withSettings, type Target } from "../../schemes/catalog/targets.js";

/** This limit is above the length of any name, and short enough to quote. */
const LONGEST_NAME = 80;

export interface ReadTargets {
  targets: Target[];
  /** Each problem says why something in the address was left out. */
  problems: string[];
}

export function readTargets(names: readonly string[], most: number, settings: GivenSettings = {}): ReadTargets {
  const targets = new Map<string, Target>();
  const problems = new Set<string>();
  for (const name of names.slice(0, most)) {
    try {
      const target = resolveTarget(name.slice(0, LONGEST_NAME));
      targets.set(target.name, target); // it stays, with its own settings, if the given ones are wrong
      targets.set(target.name, withSettings(target, settings));
    } catch (error) {
      problems.add(messageOf(error));
    }
  }
  if (names.length > most) problems.add(`The address names ${names.length} targets, and only ${most} are shown.`);
  return { targets: [...targets.values()], problems: [...problems] };
}

export const splitNames = (text: string): string[] => text.split(",").filter((name) => name.trim() !== "");

export const joinNames = (targets: readonly Target[]): string => targets.map(({ name }) => name).join(",");

/** Returns the default target of the first scheme in each family. */
export function oneOfEachFamily(): Target[] {
  const firsts = SCHEMES.filter((scheme) => scheme === SCHEMES.find(({ family }) => family === scheme.family));
  return firsts.map(defaultTargetOf);
}
