// The real sampler, schedule and statistics, on a clock that a test controls and a scheme that only moves it.
import { vi } from "vitest";
import { assembleResults } from "../../dist/bench/sampling/assemble.js";
import { measureTick } from "../../dist/bench/sampling/clock.js";
import { Sampler } from "../../dist/bench/sampling/sampler.js";
import { Session } from "../../dist/bench/sampling/session.js";
import { makeTarget } from "../../dist/schemes/catalog/targets.js";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";

/** About what `performance.now` costs. Each timed step includes one reading. */
const READING_MS = 0.0001;
export const REFERENCE_MS = 0.05;

/** Uniform numbers from a seed: Park and Miller's generator. */
export function uniform(seed) {
  let state = 1 + ((seed * 48271 * 48271) % 2147483646);
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

export const normal = (random) => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

function targetCosting(id, spend) {
  const phases = [{ name: "run", repeats: true, flow: ({ host }) => host.work() }];
  const scheme = {
    binding: { scheme: id, params: () => ({}) },
    script: { implementation: () => "a test", load: async () => ({ host: () => ({ work: () => void spend() }) }) },
    family: "primitive",
    roles: ["host"],
    phases: () => phases,
    strength: () => null,
  };
  return makeTarget(scheme, { set: "only", options: [] });
}

/**
 * `costs` gives each target's true time for its next run, in ms. `slowdown` is the machine's at a given time.
 * Returns the results, and the ids in the order of their turns.
 */
export async function simulateBench(costs, { tickMs = 0, slowdown = () => 1, seconds = 1, seed = "test" } = {}) {
  let now = 0;
  const spend = (ms) => (now += ms * slowdown(now));
  const read = () => (tickMs > 0 ? tickMs * Math.floor((now += READING_MS) / tickMs) : (now += READING_MS));
  vi.stubGlobal("performance", { now: read });
  try {
    const inputs = localInputs({});
    const kernels = {
      reference: () => spend(REFERENCE_MS),
      tickMs: tickMs || READING_MS,
      windowMs: Math.max(0.5, 2 * tickMs),
    };
    const entries = Object.entries(costs).map(([id, cost]) => ({
      id,
      target: targetCosting(id, () => spend(cost())),
      build: "simd",
    }));
    const samplers = [];
    const service = {
      start: () => ({ clockTickMs: measureTick(), canaryRatio: 1 }),
      add: async (_, how) => samplers.push(await Sampler.start(entries[samplers.length].target, { ...how, kernels })),
    };
    const call = async (method, ...args) =>
      service[method] ? service[method](...args) : samplers[args[0]][method](...args.slice(1));
    const order = [];
    const onProgress = ({ stage, target }) => stage === "sampling" && order.push(target);
    const session = new Session(
      { entries, seconds, seed, inputs, onProgress },
      { call },
      { undisturbed: (_, work) => work() },
    );
    await session.run();
    const environment = { processor: "simulated" };
    const circumstances = { label: null, builds: ["simd"], environment, compiler: null, skipped: [] };
    return { results: assembleResults(session, circumstances, true), order };
  } finally {
    vi.unstubAllGlobals();
  }
}
