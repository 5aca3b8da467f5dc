import type { RoleSetup, StepProgress } from "../wasm/bindings/core.js";
import { messageOf, roleError } from "../wasm/bindings/errors.js";
import type { Reply } from "../wasm/bindings/outcome.js";
import type { Program } from "./cast.js";
import type { Player } from "./player.js";
import { RemoteWorker } from "./remote.js";
import type { RoleService } from "./role-worker.js";
import type { WorkerScript } from "./threads/thread.js";

const ROLE_WORKER: WorkerScript = {
  file: "./role-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./role-worker.js", import.meta.url), { type: "module", name }),
};

/** A role with a worker and an engine of its own. It takes calls as soon as it is made. */
export class WorkerPlayer implements Player {
  readonly #worker: RemoteWorker<RoleService>;
  readonly #started: Promise<void>;

  constructor(program: Promise<Program>, setup: RoleSetup, script = ROLE_WORKER) {
    const { role } = setup;
    this.#worker = new RemoteWorker(script, role);
    const loaded = program.catch((cause: unknown) => {
      throw roleError("LOAD_FAILED", messageOf(cause), { role, cause });
    });
    this.#started = this.#worker.whileAlive(loaded).then((sent) => this.#worker.call("start", sent, setup));
    this.#started.catch(() => undefined); // the first call reports it
  }

  async call(step: string, inputs: Uint8Array[]): Promise<Reply> {
    // Posting a view would send its whole buffer along.
    const copies = inputs.map((input) => new Uint8Array(input));
    await this.#started;
    return this.#worker.call("step", step, copies);
  }

  onProgress(listener: StepProgress): void {
    this.#worker.onProgress(listener);
  }

  stop(cause?: unknown): void {
    this.#worker.stop(cause);
  }
}
