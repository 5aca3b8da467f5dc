// One role with an instance of its own, in the caller's thread.
import { encodeParams } from "../../wasm/bindings/binding.js";
import { Core, type RoleSetup } from "../../wasm/bindings/core.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { chooseBuild, loadModule, type ModuleFiles } from "../../wasm/bindings/loader.js";
import type { InspectedValue, Outcome } from "../../wasm/bindings/outcome.js";
import { viewReceived, type Received } from "../../wasm/bindings/role.js";
import { seedFor } from "../../wasm/bindings/seed.js";
import type { Target } from "../targets.js";

export interface Party {
  core: Core;
  step: (name: string, ...inputs: Received[]) => Outcome;
  /** For a step that has no reason to fail unless the caller's input was wrong. */
  bytes: (name: string, ...inputs: Received[]) => Uint8Array;
  /** The latest value of each name that an inspected role has shown. */
  shown: Map<string, InspectedValue["value"]>;
  save: () => Uint8Array;
}

export async function startParty(files: ModuleFiles, setup: RoleSetup): Promise<Party> {
  const core = await Core.start(await loadModule(files[chooseBuild()]));
  const slot = core.create(setup);
  const shown: Party["shown"] = new Map();
  const step: Party["step"] = (name, ...inputs) => {
    const { outcome, values = [] } = core.step(slot, name, inputs.map(viewReceived));
    for (const { name: valueName, value } of values) shown.set(valueName, value);
    return outcome;
  };
  const bytes: Party["bytes"] = (name, ...inputs) => {
    const outcome = step(name, ...inputs);
    if (outcome.accepted) return outcome.bytes;
    throw new AttestlabError("BAD_ARGUMENT", `The input of "${name}" failed the check "${outcome.failedCheck}".`);
  };
  return { core, step, bytes, shown, save: () => core.save(slot) };
}

export interface CastingOptions {
  /** A classroom's module, in place of the target's own. */
  files?: ModuleFiles;
  inspect?: boolean;
  coins?: Uint8Array | undefined;
}

/** A role under a target's parameters, with the coins that `run` would give it for this seed. */
export function castParty(target: Target, role: string, seed: string, options: CastingOptions = {}): Promise<Party> {
  const { binding } = target.scheme;
  const params = encodeParams(binding, target.choice) + (options.inspect ? " inspect=1" : "");
  const setup = { role, params, seed: seedFor(role, seed), coins: options.coins };
  return startParty(options.files ?? binding.files(target.choice), setup);
}
