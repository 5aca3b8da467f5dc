// The settings that schemes declare, as options of the library and flags of the command line.
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import type { Setting } from "../../common/setting.js";
import type { Settings } from "../../wasm/bindings/binding.js";
import type { Scheme } from "../shared/definition.js";
import { SETTINGS, type SchemeSetting } from "../shared/settings.js";
import { withSettings, type Target } from "./targets.js";

type ByName<Value, Kind = SchemeSetting> = {
  -readonly [Name in keyof typeof SETTINGS as (typeof SETTINGS)[Name] extends Kind ? Name : never]: Value;
};

export const ALL_SETTINGS: readonly SchemeSetting[] = Object.values(SETTINGS);
export const KEY_SETTINGS = ALL_SETTINGS.filter(({ isPartOfKey }) => isPartOfKey);

function optionsFor<Value, Kind = SchemeSetting>(
  settings: readonly Setting[],
): ByName<ReturnType<typeof opt.unchecked<Value>>, Kind> {
  return Object.fromEntries(settings.map(({ name }) => [name, opt.unchecked()])) as never;
}

export const SETTING_OPTIONS = optionsFor<number | string>(ALL_SETTINGS);
export const KEY_OPTIONS = optionsFor<number | string, { isPartOfKey: true }>(KEY_SETTINGS);
/** In a benchmark, a list times each of its values. */
export const SWEEP_OPTIONS = optionsFor<number | string | readonly (number | string)[]>(ALL_SETTINGS);

export type GivenSettings = opt.OptionsOf<typeof SETTING_OPTIONS>;
export type KeySettings = opt.OptionsOf<typeof KEY_OPTIONS>;

export const MOST_COMBINATIONS = 64;

export function checkCombinations(count: number): void {
  if (count >= 1 && count <= MOST_COMBINATIONS) return;
  throw new AttestlabError("LIMIT", `A sweep takes from 1 to ${MOST_COMBINATIONS} combinations of values.`);
}

export const refuseRevocation = ({ binding }: Scheme): never =>
  refuseArgument(`${binding.scheme} has no revocation: its specification defines none.`);

/** Beside others a target just ignores a list. Alone, it must not seem to have been run against one. */
export function checkRevocable(
  targets: readonly Target[],
  { revoked, revokedSignatures }: { revoked?: unknown; revokedSignatures?: unknown },
): void {
  const [first] = targets;
  const canNever = ({ scheme: { operator } }: Target): boolean => operator !== undefined && !operator.leak;
  if ((revoked ?? revokedSignatures) !== undefined && first && targets.every(canNever)) refuseRevocation(first.scheme);
}

/** Takes only what is part of a key, and never a public fixture. */
export function withSettingsToKeep(target: Target, given: KeySettings): Target {
  const fixed = Object.fromEntries(ALL_SETTINGS.map(({ name, whenKept }) => [name, whenKept]));
  return withSettings(target, { ...fixed, ...opt.pick(KEY_OPTIONS, given) });
}

/** Every combination of one value for each name. Settings and a set's own numbers are swept alike. */
export function combinationsOf(lists: [name: string, values: readonly number[]][]): Settings[] {
  let combinations: Settings[] = [{}];
  for (const [name, given] of lists) {
    const values = [...new Set(given)];
    checkCombinations(combinations.length * values.length);
    combinations = combinations.flatMap((chosen) => values.map((value) => ({ ...chosen, [name]: value })));
  }
  return combinations;
}

/** A target that was chosen by strength keeps its odds, unless the user's own settings decide the rounds. */
export function addSettings(target: Target, given: GivenSettings): Target {
  const keepsOdds = given.rounds === undefined && given.soundness === undefined;
  return withSettings(target, keepsOdds ? { ...given, soundness: target.choice.settings?.soundness } : given);
}

export function sweepSettings(target: Target, swept: opt.OptionsOf<typeof SWEEP_OPTIONS>): Target[] {
  const lists = (target.scheme.binding.settings ?? []).flatMap(({ name, parse }): [string, number[]][] => {
    const given = swept[name as keyof GivenSettings];
    return given === undefined ? [] : [[name, [given].flat().map(parse)]];
  });
  return combinationsOf(lists).map((settings) => addSettings(target, settings));
}
