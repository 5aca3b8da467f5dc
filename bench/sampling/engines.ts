// The instances that one target's roles play in during a benchmark, and what they tell beside their times.
import type { Target } from "../../schemes/catalog/targets.js";
import { Core } from "../../wasm/bindings/core.js";
import { compileCold, sourceHashOf, type Build, type CompiledModule } from "../../wasm/bindings/loader.js";
import type { Engine } from "../../wasm/bindings/local-role.js";
import type { MemoryPeaks, Operation, Probes } from "../../wasm/bindings/probes.js";
import { startEngine } from "../../workers/cast.js";
import type { Kernels } from "./kernels.js";
import { priceOperations } from "./prices.js";
import type { PhaseRun } from "./turn.js";

export class TargetEngines {
  /** Compiling and instantiating, without fetching. */
  loadMs = 0;

  readonly #engines = new Map<string, Engine>();
  readonly #probes = new Map<string, Probes>();
  readonly compiled: CompiledModule | undefined;

  private constructor(compiled: CompiledModule | undefined) {
    this.compiled = compiled;
  }

  static async open(target: Target, build: Build, roles: readonly string[]): Promise<TargetEngines> {
    const { scheme, choice } = target;
    const compiled = scheme.script ? undefined : await compileCold(scheme.binding.files(choice)[build]);
    const opened = new TargetEngines(compiled);
    const start = performance.now();
    for (const role of roles) {
      opened.#engines.set(role, await (compiled ? Core.start(compiled.module) : startEngine(target, build)));
    }
    opened.loadMs = (compiled?.compileMs ?? 0) + performance.now() - start;
    for (const [role, engine] of opened.#engines) {
      if (engine instanceof Core) opened.#probes.set(role, engine.attachProbes());
    }
    return opened;
  }

  get moduleHash(): string | null {
    return (this.compiled && sourceHashOf(this.compiled.module)) ?? null;
  }

  engineOf(role: string): Engine {
    const engine = this.#engines.get(role);
    if (!engine) throw new Error(`there is no role "${role}"`);
    return engine;
  }

  peaksOf(role: string): MemoryPeaks | undefined {
    return this.#probes.get(role)?.peaks();
  }

  takeCounts(): PhaseRun["operations"] {
    return Array.from(this.#probes, ([role, probes]) => ({ role, counts: probes.takeCounts() }));
  }

  /** In units of the reference kernel. */
  async priceOperations(operations: Operation[], kernels: Kernels): Promise<number[]> {
    if (!this.compiled) return [];
    return priceOperations((await Core.start(this.compiled.module)).attachProbes(), operations, kernels);
  }
}
