// The benchmark's worker. All roles play here, so no time is spent on messages between threads.
import type { LocalInputs } from "../schemes/definition.js";
import { withSettings } from "../schemes/settings.js";
import { resolveTarget, type TargetInfo } from "../schemes/targets.js";
import type { Build } from "../wasm/bindings/loader.js";
import type { Reply } from "../wasm/bindings/outcome.js";
import { serveCalls } from "../workers/remote.js";
import { measureTick } from "./clock.js";
import { Relay, type RelayedCall, type RelayedRole } from "./relay.js";
import type { ResultRow } from "./results.js";
import { Sampler } from "./sampler.js";

const samplers: Sampler[] = [];
const relay = new Relay();

const service = {
  /** Returns the clock's tick. */
  async start(targets: TargetInfo[], build: Build, inputs: LocalInputs, relayed?: RelayedRole): Promise<number> {
    const tickMs = measureTick();
    for (const [index, { target, settings }] of targets.entries()) {
      const standIn = relayed?.fits[index] ? { ...relayed, player: relay.playerFor(index) } : undefined;
      samplers.push(
        await Sampler.start(withSettings(resolveTarget(target), settings), { build, inputs, tickMs, standIn }),
      );
    }
    return tickMs;
  },

  /** Returns the time taken, which is at least `ms`. */
  async sample(index: number, ms: number): Promise<number> {
    const start = performance.now();
    await samplers[index]?.sampleFor(ms);
    return Math.max(ms, performance.now() - start);
  },

  nextRelayedCall(reply?: Reply): Promise<RelayedCall> {
    return relay.nextCall(reply);
  },

  forget(): void {
    for (const sampler of samplers) sampler.forget();
  },

  rows(): ResultRow[] {
    return samplers.flatMap((sampler) => sampler.rows());
  },
};

export type BenchService = typeof service;

serveCalls(service);
