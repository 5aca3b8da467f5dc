// Sweeps of a set's own numbers, such as w. Each combination becomes a target with a name of its own.
import { refuseArgument } from "../../common/errors.js";
import { didYouMean } from "../../common/spelling.js";
import { baseSetOf, changesIn, targetName, type Settings } from "../../wasm/bindings/binding.js";
import { SETTINGS } from "../shared/settings.js";
import { checkCombinations, combinationsOf } from "./settings.js";
import { resolveTarget, selectTargets, type Target } from "./targets.js";

/** A grid stands for every combination of its values. */
export type Grid = Record<string, number | readonly number[]>;

function pointsOf(grid: Grid): Settings[] {
  const lists = Object.entries(grid).map(([name, given]): [string, number[]] => {
    const values = [given].flat();
    if (values.length > 0 && values.every(Number.isFinite)) return [name.toLowerCase(), values];
    return refuseArgument(`${name} needs one number or a list of them.`);
  });
  return combinationsOf(lists);
}

function variableNames({ scheme, choice }: Target): string[] {
  return Object.keys(scheme.binding.variables?.(baseSetOf(choice.set)) ?? {}).map((name) => name.toLowerCase());
}

function refuseUnknown(name: string, targets: Target[]): never {
  if (Object.keys(SETTINGS).some((setting) => setting.toLowerCase() === name)) {
    refuseArgument(`${name} is a setting, with an option of its own, and no parameter of a set.`);
  }
  const known = [...new Set(targets.flatMap(variableNames))];
  const who = targets.length === 1 ? `${targets[0]?.name} has no` : "None of these targets has a";
  const hint =
    known.length > 0 ? `${didYouMean(name, known)} There are ${known.join(", ")}.` : "There is none to change.";
  refuseArgument(`${who} parameter "${name}". ${hint}`);
}

function nameAt(target: Target, point: Settings): string {
  const own = variableNames(target);
  const { set, options } = target.choice;
  const earlier = Object.entries(changesIn(set)).map(([name, value]): [string, number] => [name.toLowerCase(), value]);
  const changes = new Map([...earlier, ...Object.entries(point).filter(([name]) => own.includes(name))]);
  const changed = [baseSetOf(set), ...[...changes].map(([name, value]) => `${name}=${value}`)].join(":");
  return resolveTarget(targetName(target.scheme.binding.scheme, { set: changed, options })).name;
}

/**
 * The names of the targets at each combination. A target that lacks a parameter ignores it, and so stays in the
 * table for comparison. With no patterns, only schemes that have one of the parameters are taken.
 */
export function sweep(patterns: string | readonly string[], grids: Grid | readonly Grid[]): string[] {
  const given = [grids].flat();
  if (!given.every((grid) => typeof grid === "object" && grid !== null)) {
    refuseArgument("A sweep needs an object such as { w: [60, 70] }, or a list of them.");
  }
  checkCombinations(given.length);
  const points = given.flatMap(pointsOf);
  checkCombinations(points.length);
  const names = [...new Set(points.flatMap((point) => Object.keys(point)))];
  const selected = selectTargets(patterns);
  for (const name of names) {
    if (!selected.some((target) => variableNames(target).includes(name))) refuseUnknown(name, selected);
  }
  const isSwept = (target: Target): boolean => variableNames(target).some((name) => names.includes(name));
  const targets = [patterns].flat().length > 0 ? selected : selected.filter(isSwept);
  return [...new Set(targets.flatMap((target) => points.map((point) => nameAt(target, point))))];
}
