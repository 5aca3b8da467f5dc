import { referTo, type TargetReference } from "../schemes/reference.js";
import type { Target } from "../schemes/targets.js";
import { encodeParams } from "../wasm/bindings/binding.js";
import type { RoleSetup } from "../wasm/bindings/core.js";
import { loadModule, type Build } from "../wasm/bindings/loader.js";
import { seedFor } from "../wasm/bindings/seed.js";

export function moduleOf({ scheme, choice }: Target, build: Build): Promise<WebAssembly.Module> {
  return loadModule(scheme.binding.files(choice)[build]);
}

/** What a role's worker is sent, to make its engine from. */
export type Program = WebAssembly.Module | { reference: TargetReference; build: Build };

export async function programOf(target: Target, build: Build): Promise<Program> {
  return target.scheme.script ? { reference: referTo(target), build } : moduleOf(target, build);
}

/** Makes a player for each role of a target, with fresh randomness unless there is a seed. */
export function castRoles<P>(
  target: Target,
  seed: string | undefined,
  make: (setup: RoleSetup) => P,
): Record<string, P> {
  const params = encodeParams(target.scheme.binding, target.choice);
  return Object.fromEntries(
    target.scheme.roles.map((role) => [role, make({ role, params, seed: seedFor(role, seed) })]),
  );
}

export function forInspection(setup: RoleSetup): RoleSetup {
  return { ...setup, params: `${setup.params} inspect=1` };
}
