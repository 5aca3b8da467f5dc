import { messageOf, roleError } from "../common/errors.js";
import type { RoleSetup } from "../wasm/bindings/core.js";
import type { Reply } from "../wasm/bindings/outcome.js";
import type { Player } from "./player.js";
import { RemoteWorker } from "./remote.js";
import type { RoleService } from "./role-worker.js";
import type { WorkerScript } from "./threads/thread.js";

const ROLE_WORKER: WorkerScript = {
  file: "./role-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./role-worker.js", import.meta.url), { type: "module", name }),
};

/** The script of any role's worker answers these calls, whatever its `start` takes. */
type PlayerService = Record<"start", (program: never, setup: RoleSetup) => unknown> & Pick<RoleService, "step">;

/** A role with a worker and an engine of its own. It takes calls as soon as it is made. */
export class WorkerPlayer<Service extends PlayerService = RoleService> implements Player {
  readonly worker: RemoteWorker<Service>;
  readonly #worker: RemoteWorker<PlayerService>;
  readonly #started: Promise<unknown>;

  constructor(program: Promise<Parameters<Service["start"]>[0]>, setup: RoleSetup, script = ROLE_WORKER) {
    const { role } = setup;
    program.catch(() => undefined); // If the worker cannot start, nothing else waits for it.
    this.#worker = this.worker = new RemoteWorker(script, role);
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

  stop(cause?: unknown): void {
    this.#worker.stop(cause);
  }
}
