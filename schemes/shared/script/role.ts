// Roles written in TypeScript or JavaScript: what they are given, and what they give back.
import type { InspectedValue } from "../../../wasm/bindings/outcome.js";

/** A message goes on the wire as its fields, joined in order with no framing. */
export interface Written {
  name: string;
  /** Pairs allow a name to recur. A name such as "0" would lose its place in an object. */
  fields: Record<string, Uint8Array> | (readonly [string, Uint8Array])[];
}

/**
 * Each method is a step, which takes messages and local inputs as bytes and returns a `Written` or nothing.
 * `save` and `load` are optional, and are no steps: they carry what outlives a phase.
 */
export type ScriptRole = object & { save?(): Uint8Array; load?(state: Uint8Array): void };

export interface RoleTools {
  /** The role's only source of randomness, so that a seed can replay a run. */
  random: (length: number) => Uint8Array;
  /** Unless the condition holds, ends the step with a rejection that names the check. */
  check: (condition: boolean, name: string) => void;
  /** Cuts a message into fields. Any other total fails the check "length". */
  split: <const Lengths extends number[]>(
    message: Uint8Array,
    ...lengths: Lengths
  ) => { [At in keyof Lengths]: Uint8Array };
  /** Returns a value that an earlier step must have left. If it is missing or false, this step is out of order. */
  need: <Value>(value: Value | undefined | false, reason: string) => Value;
  /** Names the step's time from here on. The first call in a step names it from its start. */
  part: (name: string) => void;
  /** Offers an intermediate value to `inspect`. */
  show: (name: string, value: Uint8Array | InspectedValue["value"]) => void;
}

/** Makes a new role, with a state of its own. */
export type RoleMaker = (tools: RoleTools) => ScriptRole;
