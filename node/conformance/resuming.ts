// Hundreds of runs cannot each repeat a phase that takes seconds. So a role restarts from its saved state at each
// phase. A reply then depends only on that state and the calls since, and is remembered.
import { createHash } from "node:crypto";
import type { RoleSetup } from "../../wasm/bindings/core.js";
import type { LocalRole } from "../../wasm/bindings/local-role.js";
import type { Reply } from "../../wasm/bindings/outcome.js";

export type StartedRole = Pick<LocalRole, "call" | "save" | "load" | "stop">;

/** What a role starts from: its set-up, and the state that it loads if it has one. */
export type Origin = RoleSetup & { state?: Uint8Array | undefined };

function digestOf(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(`${part.length} `).update(part), createHash("sha256")).digest("hex");
}

/** This role really runs only once it is asked something new. */
export class ResumingRole {
  readonly #start: (origin: Origin) => StartedRole;
  readonly #remembered: Map<string, unknown>;
  #origin: Origin;
  #history = "";
  #calls: [step: string, inputs: Uint8Array[]][] = [];
  #live: StartedRole | undefined;

  constructor(setup: RoleSetup, start: (origin: Origin) => StartedRole, remembered: Map<string, unknown>) {
    this.#origin = setup;
    this.#start = start;
    this.#remembered = remembered;
  }

  restart(setup: RoleSetup): Origin {
    const key = `${this.#history} saved`;
    if (this.#calls.length > 0 && !this.#remembered.has(key)) this.#remembered.set(key, this.#awake().save());
    const state = this.#calls.length > 0 ? (this.#remembered.get(key) as Uint8Array) : this.#origin.state;
    this.stop();
    this.#history = digestOf(setup.role, setup.params, setup.seed, state ?? "");
    this.#calls = [];
    return (this.#origin = { ...setup, state });
  }

  call(step: string, inputs: Uint8Array[]): Reply {
    const key = (this.#history = digestOf(this.#history, step, ...inputs));
    if (this.#live || !this.#remembered.has(key)) this.#remembered.set(key, this.#awake().call(step, inputs));
    this.#calls.push([step, inputs]);
    return this.#remembered.get(key) as Reply;
  }

  stop(): void {
    this.#live?.stop();
    this.#live = undefined;
  }

  #awake(): StartedRole {
    if (this.#live) return this.#live;
    const live = (this.#live = this.#start(this.#origin));
    for (const [step, inputs] of this.#calls) live.call(step, inputs);
    return live;
  }
}
