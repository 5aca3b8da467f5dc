// attestlab/plugin: what a scheme written in TypeScript or JavaScript declares.
import type {
  ActorStep,
  Exemption,
  Facts,
  Family,
  FlowContext,
  Notes,
  Parcel,
  Phase,
  Strength,
  Traits,
} from "../definition.js";
import type { RoleTools, ScriptRole } from "./role.js";

export type { Exemption, Facts, Notes, Parcel, Strength } from "../definition.js";
export type { RoleTools, Written } from "./role.js";
export type { Traits } from "../definition.js";

export type Params = Record<string, number | string | boolean>;

/** A value, or a function from a set's parameters to one. */
export type BySet<P, Value> = Value | ((params: P) => Value);

export interface PluginTools<P = Params, Prepared = undefined> extends RoleTools {
  /** The set's parameters, with any that a sweep changed. */
  params: P;
  /** What `prepare` returned. */
  prepared: Prepared;
}

/** The roles as a flow sees them. Handing one role's result to another is what sends it. */
export type Actors<Roles> = { [Name in keyof Roles]: Record<Exclude<keyof Roles[Name], "save" | "load">, ActorStep> };

export interface PluginPhase<Roles, P = Params> extends Pick<Phase, "name" | "repeats" | "attemptOpensWith"> {
  flow(actors: Actors<Roles>, context: FlowContext & { params: P }): Promise<Parcel | void>;
}

export interface Plugin<
  P extends Params = Params,
  Prepared = unknown,
  Roles extends Record<string, ScriptRole> = Record<string, Record<string, unknown>>,
> {
  /** Lower-case letters, digits and hyphens. It is the target's name. */
  name: string;
  family: Exclude<Family, "primitive">;
  /** Shown on every row, such as "TypeScript on BigInt". */
  implementation: string;
  title?: string;
  summary?: string;
  /** The first is the default, and a sweep can change their numbers. Without any there is one, "default". */
  sets?: Record<string, P>;
  /** Loads libraries and tables before anything is timed. The roles of one run may or may not share the result. */
  prepare?(params: P, engine: { simd: boolean }): Prepared | Promise<Prepared>;
  /** In the order of a diagram's columns. Each call makes a new role, whose methods are its steps. */
  roles: { [Name in keyof Roles]: (tools: PluginTools<P, Prepared>) => Roles[Name] };
  phases: PluginPhase<NoInfer<Roles>, NoInfer<P>>[];
  /** The local inputs that the flows use. */
  inputs?: ("message" | "basename")[];
  /** A cheat's odds in one round. With them, the settings rounds and soundness set `params.rounds`. */
  oddsOfOneRound?: BySet<P, number>;
  traits?: BySet<P, Traits>;
  facts?: BySet<P, Facts>;
  /** Without it, every table says that there is no estimate. */
  strength?: BySet<P, Strength>;
  /** Sentences for the diagram and for rejections. */
  notes?: Partial<Notes>;
  /** For the conformance suite: fields whose alteration the protocol rightly cannot notice. */
  exemptions?: Exemption[];
}

/** Returns its argument. It is there for the types. */
export function definePlugin<P extends Params, Prepared, Roles extends Record<string, ScriptRole>>(
  plugin: Plugin<P, Prepared, Roles>,
): Plugin {
  return plugin as unknown as Plugin;
}
