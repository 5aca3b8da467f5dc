// Chooses targets on equal terms: one strength, one cheat's odds and one language.
import { groupBy } from "../../common/collections.js";
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { readCount } from "../../common/setting.js";
import type { Scheme } from "../shared/definition.js";
import { MOST_BITS } from "../shared/settings.js";
import { BROKEN_BELOW_BITS, STRONG_FROM_BITS } from "../shared/strength.js";
import { SCRIPTED } from "./list.js";
import {
  describeTarget,
  isFamily,
  selectEveryTarget,
  selectTargets,
  withSettings,
  type Target,
  type TargetInfo,
} from "./targets.js";

const STRENGTH_OPTION = {
  /** Takes each scheme's cheapest set that has this many bits and no known weakness, at odds to match. */
  strength: opt.unchecked<number | string>(),
};

export const TERMS_OPTIONS = {
  ...STRENGTH_OPTION,
  /** A family stands for each scheme's first set, as the papers had them, and not for those of 128 bits. */
  asPublished: opt.flag,
};

export type TermsOptions = opt.OptionsOf<typeof TERMS_OPTIONS>;

export interface Terms {
  strengthBits: number;
  leftOut: { scheme: string; reason: string }[];
}

export interface Chosen {
  targets: Target[];
  /** There are terms if any target was chosen by its strength. */
  terms?: Terms | undefined;
}

/** Gives the target the rounds that the strength needs, if they are not its own. A forger tries offline, and so needs more. */
function atOdds(target: Target, bits: number): Target {
  const { scheme } = target;
  const soundness = scheme.family === "signature" ? Math.max(bits, BROKEN_BELOW_BITS) : bits;
  const adjusted = withSettings(target, { soundness });
  return scheme.facts?.(adjusted.choice).rounds === scheme.facts?.(target.choice).rounds ? target : adjusted;
}

interface Candidate {
  target: Target;
  bits: number;
  /** The set's strength with unlimited rounds. It ranks sets by cost, since a weaker one is taken to be cheaper. */
  mostBits: number;
  flaw: string | undefined;
}

function rateCandidate(listed: Target, wanted: number): Candidate {
  const target = atOdds(listed, wanted);
  const { scheme, choice } = target;
  const strength = scheme.strength(choice);
  const breakage = strength?.level === "broken" ? (strength.warning ?? "It is broken.") : undefined;
  const mostBits = scheme.strength(atOdds(listed, MOST_BITS).choice)?.estimatedBits ?? 0;
  return { target, bits: strength?.estimatedBits ?? 0, mostBits, flaw: scheme.binding.flaw?.(choice) ?? breakage };
}

/** Takes some targets of one scheme. Of equally strong sets the first is the cheapest. It gives a reason if none will do. */
function cheapestOf(scheme: Scheme, targets: [Target, ...Target[]], wanted: number): Target[] | string {
  if (scheme.family === "primitive") return targets;
  const candidates = targets.map((target) => rateCandidate(target, wanted));
  const reaching = candidates.filter(({ bits }) => bits >= wanted).sort((a, b) => a.mostBits - b.mostBits);
  const sound = reaching.filter(({ flaw }) => flaw === undefined);
  const cheapest = sound.filter(({ mostBits }) => mostBits === sound[0]?.mostBits).map(({ target }) => target);

  // Whoever loads a plug-in wants to see it, and its sets may be unrelated schemes.
  if (scheme.script?.plugin) return cheapest.length > 0 ? cheapest : [atOdds(targets[0], wanted)];
  if (cheapest.length > 0) return cheapest.slice(0, 1);
  if (reaching[0]) return `${reaching[0].target.name} has a known weakness. ${reaching[0].flaw}`;
  const { target, bits } = candidates.reduce((best, other) => (other.bits > best.bits ? other : best));
  return bits > 0 ? `Its best, ${target.name}, has ${bits} bits.` : `${target.name} has no estimate, or is broken.`;
}

/** Families, and no pattern at all, stand for targets of 128 bits. Other patterns keep their meaning, unless `strength` is given. */
export function chooseTargets(patterns: string | readonly string[], { strength, asPublished }: TermsOptions): Chosen {
  if (asPublished && strength !== undefined) refuseArgument("Give a strength or ask for the published sets, not both.");
  if (asPublished) return { targets: selectTargets(patterns) };
  const strengthBits = readCount("strength", strength ?? STRONG_FROM_BITS, 1, MOST_BITS);
  const leftOut = new Map<string, string>();
  let isByStrength = false;

  function choose(some: string[]): Target[] {
    const isSurvey = some.every(isFamily);
    if (!isSurvey && strength === undefined) return selectTargets(some);
    isByStrength = true;
    const named = selectEveryTarget(some).filter(({ scheme }) => !isSurvey || !SCRIPTED.includes(scheme));
    return [...groupBy(named, ({ scheme }) => scheme)].flatMap(([scheme, own]) => {
      const chosen = cheapestOf(scheme, own, strengthBits);
      if (typeof chosen !== "string") return chosen;
      leftOut.set(scheme.binding.scheme, chosen);
      return [];
    });
  }

  const texts = [patterns].flat();
  const found = texts.length === 0 ? choose([]) : texts.flatMap((text) => choose([text]));
  const targets = [...new Map(found.map((target) => [target.name, target])).values()];
  if (targets.length === 0) {
    const reason = leftOut.size === 1 ? ` ${[...leftOut.values()].join()}` : "";
    throw new AttestlabError(
      "UNKNOWN_TARGET",
      `Nothing named has ${strengthBits} bits and no known weakness.${reason}`,
    );
  }
  const terms = { strengthBits, leftOut: Array.from(leftOut, ([scheme, reason]) => ({ scheme, reason })) };
  return isByStrength ? { targets, terms } : { targets };
}

/** Describes the targets that the patterns select. Without a strength, a scheme stands for all of its targets. */
export function list(
  patterns: string | readonly string[] = [],
  options: opt.OptionsOf<typeof STRENGTH_OPTION> = {},
): TargetInfo[] {
  opt.check(STRENGTH_OPTION, options);
  const targets =
    options.strength === undefined ? selectEveryTarget(patterns) : chooseTargets(patterns, options).targets;
  return targets.map(describeTarget);
}
