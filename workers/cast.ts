import type { PluginSource } from "../schemes/definition.js";
import type { Target } from "../schemes/targets.js";
import { encodeParams, type Choice } from "../wasm/bindings/binding.js";
import type { RoleSetup } from "../wasm/bindings/core.js";
import { loadModule, type Build } from "../wasm/bindings/loader.js";
import { randomnessFor } from "../wasm/bindings/seed.js";

export function moduleOf(
  { scheme, choice }: Pick<Target, "scheme" | "choice">,
  build: Build,
): Promise<WebAssembly.Module> {
  return loadModule(scheme.binding.files(choice)[build]);
}

/** A script holds functions, so it reaches a worker by name, and a plug-in by the URL of its module. */
export interface ScriptProgram {
  scheme: string;
  plugin: PluginSource | undefined;
  choice: Choice;
  build: Build;
}

/** What a role's worker is sent, to make its engine from. */
export type Program = WebAssembly.Module | ScriptProgram;

export async function programOf(target: Target, build: Build): Promise<Program> {
  const { script, binding } = target.scheme;
  if (!script) return moduleOf(target, build);
  return { scheme: binding.scheme, plugin: script.plugin, choice: target.choice, build };
}

/** Makes a player for each role of a target, with fresh randomness unless there is a seed. */
export function castRoles<P>(
  target: Target,
  seed: string | undefined,
  make: (setup: RoleSetup) => P,
): Record<string, P> {
  const params = encodeParams(target.scheme.binding, target.choice);
  return Object.fromEntries(
    target.scheme.roles.map((role) => [role, make({ role, params, ...randomnessFor(role, seed) })]),
  );
}

export function forInspection(setup: RoleSetup): RoleSetup {
  return { ...setup, params: `${setup.params} inspect=1` };
}
