// The script of every role's worker. It knows no scheme: it is handed a program and a role's name.
import { messageOf, roleError } from "../common/errors.js";
import type { RoleSetup } from "../wasm/bindings/core.js";
import { LocalRole } from "../wasm/bindings/local-role.js";
import type { Reply } from "../wasm/bindings/outcome.js";
import type { Program } from "./cast.js";
import { engineOf } from "./program.js";
import { reportProgress, serveCalls } from "./remote.js";

let player: LocalRole | undefined;

const service = {
  async start(program: Program, setup: RoleSetup): Promise<void> {
    const core = await engineOf(program).catch((error: unknown) => {
      throw roleError("LOAD_FAILED", messageOf(error), { role: setup.role });
    });
    core.onProgress = reportProgress;
    player = new LocalRole(core, setup);
  },

  step(step: string, inputs: Uint8Array[]): Reply {
    if (!player) throw new Error("it has no role yet");
    return player.call(step, inputs);
  },
};

export type RoleService = typeof service;

serveCalls(service);
