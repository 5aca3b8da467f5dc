import type { Core, RoleSetup, Slot } from "../wasm/bindings/core.js";
import type { Reply } from "../wasm/bindings/outcome.js";

/** Plays a role, wherever that is done, and times itself. */
export interface Player {
  call(step: string, inputs: Uint8Array[]): Reply | Promise<Reply>;
}

/** A role in this thread. */
export class DirectPlayer implements Player {
  readonly #core: Core;
  readonly #slot: Slot;

  constructor(core: Core, setup: RoleSetup) {
    this.#core = core;
    this.#slot = core.create(setup);
  }

  call(step: string, inputs: Uint8Array[]): Reply {
    return this.#core.step(this.#slot, step, inputs);
  }

  stop(): void {
    this.#core.destroy(this.#slot);
  }
}
