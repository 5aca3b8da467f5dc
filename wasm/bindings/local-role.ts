import { viewBytes, type Bytes } from "../../common/bytes.js";
import { refuseArgument } from "../../common/errors.js";
import { Core, type RoleSetup, type Slot } from "./core.js";
import { chooseBuild, loadModule, type ModuleFiles } from "./loader.js";
import type { Outcome, Reply } from "./outcome.js";

/** Whatever holds roles in this thread: an instance of a module, or a script. */
export type Engine = Pick<Core, "create" | "step" | "save" | "load" | "destroy" | "onProgress">;

/** Another role's message: its bytes, or the outcome that holds them. */
export type Received = Bytes | Outcome;

export function viewReceived(message: Received): Uint8Array {
  if (typeof message !== "object" || message === null || !("accepted" in message))
    return viewBytes(message, "The message");
  if (message.accepted) return viewBytes(message.bytes, "The message");
  return refuseArgument(`The step before was rejected by the check "${message.failedCheck}", so it left no message.`);
}

/** One role in an engine of this thread. Everything that plays a role here does so through this class. */
export class LocalRole<E extends Engine = Engine> {
  readonly engine: E;
  readonly slot: Slot;

  constructor(engine: E, setup: RoleSetup) {
    this.engine = engine;
    this.slot = engine.create(setup);
  }

  /** Gives the role an instance of its own. */
  static async start(files: ModuleFiles, setup: RoleSetup, simd?: boolean): Promise<LocalRole<Core>> {
    return new LocalRole(await Core.start(await loadModule(files[chooseBuild(simd)])), setup);
  }

  call(step: string, inputs: readonly Uint8Array[]): Reply {
    return this.engine.step(this.slot, step, inputs);
  }

  readonly step = (name: string, ...inputs: Received[]): Outcome => this.call(name, inputs.map(viewReceived)).outcome;

  /** Takes a step that has no reason to fail unless the caller's input was wrong, and returns its message. */
  readonly bytes = (name: string, ...inputs: Received[]): Uint8Array => {
    const outcome = this.step(name, ...inputs);
    return outcome.accepted
      ? outcome.bytes
      : refuseArgument(`The input of "${name}" failed the check "${outcome.failedCheck}".`);
  };

  save(): Uint8Array {
    return this.engine.save(this.slot);
  }

  load(state: Uint8Array): void {
    this.engine.load(this.slot, state);
  }

  /** Wipes the role. A second call does nothing. */
  stop(): void {
    this.engine.destroy(this.slot);
  }
}
