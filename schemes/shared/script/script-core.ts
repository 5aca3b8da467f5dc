// Plays roles that are written in TypeScript or JavaScript, with the calls and outcomes of a WebAssembly Core.
import { joinBytes, toHex, viewBytes } from "../../../common/bytes.js";
import { CheckFailed, isCheckFailed, messageOf, roleError } from "../../../common/errors.js";
import { MAX_INPUT_BYTES, type RoleSetup, type Slot, type StepProgress } from "../../../wasm/bindings/core.js";
import { freshSeed } from "../../../wasm/bindings/fresh-seed.js";
import type { Accepted, InspectedValue, Outcome, Reply, Span } from "../../../wasm/bindings/outcome.js";
import type { RoleMaker, RoleTools, ScriptRole, Written } from "./role.js";
import { RoleGenerator } from "./stream.js";

const NO_STEPS = ["save", "load"];

type RunningRole = { role: ScriptRole; generator: RoleGenerator };

class OutOfOrder extends Error {}

function split(message: Uint8Array, ...lengths: number[]): Uint8Array[] {
  if (message.length !== lengths.reduce((total, length) => total + length, 0)) throw new CheckFailed("length");
  let end = 0;
  return lengths.map((length) => message.subarray(end, (end += length)));
}

function check(condition: boolean, name: string): void {
  // A promise or a byte array would pass for true.
  if (typeof condition !== "boolean") throw new Error(`the check "${name}" got ${typeof condition}, not true or false`);
  if (!condition) throw new CheckFailed(name);
}

function need<Value>(value: Value | undefined | false, reason: string): Value {
  if (value === undefined || value === null || value === false) throw new OutOfOrder(reason);
  return value;
}

function encode(written: Written | undefined): Accepted {
  if (written === undefined) return { accepted: true, name: "", bytes: new Uint8Array(), fields: [] };
  if (written instanceof Promise) {
    written.catch(() => undefined);
    throw new Error("it is async, and a step must finish at once to be timed. Wait for things in prepare");
  }
  if (typeof written?.name !== "string" || typeof written.fields !== "object" || written.fields === null) {
    throw new Error("it must return { name, fields }, or nothing");
  }
  const entries = Array.isArray(written.fields) ? written.fields : Object.entries(written.fields);
  const pieces = entries.map(([name, bytes]) => viewBytes(bytes, `the field "${name}"`));
  let end = 0;
  const fields = entries.map(([name], at) => ({ name, end: (end += pieces[at]?.length ?? 0) }));
  return { accepted: true, name: written.name, bytes: joinBytes(...pieces), fields };
}

export class ScriptCore {
  onProgress: StepProgress | undefined;

  readonly #makers: Record<string, RoleMaker>;
  readonly #origin: string;
  readonly #roles = new WeakMap<Slot, RunningRole>();
  #spans: Span[] = [];
  #values: InspectedValue[] | undefined;
  #partName: string | undefined;
  #partStart = 0;

  /** `origin` names the code in errors. */
  constructor(makers: Record<string, RoleMaker>, origin: string) {
    this.#makers = makers;
    this.#origin = origin;
  }

  create(setup: RoleSetup): Slot {
    const slot = { role: setup.role, address: 1, isUnseeded: setup.isUnseeded };
    const generator = new RoleGenerator(setup.seed, setup.coins);
    const make = this.#makers[setup.role];
    if (!make) throw roleError("BAD_ARGUMENT", `${this.#origin} has no such role`, slot);
    const role: unknown = this.#guard(slot.role, undefined, () => make(this.#toolsFor(setup, generator)));
    if (typeof role !== "object" || role === null || role instanceof Promise) {
      throw roleError("PLUGIN_FAILED", `in ${this.#origin}, a role must return an object of steps at once`, slot);
    }
    this.#roles.set(slot, { role, generator });
    return slot;
  }

  /** Runs a step and times it, with the copies in and out. */
  step(slot: Slot, step: string, inputs: readonly Uint8Array[]): Reply {
    const context = { role: slot.role, step };
    const { role, generator } = this.#roleIn(slot, step);
    const run = NO_STEPS.includes(step) || step in Object.prototype ? undefined : (Reflect.get(role, step) as unknown);
    if (typeof run !== "function") throw roleError("BAD_ARGUMENT", `${this.#origin} has no such step`, context);
    const length = inputs.reduce((total, input) => total + input.length, 0);
    if (length > MAX_INPUT_BYTES) {
      throw roleError("LIMIT", `its inputs take ${length} bytes, and the limit is 4 MiB`, context);
    }

    if (slot.isUnseeded) generator.stir(freshSeed(slot.role));
    this.#spans = [];
    this.#values = this.#partName = undefined;
    this.#partStart = performance.now();
    const outcome = this.#guard(slot.role, step, (): Outcome => {
      try {
        const copies = inputs.map((input) => new Uint8Array(input));
        return encode(run.apply(role, copies) as Written | undefined);
      } catch (error) {
        if (isCheckFailed(error)) return { accepted: false, failedCheck: error.failedCheck };
        throw error;
      }
    });
    this.#endPart(this.#partName ?? step);
    return { outcome, spans: this.#spans, values: this.#values };
  }

  save(slot: Slot): Uint8Array {
    const { role } = this.#roleIn(slot);
    if (!role.save) throw roleError("BAD_ARGUMENT", "this role keeps no state", slot);
    return this.#guard(slot.role, undefined, () => viewBytes(role.save?.() ?? [], "What save returns").slice());
  }

  load(slot: Slot, state: Uint8Array): void {
    const { role } = this.#roleIn(slot);
    if (!role.load) throw roleError("BAD_ARGUMENT", "this role keeps no state", slot);
    this.#guard(slot.role, undefined, () => role.load?.(new Uint8Array(state)));
  }

  destroy(slot: Slot): void {
    slot.address = 0;
    this.#roles.delete(slot);
  }

  #roleIn(slot: Slot, step?: string): RunningRole {
    const role = this.#roles.get(slot);
    if (!role) throw roleError("DESTROYED", "it was destroyed", { role: slot.role, step });
    return role;
  }

  #toolsFor({ params }: RoleSetup, generator: RoleGenerator): RoleTools {
    const isInspected = params.split(" ").includes("inspect=1");
    return {
      random(length) {
        if (Number.isInteger(length) && length >= 0) return generator.read(length);
        throw new Error(`random needs a number of bytes, but got ${length}`);
      },
      check,
      split: split as RoleTools["split"],
      need,
      part: (name) => {
        if (this.#partName !== undefined) this.#endPart(this.#partName);
        this.#partName = name;
      },
      show: (name, value) => {
        if (!isInspected) return;
        (this.#values ??= []).push({ name, value: ArrayBuffer.isView(value) ? toHex(value) : structuredClone(value) });
      },
    };
  }

  #endPart(name: string): void {
    const now = performance.now();
    this.#spans.push({ name, ms: now - this.#partStart });
    this.#partStart = now;
  }

  #guard<T>(role: string, step: string | undefined, enter: () => T): T {
    try {
      return enter();
    } catch (cause) {
      if (cause instanceof OutOfOrder) throw roleError("OUT_OF_ORDER", cause.message, { role, step });
      if (isCheckFailed(cause)) throw roleError("BAD_STATE", "the saved state does not decode", { role, step });
      throw roleError("PLUGIN_FAILED", `in ${this.#origin}, ${messageOf(cause)}`, { role, step, cause });
    }
  }
}
