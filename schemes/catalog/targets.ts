// A target is `scheme[/set][:name=number…][+option…]`, in any letter case.
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import { didYouMean } from "../../common/spelling.js";
import {
  allChoices,
  checkChoice,
  readSettings,
  targetName,
  type Choice,
  type Settings,
} from "../../wasm/bindings/binding.js";
import type { Facts, Family, Phase, Scheme, Strength, Traits } from "../shared/definition.js";
import type { SETTINGS } from "../shared/settings.js";
import { PRIMITIVES } from "./list.js";
import { allSchemes, schemesAndPrimitives } from "./registry.js";

export interface Target {
  /** The name is in full: `scheme/set+option`. */
  name: string;
  scheme: Scheme;
  choice: Choice;
  phases: Phase[];
}

/** `list` gives this description of each target. */
export interface TargetInfo {
  target: string;
  scheme: string;
  family: Family;
  /** This names the language and any library. Compare times only with that in mind. */
  implementation: string;
  /** A plug-in's target names its file here, as the user gave it. */
  plugin?: string;
  /** A building block has no traits, and a plug-in may give none. */
  traits: Traits | null;
  roles: string[];
  phases: string[];
  settings: Settings;
  facts: Facts;
  strength: Strength | null;
}

const CORE_IMPLEMENTATION = "C in WebAssembly";

export function makeTarget(scheme: Scheme, choice: Choice): Target {
  return { name: targetName(scheme.binding.scheme, choice), scheme, choice, phases: scheme.phases(choice) };
}

export function withSettings(
  { scheme, choice }: Target,
  given: Partial<Record<keyof typeof SETTINGS, unknown>>,
): Target {
  return makeTarget(scheme, { ...choice, settings: readSettings(scheme.binding, given) });
}

export function targetsOf(scheme: Scheme): Target[] {
  return allChoices(scheme.binding).map((choice) => makeTarget(scheme, choice));
}

export function defaultTargetOf(scheme: Scheme): Target {
  return makeTarget(scheme, { set: scheme.binding.sets[0], options: [] });
}

/** Every name that resolves: each target in full, and the short form of those on a default set. */
function spellings(): string[] {
  const full = schemesAndPrimitives().flatMap(targetsOf);
  const onDefaultSet = full.filter(
    ({ scheme, choice }) => scheme !== PRIMITIVES && choice.set === scheme.binding.sets[0],
  );
  const short = onDefaultSet.map(({ scheme, choice }) => [scheme.binding.scheme, ...choice.options].join("+"));
  return [...short, ...full.map(({ name }) => name)];
}

function normalise(text: string): string {
  if (typeof text !== "string") refuseArgument(`A target must be a name, but got ${typeof text}.`);
  return text.trim().toLowerCase();
}

function unknownTarget(text: string, names: string[]): AttestlabError {
  return new AttestlabError("UNKNOWN_TARGET", `There is no target "${text}". ${didYouMean(text.trim(), names)}`);
}

function tryResolve(text: string): Target | undefined {
  const [path = "", ...options] = normalise(text).split("+");
  const [listed = "", ...changes] = path.split(":");
  const [schemeName, ...rest] = listed.split("/");
  const scheme = schemesAndPrimitives().find(({ binding }) => binding.scheme === schemeName);
  if (!scheme) return undefined;
  const { binding } = scheme;
  const set = rest.length > 0 ? rest.join("/") : binding.sets[0];
  const known = binding.sets.includes(set) && options.every((option) => binding.optionGroups.flat().includes(option));
  return known ? makeTarget(scheme, checkChoice(binding, { set: [set, ...changes].join(":"), options })) : undefined;
}

/** The set on which the slowest tests run. */
export const quickestSetOf = ({ quickestSet, binding }: Scheme): string => quickestSet ?? binding.sets[0];

export function requireProtocol({ name, scheme }: Target): void {
  if (scheme.family === "primitive")
    refuseArgument(`${name} is a building block with no messages. Time it with bench.`);
}

export function resolveTarget(text: string): Target {
  const target = tryResolve(text);
  if (target) return target;
  const members = allSchemes()
    .filter(({ family }) => family === normalise(text))
    .map(({ binding }) => binding.scheme);
  if (members.length === 0) throw unknownTarget(text, spellings());
  throw new AttestlabError("UNKNOWN_TARGET", `"${text}" is a family. Name one of its schemes: ${members.join(", ")}.`);
}

/**
 * Resolves a name for whatever makes keys to keep. A scheme's name alone means its strongest set and options, and
 * options alone go with its strongest set.
 */
export function resolveTargetToKeep(text: string): Target {
  const named = resolveTarget(text);
  if (/[/:]/.test(text)) return named;
  const { strongest } = named.scheme.binding;
  const { options } = named.choice;
  return makeTarget(named.scheme, options.length > 0 ? { set: strongest.set, options } : strongest);
}

/** Each piece takes time linear in the name's length, whatever the pattern. */
function matchesWildcards(name: string, pattern: string): boolean {
  const [first = "", ...pieces] = pattern.split("*");
  const last = pieces.pop() ?? "";
  let at = name.startsWith(first) ? first.length : -1;
  for (const piece of pieces) {
    const found = at < 0 ? -1 : name.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && name.endsWith(last) && name.length - last.length >= at;
}

/** `ofScheme` says what a whole scheme stands for. Building blocks are matched only when asked for by name. */
function expand(text: string, ofScheme: (scheme: Scheme) => Target[]): Target[] {
  const pattern = normalise(text);
  if (pattern === PRIMITIVES.family) return targetsOf(PRIMITIVES);
  const whole = allSchemes().filter(({ family, binding }) => family === pattern || binding.scheme === pattern);
  if (whole.length > 0) return whole.flatMap(ofScheme);

  const matching = (schemes: readonly Scheme[]): Target[] =>
    schemes.flatMap(targetsOf).filter(({ name }) => matchesWildcards(name, pattern));
  const candidates = pattern.includes("*")
    ? [matching(allSchemes()), matching([PRIMITIVES])]
    : [[tryResolve(text) ?? []].flat()];
  const found = candidates.find((targets) => targets.length > 0);
  if (found) return found;
  throw unknownTarget(text, [...spellings(), ...new Set(schemesAndPrimitives().map(({ family }) => family))]);
}

function select(patterns: string | readonly string[], ofScheme: (scheme: Scheme) => Target[]): Target[] {
  const texts = [patterns].flat();
  const targets = texts.length === 0 ? allSchemes().flatMap(ofScheme) : texts.flatMap((text) => expand(text, ofScheme));
  return [...new Map(targets.map((target) => [target.name, target])).values()];
}

/** Takes targets, families and patterns with `*`. A scheme means its default target, and no pattern means all. */
export function selectTargets(patterns: string | readonly string[] = []): Target[] {
  return select(patterns, (scheme) => [defaultTargetOf(scheme)]);
}

/** Here a scheme stands for all of its targets. */
export const selectEveryTarget = (patterns: string | readonly string[]): Target[] => select(patterns, targetsOf);

export const isFamily = (text: string): boolean => allSchemes().some(({ family }) => family === normalise(text));

export function describeTarget({ name, scheme, choice, phases }: Target): TargetInfo {
  const constantTime = scheme.binding.isConstantTime?.(choice) ?? false;
  return {
    target: name,
    scheme: scheme.binding.scheme,
    family: scheme.family,
    implementation: scheme.script?.implementation(choice) ?? CORE_IMPLEMENTATION,
    ...(scheme.script?.plugin && { plugin: scheme.script.plugin.name }),
    traits: scheme.traits ? { ...scheme.traits(choice), constantTime } : null,
    roles: [...scheme.roles],
    phases: phases.filter(({ hidden }) => !hidden).map((phase) => phase.name),
    settings: choice.settings ?? {},
    facts: scheme.facts?.(choice) ?? {},
    strength: scheme.strength(choice),
  };
}
