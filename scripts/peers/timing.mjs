// How both comparisons time a turn.
import { measureTick } from "../../dist/bench/sampling/clock.js";
import { Kernels } from "../../dist/bench/sampling/kernels.js";
import { Sampler } from "../../dist/bench/sampling/sampler.js";
import { resolveTarget, withSettings } from "../../dist/schemes/catalog/targets.js";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";

/** Starts the benchmark's own sampler, in this thread. @type {(target: string, settings?: Record<string, number>) => Promise<Sampler>} */
export async function startSampler(target, settings = {}) {
  const kernels = await Kernels.start(measureTick());
  const how = { build: /** @type {const} */ ("simd"), inputs: localInputs({}), kernels, seed: target };
  return Sampler.start(withSettings(resolveTarget(target), settings), how);
}

/** Gives the mean time of `work`, repeated for `ms`. @type {(work: () => unknown, ms: number) => Promise<number>} */
export async function meanMsOf(work, ms) {
  const start = performance.now();
  let runs = 0;
  for (; performance.now() - start < ms; runs++) {
    const result = work();
    if (result instanceof Promise) await result;
  }
  return (performance.now() - start) / runs;
}
