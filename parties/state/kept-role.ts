// A role that outlives runs: one instance that holds its state, and copies that serve one run at a time.
import { hasCode, roleError } from "../../common/errors.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import type { Player } from "../../workers/player.js";
import type { Lent, StepReport } from "../pool/instances.js";
import { stopOnceStarted, type Instance, type Pool } from "../pool/pool.js";
import type { Memory } from "./memory.js";

const MOST_IDLE_COPIES = 8;

export interface Copy {
  instance: Instance;
  /** Copies with one label hold the same state. */
  label: string;
}

export class KeptRole {
  readonly #pool: Pool;
  readonly #role: string;
  readonly #memory: Memory;
  readonly #standIn: Player | undefined;
  readonly #idle: Copy[] = [];
  #starting: Promise<Instance> | undefined;
  /** The instance is here if it has taken a step since it was last saved. */
  #unsaved: Instance | undefined;
  #steps = 0;
  #keepsNoState = false;

  /** A stand-in takes every call, and keeps its own keys. */
  constructor(pool: Pool, role: string, memory: Memory, standIn?: Player) {
    this.#standIn = standIn;
    this.#pool = pool;
    this.#role = role;
    this.#memory = memory;
  }

  /** Loads the state now, so that a bad one is refused before any run. */
  start(): Promise<Instance> {
    return (this.#starting ??= this.#pool.pick("calls").start(this.#pool.source, this.#role, this.#saved));
  }

  async call(step: string, inputs: Uint8Array[]): Promise<Outcome> {
    return (await (this.#standIn?.call(step, inputs) ?? this.step(step, inputs))).outcome;
  }

  async step(step: string, inputs: Uint8Array[], lent?: Lent): Promise<StepReport> {
    const instance = await this.start();
    this.#unsaved = instance;
    this.#steps++;
    try {
      return await instance.step(step, inputs, lent);
    } catch (error) {
      if (instance.thread.hasEnded || hasCode(error, "TRAPPED")) this.restart();
      throw error;
    }
  }

  /** Puts its state into the memory. A plug-in's role may have none to give, which matters only with a store. */
  async save(): Promise<void> {
    const [instance, steps] = [this.#unsaved, this.#steps];
    try {
      if (instance) this.#memory.set(`role/${this.#role}`, await instance.save());
    } catch (error) {
      this.#keepsNoState = hasCode(error, "BAD_ARGUMENT");
      if (!this.#keepsNoState) throw error;
      if (this.#memory.lasts) {
        const reason = "to keep a state, its plug-in must give it save and load";
        throw roleError("BAD_ARGUMENT", reason, { role: this.#role });
      }
    }
    if (steps === this.#steps) this.#unsaved = undefined;
  }

  /** Goes back to what was last saved, which closes any open round. */
  restart(): void {
    if (!this.#keepsNoState) this.reset();
  }

  /** Forgets every instance. Call it when the memory has another state for the role. */
  reset(): void {
    stopOnceStarted(this.#starting);
    this.#starting = this.#unsaved = undefined;
    this.#steps++;
  }

  /** Lends a copy in the present state. What the copy does is never saved. */
  async borrow(): Promise<Copy> {
    await this.save();
    if (this.#keepsNoState) {
      throw roleError("BAD_ARGUMENT", "it cannot save its state, so it cannot serve many", { role: this.#role });
    }
    const label = `step ${this.#steps}`;
    return this.#lend(label, label, this.#saved);
  }

  /** Lends a copy that has pinned the key with this id, or else one that has pinned none and has an empty label. */
  borrowFor(keyId: string): Promise<Copy> {
    const unpinned = this.#memory.get("public-key") ? undefined : this.#saved;
    return this.#lend(keyId, "", unpinned);
  }

  /** Only a copy whose run was accepted is used again, since any other may be in the middle of a round. */
  giveBack(copy: Copy, isReusable: boolean): void {
    copy.instance.thread.runs--;
    if (!isReusable) return copy.instance.stop();
    this.#idle.push(copy);
    if (this.#idle.length > MOST_IDLE_COPIES + this.#pool.width) this.#idle.shift()?.instance.stop();
  }

  get #saved(): Uint8Array | undefined {
    return this.#memory.get(`role/${this.#role}`);
  }

  /** Takes an idle copy that has the label `wanted`, or else starts one from `state` and gives it `label`. */
  async #lend(wanted: string, label: string, state: Uint8Array | undefined): Promise<Copy> {
    const thread = this.#pool.pick("runs");
    const at = this.#idle.findLastIndex((copy) => copy.label === wanted && copy.instance.thread === thread);
    const [idle] = at < 0 ? [] : this.#idle.splice(at, 1);
    thread.runs++;
    try {
      return idle ?? { label, instance: await thread.start(this.#pool.source, this.#role, state) };
    } catch (error) {
      thread.runs--;
      throw error;
    }
  }
}
