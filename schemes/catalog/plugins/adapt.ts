// Turns a plug-in into a definition like any other.
import { AttestlabError, messageOf } from "../../../common/errors.js";
import { baseSetOf, changesIn, noModule, type Binding, type Choice } from "../../../wasm/bindings/binding.js";
import type { Build } from "../../../wasm/bindings/loader.js";
import type { ActorStep, Facts, Parcel, Phase, PluginSource, Scheme, Strength } from "../../shared/definition.js";
import { COMMON_CHECKS } from "../../shared/notes.js";
import type { BySet, Params, Plugin } from "../../shared/script/plugin.js";
import type { RoleMaker } from "../../shared/script/role.js";
import { chosenRounds, SETTINGS } from "../../shared/settings.js";
import { noEstimate, strongestOf } from "../../shared/strength.js";

/** The odds that a set reaches when it has no rounds of its own. */
const DEFAULT_SOUNDNESS_BITS = 128;

type Actors = Record<string, Record<string, ActorStep>>;
type Flow = Phase<Actors>["flow"];

/** An error from a plug-in's own code names its file. */
function pluginError(origin: string, place: string, cause: unknown): AttestlabError {
  const reason = messageOf(cause).replace(/[.?]?$/, (end) => end || ".");
  return new AttestlabError("PLUGIN_FAILED", `The plug-in "${origin}" failed in ${place}: ${reason}`, { cause });
}

/** Anything else would reach the role as an empty or a garbled message. */
function checkInput(input: unknown, call: string): void {
  if (input instanceof Promise) {
    input.catch(() => undefined);
    throw new Error(`an input of ${call} is a promise. Put await before it`);
  }
  const isParcel = typeof input === "object" && input !== null && "name" in input;
  if (input === undefined || isParcel || input instanceof Uint8Array) return;
  throw new Error(`an input of ${call} is neither another step's result nor a Uint8Array`);
}

/** What a step throws, a rejection included, passes through as it is. */
function guardFlow(origin: string, phase: string, flow: Flow): Flow {
  return async (actors, context) => {
    const fromSteps: unknown[] = [];
    const open = new Set<Promise<unknown>>();
    const watch = (role: string, actor: Actors[string], step: string): ActorStep => {
      return (...inputs) => {
        for (const input of inputs) checkInput(input, `${role}.${step}`);
        const result = (actor[step] as ActorStep)(...inputs);
        open.add(result);
        result
          .catch((error: unknown) => fromSteps.push(error))
          .finally(() => open.delete(result))
          .catch(() => undefined);
        return result;
      };
    };
    const watched = Object.entries(actors).map(([role, actor]): [string, Actors[string]] => [
      role,
      new Proxy({}, { get: (_, step) => watch(role, actor, String(step)) }),
    ]);
    let result: Parcel | void;
    try {
      result = await flow(Object.fromEntries(watched), context);
    } catch (error) {
      throw fromSteps.includes(error) ? error : pluginError(origin, `the phase "${phase}"`, error);
    }
    // A flow that forgot an await, or caught a rejection, must not pass for accepted.
    await Promise.allSettled(open);
    if (fromSteps.length > 0) throw fromSteps[0];
    return result;
  };
}

export function schemeOf(plugin: Plugin, source: PluginSource): Scheme {
  const origin = source.name;
  const sets = plugin.sets ?? { default: {} };
  const [first = "", ...others] = Object.keys(sets);
  const hasRounds = plugin.oddsOfOneRound !== undefined;

  function valueAt<Value>(key: string, given: BySet<Params, Value>, params: Params): Value {
    try {
      return typeof given === "function" ? (given as (params: Params) => Value)(params) : given;
    } catch (cause) {
      throw pluginError(origin, key, cause);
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
    const claimed = valueAt("strength", plugin.strength, paramsOf(choice));
    return { ...claimed, label: `claimed ${claimed.level} by its author` };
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

  async function load(choice: Choice, build: Build): Promise<Record<string, RoleMaker>> {
    const params = paramsOf(choice);
    try {
      const prepared = await plugin.prepare?.(params, { simd: build === "simd" });
      const roles = Object.entries(plugin.roles);
      return Object.fromEntries(roles.map(([role, make]) => [role, (tools) => make({ ...tools, params, prepared })]));
    } catch (cause) {
      throw pluginError(origin, "prepare", cause);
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
  // A plug-in's sentence says what must hold, so by itself it would read as the opposite of what happened.
  const refusals = Object.entries(notes?.checks ?? {}).map(
    ([name, rule]) => [name, `The message breaks the rule “${rule}”`] as const,
  );
  return {
    binding,
    script: {
      implementation: () => plugin.implementation,
      plugin: source,
      load,
    },
    family: plugin.family,
    title: plugin.title ?? plugin.name,
    summary: plugin.summary ?? `A plug-in, from ${origin}.`,
    roles: Object.keys(plugin.roles),
    inputs: plugin.inputs ?? (plugin.family === "identification" ? [] : ["message"]),
    notes: {
      parts: notes?.parts ?? {},
      messages: notes?.messages ?? {},
      checks: { length: COMMON_CHECKS.length, ...Object.fromEntries(refusals) },
    },
    exemptions: plugin.exemptions ?? [],
    ...(traits && { traits: (choice) => valueAt("traits", traits, paramsOf(choice)) }),
    phases,
    facts,
    strength,
  };
}
