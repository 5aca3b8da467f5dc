import { refuseArgument } from "../../common/errors.js";
import { Core, type RoleSetup, type Slot } from "./core.js";
import { chooseBuild, loadModule, type ModuleFiles } from "./loader.js";
import { viewReceived, type Outcome, type Received, type Reply } from "./outcome.js";

/** An engine holds roles in this thread. It is an instance of a module, or a script. */
export type Engine = Pick<Core, "create" | "step" | "save" | "load" | "destroy" | "onProgress">;

/** Everything that plays a role in this thread does so through this class. */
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
