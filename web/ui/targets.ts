// Targets as the address names them, which may be wrongly.
import { messageOf } from "../../common/errors.js";
import { addSettings, type GivenSettings } from "../../schemes/catalog/settings.js";
import { resolveTarget, type Target } from "../../schemes/catalog/targets.js";

/** This limit is above the length of any name, and short enough to quote. */
const LONGEST_NAME = 80;

export interface ReadTargets {
  targets: Target[];
  /** Each problem says why something in the address was left out. */
  problems: string[];
}

export function readTargets(names: readonly string[], most: number): ReadTargets {
  const targets = new Map<string, Target>();
  const problems = new Set<string>();
  for (const name of names.slice(0, most)) {
    try {
      const target = resolveTarget(name.slice(0, LONGEST_NAME));
      targets.set(target.name, target);
    } catch (error) {
      problems.add(messageOf(error));
    }
  }
  if (names.length > most) problems.add(`The address names ${names.length} targets, and only ${most} are shown.`);
  return { targets: [...targets.values()], problems: [...problems] };
}

export interface AppliedSettings {
  targets: Target[];
  /** A setting that is wrong is left out, and has its reason here. */
  refused: Record<string, string>;
}

export function applySettings(plain: Target[], settings: GivenSettings): AppliedSettings {
  const applied: AppliedSettings = { targets: plain, refused: {} };
  let accepted: GivenSettings = {};
  for (const [name, value] of Object.entries(settings).filter(([, given]) => given !== undefined)) {
    try {
      if (!takesSetting(plain, name)) throw new Error("None of these targets takes this.");
      const more = { ...accepted, [name]: value };
      applied.targets = plain.map((target) => addSettings(target, more));
      accepted = more;
    } catch (error) {
      applied.refused[name] = messageOf(error);
    }
  }
  return applied;
}

export const takesSetting = (targets: readonly Target[], name: string): boolean =>
  targets.some(({ scheme }) => scheme.binding.settings?.some((own) => own.name === name));

/** A family stands for one of these two choices of its sets. */
export const TERMS = { equal: "At 128 bits", published: "As published" };

export const splitNames = (text: string): string[] => text.split(",").filter((name) => name.trim() !== "");

export const joinNames = (targets: readonly Target[]): string => targets.map(({ name }) => name).join(",");
