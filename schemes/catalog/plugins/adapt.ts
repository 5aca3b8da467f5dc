// Turns a plug-in into a definition like any other.
import { baseSetOf, changesIn, type Binding, type Choice } from "../../../wasm/bindings/binding.js";
import type { Facts, Phase, PluginSource, Scheme, Strength } from "../../shared/definition.js";
import { COMMON_CHECKS } from "../../shared/notes.js";
import type { BySet, Params, Plugin } from "../../shared/script/plugin.js";
import { noModule, type RoleMaker } from "../../shared/script/role.js";
import { chosenRounds, SETTINGS } from "../../shared/settings.js";
import { noEstimate, strongestOf } from "../../shared/strength.js";
import { blame, guardFlow } from "./blame.js";

/** The odds that a set reaches when it has no rounds of its own. */
const DEFAULT_SOUNDNESS_BITS = 128;

/** `source` is absent for a plug-in that is built in. */
export function schemeOf(plugin: Plugin, source?: PluginSource): Scheme {
  const origin = source?.name ?? plugin.name;
  const sets = plugin.sets ?? { default: {} };
  const [first = "", ...others] = Object.keys(sets);
  const hasRounds = plugin.oddsOfOneRound !== undefined;

  function valueAt<Value>(key: string, given: BySet<Params, Value>, params: Params): Value {
    try {
      return typeof given === "function" ? (given as (params: Params) => Value)(params) : given;
    } catch (cause) {
      throw blame(origin, key, cause);
    }
  }

  const bitsOfOneRound = (params: Params): number =>
    -Math.log2(valueAt("oddsOfOneRound", plugin.oddsOfOneRound ?? 1, params));

  function paramsOf({ set, settings = {} }: Choice): Params {
    const params = { ...sets[baseSetOf(set)], ...changesIn(set) };
    if (!hasRounds) return params;
    const roundsFor = (bits: number): number => Math.ceil(bits / bitsOfOneRound(params));
    return {
      ...params,
      rounds: chosenRounds(settings, roundsFor) ?? params.rounds ?? roundsFor(DEFAULT_SOUNDNESS_BITS),
    };
  }

  function strength(choice: Choice): Strength {
    if (choice.set !== baseSetOf(choice.set)) return noEstimate("Its numbers were changed, and no attack was costed.");
    if (plugin.strength === undefined) return noEstimate("The plug-in gives none.");
    return valueAt("strength", plugin.strength, paramsOf(choice));
  }

  function facts(choice: Choice): Facts {
    const params = paramsOf(choice);
    const rounds = Number(params.rounds);
    const derived = hasRounds && { rounds, soundnessBits: rounds * bitsOfOneRound(params) };
    return { ...derived, ...valueAt("facts", plugin.facts ?? {}, params) };
  }

  function phases(choice: Choice): Phase[] {
    const params = paramsOf(choice);
    return plugin.phases.map((phase) => ({
      ...phase,
      flow: guardFlow(origin, phase.name, (actors, context) => phase.flow(actors, { ...context, params })),
    }));
  }

  async function load(choice: Choice, simd: boolean): Promise<Record<string, RoleMaker>> {
    const params = paramsOf(choice);
    try {
      const prepared = await plugin.prepare?.(params, { simd });
      const makers = Object.entries(plugin.roles).map(([role, make]): [string, RoleMaker] => [
        role,
        (tools) => make({ ...tools, params, prepared }),
      ]);
      return Object.fromEntries(makers);
    } catch (cause) {
      throw blame(origin, "prepare", cause);
    }
  }

  const isVariable = ([name, value]: [string, unknown]): boolean =>
    typeof value === "number" && !(hasRounds && name === "rounds");

  const binding: Binding = {
    scheme: plugin.name,
    sets: [first, ...others],
    optionGroups: [],
    settings: hasRounds ? [SETTINGS.soundness, SETTINGS.rounds] : [],
    strongest: { set: strongestOf([first, ...others], (set) => strength({ set, options: [] })), options: [] },
    variables: (set) =>
      Object.fromEntries(Object.entries(sets[set] ?? {}).filter(isVariable)) as Record<string, number>,
    files: () => noModule(plugin.name),
    params: () => ({}),
    warning: (choice) => strength(choice).warning ?? undefined,
  };

  const { traits, notes } = plugin;
  return {
    binding,
    script: {
      implementation: () => plugin.implementation,
      ...(source && { plugin: source }),
      load: (choice, build) => load(choice, build === "simd"),
    },
    family: plugin.family,
    title: plugin.title ?? plugin.name,
    summary: plugin.summary ?? `A plug-in, from ${origin}.`,
    roles: Object.keys(plugin.roles),
    inputs: plugin.inputs ?? (plugin.family === "identification" ? [] : ["message"]),
    notes: {
      parts: notes?.parts ?? {},
      messages: notes?.messages ?? {},
      checks: { length: COMMON_CHECKS.length, ...notes?.checks },
    },
    exemptions: plugin.exemptions ?? [],
    ...(traits && { traits: (choice) => valueAt("traits", traits, paramsOf(choice)) }),
    phases,
    facts,
    strength,
  };
}
