import type { Target } from "../schemes/catalog/targets.js";
import { Core } from "../wasm/bindings/core.js";
import { chooseBuild, loadModule, type ModuleFiles } from "../wasm/bindings/loader.js";
import { LocalRole } from "../wasm/bindings/local-role.js";
import type { InspectedValue, Reply } from "../wasm/bindings/outcome.js";
import { setupOf } from "../workers/cast.js";

/** A role with an instance of its own, which remembers the latest value of each name that it has shown. */
export class StudiedRole extends LocalRole<Core> {
  readonly shown = new Map<string, InspectedValue["value"]>();

  override call(step: string, inputs: readonly Uint8Array[]): Reply {
    const reply = super.call(step, inputs);
    for (const { name, value } of reply.values ?? []) this.shown.set(name, value);
    return reply;
  }
}

interface StudyOptions {
  /** A classroom's module, in place of the target's own. */
  files?: ModuleFiles;
  inspect?: boolean;
  coins?: Uint8Array | undefined;
}

/** Starts a role under a target's parameters, with the coins that `run` would give it for this seed. */
export async function startRole(
  target: Target,
  role: string,
  seed: string,
  options: StudyOptions = {},
): Promise<StudiedRole> {
  const { files = target.scheme.binding.files(target.choice), inspect, coins } = options;
  const core = await Core.start(await loadModule(files[chooseBuild()]));
  return new StudiedRole(core, { ...setupOf(target, role, seed, inspect), coins });
}
