// Plays a target in this thread, again and again on one engine.
import type { LocalInputs } from "../../schemes/definition.js";
import { localInputs, type InputOptions } from "../../schemes/local-inputs.js";
import type { Target } from "../../schemes/targets.js";
import type { RoleSetup, Slot } from "../../wasm/bindings/core.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { castRoles } from "../../workers/cast.js";
import { startEngine, type Engine } from "../../workers/engine.js";
import { recordRun, type RecordingOptions, type Transcript } from "../../workers/transcript.js";

export const SEED = "conformance";

export interface Call {
  role: string;
  step: string;
  inputs: Uint8Array[];
}

export interface PlayOptions extends RecordingOptions {
  seed?: string;
  onCall?: (call: Call) => void;
  /** May replace roles. It is called before each phase. */
  beforePhase?: (slots: Record<string, Slot>, phase: string, isMidProof: boolean) => void;
}

export class Rehearsal {
  readonly target: Target;
  readonly engine: Engine;
  readonly #inputs: LocalInputs;

  private constructor(target: Target, engine: Engine, inputs: LocalInputs) {
    this.target = target;
    this.engine = engine;
    this.#inputs = inputs;
  }

  static async open(target: Target, inputs: InputOptions, simd = true): Promise<Rehearsal> {
    return new Rehearsal(target, await startEngine(target, chooseBuild(simd)), localInputs(inputs));
  }

  newRole(role: string, seed = SEED): Slot {
    return this.engine.create(castRoles(this.target, seed, (setup) => setup)[role] as RoleSetup);
  }

  withRole<T>(role: string, work: (slot: Slot) => T): T {
    const slot = this.newRole(role);
    try {
      return work(slot);
    } finally {
      this.engine.destroy(slot);
    }
  }

  async play({ seed = SEED, onCall, beforePhase, ...recording }: PlayOptions = {}): Promise<Transcript> {
    const slots = castRoles(this.target, seed, (setup) => this.engine.create(setup));
    const players = castRoles(this.target, seed, ({ role }) => ({
      call: (step: string, inputs: Uint8Array[]) => {
        onCall?.({ role, step, inputs });
        return this.engine.step(slots[role] as Slot, step, inputs);
      },
    }));
    const phases = this.target.phases.map((phase): typeof phase => ({
      ...phase,
      flow(actors, context) {
        beforePhase?.(slots, phase.name, context.previous !== undefined);
        return phase.flow(actors, context);
      },
    }));
    try {
      return await recordRun({ ...this.target, phases }, players, this.#inputs, recording);
    } finally {
      for (const slot of Object.values(slots)) this.engine.destroy(slot);
    }
  }
}
