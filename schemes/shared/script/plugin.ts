// attestlab/plugin: what a scheme written in TypeScript or JavaScript declares.
import type {
  ActorStep,
  Exemption,
  Facts,
  Family,
  FlowContext,
  Parcel,
  Phase,
  Strength,
  Traits,
} from "../definition.js";
import type { Notes } from "../notes.js";
import type { RoleTools, ScriptRole } from "./role.js";

export type { Exemption, Facts, Parcel, Strength, Traits } from "../definition.js";
export type { Notes } from "../notes.js";
export type { RoleTools, Written } from "./role.js";

export type Params = Record<string, number | string | boolean>;

/** A value, or a function from a set's parameters to one. */
export type BySet<P, Value> = Value | ((params: P) => Value);

export interface PluginTools<P = Params, Prepared = undefined> extends RoleTools {
  /** The set's parameters, with any that a sweep changed. */
  params: P;
  /** `prepare` returned this value. */
  prepared: Prepared;
}

/** Actors are the roles as a flow sees them. Handing one role's result to another is what sends it. */
export type Actors<Roles> = { [Name in keyof Roles]: Record<Exclude<keyof Roles[Name], "save" | "load">, ActorStep> };

export interface PluginPhase<Roles, P = Params> extends Pick<Phase, "name" | "repeats" | "attemptOpensWith"> {
  flow(actors: Actors<Roles>, context: FlowContext & { params: P }): Promise<Parcel | void>;
}

export interface Plugin<
  P extends Params = Params,
  Prepared = unknown,
  Roles extends Record<string, ScriptRole> = Record<string, Record<string, unknown>>,
> {
  /** The target's name has lower-case letters, digits and hyphens. */
  name: string;
  family: Exclude<Family, "primitive">;
  /** Every row shows this text, such as "TypeScript on BigInt". */
  implementation: string;
  title?: string;
  summary?: string;
  /** The first is the default, and a sweep can change their numbers. Without any there is one, "default". */
  sets?: Record<string, P>;
  /** Loads libraries and tables before anything is timed. The roles of one run may or may not share the result. */
  prepare?(params: P, engine: { simd: boolean }): Prepared | Promise<Prepared>;
  /** The roles are in the order of a diagram's columns. Each call makes a new one, whose methods are its steps. */
  roles: { [Name in keyof Roles]: (tools: PluginTools<P, Prepared>) => Roles[Name] };
  phases: PluginPhase<NoInfer<Roles>, NoInfer<P>>[];
  /** The local inputs that the flows use. */
  inputs?: ("message" | "basename")[];
  /** If a cheat's odds in one round are given, the settings rounds and soundness set `params.rounds`. */
  oddsOfOneRound?: BySet<P, number>;
  traits?: BySet<P, Traits>;
  facts?: BySet<P, Facts>;
  /** If no strength is given, every table says that there is no estimate. One that is given is marked as a claim. */
  strength?: BySet<P, Strength>;
  /** The diagram and rejections use these sentences. */
  notes?: Partial<Notes>;
  /** The conformance suite skips these fields, whose alteration the protocol rightly cannot notice. */
  exemptions?: Exemption[];
}

/** A plug-in that gives a cheat's odds in one round has `params.rounds`, whether or not its sets do. */
export interface PluginWithRounds<P extends Params, Prepared, Roles extends Record<string, ScriptRole>> extends Omit<
  Plugin<NoInfer<P> & { rounds: number }, Prepared, Roles>,
  "sets" | "oddsOfOneRound"
> {
  sets?: Record<string, P>;
  oddsOfOneRound: BySet<NoInfer<P>, number>;
}

/** Returns its argument. It is there for the types. */
export function definePlugin<P extends Params, Prepared, Roles extends Record<string, ScriptRole>>(
  plugin: PluginWithRounds<P, Prepared, Roles>,
): Plugin;
export function definePlugin<P extends Params, Prepared, Roles extends Record<string, ScriptRole>>(
  plugin: Plugin<P, Prepared, Roles>,
): Plugin;
export function definePlugin(plugin: unknown): Plugin {
  return plugin as Plugin;
}
