// A role that outlives runs: one instance that holds its state, and copies that serve one run at a time.
import type { Target } from "../../schemes/targets.js";
import { encodeParams } from "../../wasm/bindings/binding.js";
import type { Slot, StepProgress } from "../../wasm/bindings/core.js";
import { AttestlabError, roleError } from "../../wasm/bindings/errors.js";
import type { Build } from "../../wasm/bindings/loader.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import { seedFor } from "../../wasm/bindings/seed.js";
import { startEngine, type Engine } from "../engine.js";
import type { Memory } from "./memory.js";

const MOST_IDLE_COPIES = 8;

export interface Venue {
  target: Target;
  build: Build;
  onProgress?: StepProgress | undefined;
}

/** A role in an engine of its own. Its coins are always fresh, whatever state it starts from. */
export class Instance {
  readonly #engine: Engine;
  readonly #slot: Slot;

  private constructor(engine: Engine, slot: Slot) {
    this.#engine = engine;
    this.#slot = slot;
  }

  static async start({ target, build, onProgress }: Venue, role: string, state?: Uint8Array): Promise<Instance> {
    const engine = await startEngine(target, build);
    engine.onProgress = onProgress;
    const params = encodeParams(target.scheme.binding, target.choice);
    const slot = engine.create({ role, params, seed: seedFor(role) });
    if (state) engine.load(slot, state);
    return new Instance(engine, slot);
  }

  call(step: string, inputs: Uint8Array[]): Outcome {
    return this.#engine.step(this.#slot, step, inputs).outcome;
  }

  save(): Uint8Array {
    return this.#engine.save(this.#slot);
  }

  stop(): void {
    this.#engine.destroy(this.#slot);
  }
}

export interface Copy {
  instance: Instance;
  /** Copies with one label hold the same state. */
  label: string;
}

export class KeptRole {
  readonly #venue: Venue;
  readonly #role: string;
  readonly #memory: Memory;
  readonly #idle: Copy[] = [];
  #starting: Promise<Instance> | undefined;
  /** The instance, if it has had a step since it was last saved. */
  #unsaved: Instance | undefined;
  #steps = 0;
  #keepsNoState = false;

  constructor(venue: Venue, role: string, memory: Memory) {
    this.#venue = venue;
    this.#role = role;
    this.#memory = memory;
  }

  /** Loads the state now, so that a bad one is refused before any run. */
  start(): Promise<Instance> {
    return (this.#starting ??= Instance.start(this.#venue, this.#role, this.#saved));
  }

  async call(step: string, inputs: Uint8Array[]): Promise<Outcome> {
    const instance = await this.start();
    this.#unsaved = instance;
    this.#steps++;
    try {
      return instance.call(step, inputs);
    } catch (error) {
      if (error instanceof AttestlabError && error.code === "TRAPPED") this.restart();
      throw error;
    }
  }

  /** Puts its state into the memory. A plug-in's role may have none to give, which matters only with a store. */
  save(): void {
    try {
      if (this.#unsaved) this.#memory.set(`role/${this.#role}`, this.#unsaved.save());
    } catch (error) {
      this.#keepsNoState = error instanceof AttestlabError && error.code === "BAD_ARGUMENT";
      if (!this.#keepsNoState) throw error;
      if (this.#memory.lasts) {
        throw roleError("BAD_ARGUMENT", "to keep a state, its plug-in must give it save and load", {
          role: this.#role,
        });
      }
    }
    this.#unsaved = undefined;
  }

  /** Goes back to what was last saved, which closes any open round. */
  restart(): void {
    if (!this.#keepsNoState) this.#discard();
  }

  #discard(): void {
    this.#starting?.then(
      (instance) => instance.stop(),
      () => undefined,
    );
    this.#starting = this.#unsaved = undefined;
  }

  /** A copy in the present state. What it does is never saved. */
  async borrow(): Promise<Copy> {
    this.save();
    if (this.#keepsNoState) {
      throw roleError("BAD_ARGUMENT", "it cannot save its state, so it cannot serve many", { role: this.#role });
    }
    const label = `step ${this.#steps}`;
    return this.#takeIdle(label) ?? { label, instance: await Instance.start(this.#venue, this.#role, this.#saved) };
  }

  /** A copy that has pinned the key with this id, or else a blank one. */
  async borrowFor(keyId: string): Promise<Copy> {
    return this.#takeIdle(keyId) ?? { label: "", instance: await Instance.start(this.#venue, this.#role) };
  }

  /** Only for a copy whose run was accepted, since any other may be in the middle of a round. */
  giveBack(copy: Copy): void {
    this.#idle.push(copy);
    if (this.#idle.length > MOST_IDLE_COPIES) this.#idle.shift()?.instance.stop();
  }

  stop(): void {
    this.#discard();
    for (const { instance } of this.#idle.splice(0)) instance.stop();
  }

  get #saved(): Uint8Array | undefined {
    return this.#memory.get(`role/${this.#role}`);
  }

  #takeIdle(label: string): Copy | undefined {
    const at = this.#idle.findLastIndex((copy) => copy.label === label);
    return at < 0 ? undefined : this.#idle.splice(at, 1)[0];
  }
}
