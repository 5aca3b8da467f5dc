// The settings that schemes declare, as options of the library and flags of the command line.
import { readSettings, type Setting } from "../wasm/bindings/binding.js";
import { AttestlabError } from "../wasm/bindings/errors.js";
import { SCHEMES } from "./list.js";
import { makeTarget, type Target } from "./targets.js";

/** A target that has no such setting ignores it. */
export interface GivenSettings {
  /** The number of rounds, in place of the set's own. */
  rounds?: number | string | undefined;
  /** Takes as many rounds as bring a cheat's odds down to this: 32 or "2^-32". */
  soundness?: number | string | undefined;
  /** Signs this many counting bytes in place of the message: 1000 or "25MiB". */
  messageSize?: number | string | undefined;
  /** The number of other platforms' keys on the verifier's revocation list. */
  revoked?: number | string | undefined;
  /** 1 makes a new issuer key where a run would use a public fixture. */
  freshKey?: number | string | undefined;
}

/** In a benchmark, a list times each of its values. */
export type SweptSettings = { [Name in keyof GivenSettings]: GivenSettings[Name] | readonly (number | string)[] };

export const MOST_COMBINATIONS = 64;

const declared = SCHEMES.flatMap(({ binding }) => binding.settings ?? []);

export const SETTINGS: readonly Setting[] = [...new Map(declared.map((setting) => [setting.name, setting])).values()];
export const SETTING_NAMES = SETTINGS.map(({ name }) => name);

export function withSettings({ scheme, choice }: Target, given: GivenSettings): Target {
  return makeTarget(scheme, { ...choice, settings: readSettings(scheme.binding, given) });
}

export function checkCombinations(count: number): void {
  if (count >= 1 && count <= MOST_COMBINATIONS) return;
  throw new AttestlabError("LIMIT", `A sweep takes from 1 to ${MOST_COMBINATIONS} combinations of values.`);
}

/** The target once for each combination of the values. */
export function sweepSettings(target: Target, swept: SweptSettings): Target[] {
  let combinations: GivenSettings[] = [{}];
  for (const { name, parse } of target.scheme.binding.settings ?? []) {
    const given = swept[name as keyof SweptSettings];
    if (given === undefined) continue;
    const values = [...new Set([given].flat().map(parse))];
    checkCombinations(combinations.length * values.length);
    combinations = combinations.flatMap((chosen) => values.map((value) => ({ ...chosen, [name]: value })));
  }
  return combinations.map((settings) => withSettings(target, settings));
}
