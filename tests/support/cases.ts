// Which targets the conformance tests take. The long run takes them all.
import { groupBy } from "../../dist/common/collections.js";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { quickestSetOf, targetsOf, withSettings } from "../../dist/schemes/catalog/targets.js";
import { LONG } from "./builds.ts";

export const isQuickest = ({ scheme, choice }) => choice.set === quickestSetOf(scheme);

/** It has a phase that takes seconds, and many more under the sanitizers. */
export const isSlow = ({ phases }) => phases.some(({ timedOnce }) => timedOnce);

/**
 * A lone option changes the protocol, so the quickest set is taken with and without it. Alternatives, such as
 * kinds of matrix, change only the arithmetic, so the schemes take turns at them.
 */
export function quickestTargets(scheme) {
  const targets = targetsOf(scheme).filter(isQuickest);
  const lone = scheme.binding.optionGroups.filter((group) => group.length === 1).flat();
  const protocols = groupBy(targets, ({ choice }) => choice.options.filter((option) => lone.includes(option)).join());
  return LONG ? targets : [...protocols.values()].map((alike) => alike.at(SCHEMES.indexOf(scheme) % alike.length));
}

/** Those, and each other set once, with the options in turn. */
export function targetsOfEverySet(scheme) {
  if (LONG) return targetsOf(scheme);
  const others = scheme.binding.sets.filter((set) => set !== quickestSetOf(scheme));
  const oneOf = (set, turn) => {
    const targets = targetsOf(scheme).filter(({ choice }) => choice.set === set);
    return targets[turn % targets.length];
  };
  return [...quickestTargets(scheme), ...others.map(oneOf)];
}

/** The target, again with no basename where it has one, and against a revoked signature where it can prove that. */
export function withBasenames(target, both = true) {
  const unlinkable = { label: `${target.name}, no basename`, target, inputs: { basename: null } };
  const usual = { label: target.name, target, inputs: {} };
  if (!both || !target.scheme.inputs.includes("basename")) return [usual];
  if (!target.scheme.operator?.signedList) return [usual, unlinkable];
  const listed = withSettings(target, { ...target.choice.settings, revokedSignatures: 1 });
  return [
    usual,
    unlinkable,
    { label: `${target.name}, a revoked signature`, target: listed, inputs: { basename: "b" } },
  ];
}
