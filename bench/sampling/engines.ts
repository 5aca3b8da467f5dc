// The instances that one target's roles play in during a benchmark, and what they tell beside their times.
import type { Target } from "../../schemes/catalog/targets.js";
import { Core } from "../../wasm/bindings/core.js";
import { compileCold, type Build, type CompiledModule } from "../../wasm/bindings/loader.js";
import type { Engine } from "../../wasm/bindings/local-role.js";
import type { Probes } from "../../wasm/bindings/probes.js";
import { startEngine } from "../../workers/cast.js";

export interface TargetEngines {
  /** A script has no module. */
  compiled: CompiledModule | undefined;
  engines: Map<string, Engine>;
  /** Only the roles that the core plays have probes. */
  probes: Map<string, Probes>;
  /** This time covers compiling and instantiating, but not fetching. */
  loadMs: number;
}

export async function startEngines(target: Target, build: Build, roles: readonly string[]): Promise<TargetEngines> {
  const { scheme, choice } = target;
  const compiled = scheme.script ? undefined : await compileCold(scheme.binding.files(choice)[build]);
  const engines = new Map<string, Engine>();
  const start = performance.now();
  for (const role of roles)
    engines.set(role, await (compiled ? Core.start(compiled.module) : startEngine(target, build)));
  const loadMs = (compiled?.compileMs ?? 0) + performance.now() - start;
  const probes = new Map<string, Probes>();
  for (const [role, engine] of engines) if (engine instanceof Core) probes.set(role, engine.attachProbes());
  return { compiled, engines, probes, loadMs };
}
