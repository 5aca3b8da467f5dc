// From a target to its roles: what each is created with, and the engine that plays them.
import type { Target } from "../schemes/catalog/targets.js";
import type { PluginSource } from "../schemes/shared/definition.js";
import { ScriptCore } from "../schemes/shared/script/script-core.js";
import { encodeParams, type Choice } from "../wasm/bindings/binding.js";
import { Core, type RoleSetup } from "../wasm/bindings/core.js";
import { loadModule, type Build } from "../wasm/bindings/loader.js";
import { randomnessFor } from "../wasm/bindings/seed.js";

/** Only a `Core` knows its memory and counts its operations. */
export async function startEngine(
  { scheme, choice }: Pick<Target, "scheme" | "choice">,
  build: Build,
): Promise<Core | ScriptCore> {
  const { script, binding } = scheme;
  if (!script) return Core.start(await loadModule(binding.files(choice)[build]));
  return new ScriptCore(await script.load(choice, build), script.plugin?.name ?? binding.scheme);
}

/** A script holds functions, so it reaches a worker by name, and a plug-in by the URL of its module. */
export interface ScriptProgram {
  scheme: string;
  plugin: PluginSource | undefined;
  choice: Choice;
  build: Build;
}

/** A role's worker is sent a program, and makes its engine from it. */
export type Program = WebAssembly.Module | ScriptProgram;

export async function programOf({ scheme: { script, binding }, choice }: Target, build: Build): Promise<Program> {
  if (!script) return loadModule(binding.files(choice)[build]);
  return { scheme: binding.scheme, plugin: script.plugin, choice, build };
}

/** The role has fresh randomness unless there is a seed. Only then may it be inspected. */
export function setupOf({ scheme, choice }: Target, role: string, seed?: string, inspect = false): RoleSetup {
  const params = encodeParams(scheme.binding, choice) + (inspect ? " inspect=1" : "");
  return { role, params, ...randomnessFor(role, seed) };
}

/** Makes a player for each role of a target. */
export function castRoles<P>(
  target: Target,
  seed: string | undefined,
  make: (setup: RoleSetup) => P,
): Record<string, P> {
  return Object.fromEntries(target.scheme.roles.map((role) => [role, make(setupOf(target, role, seed))]));
}
