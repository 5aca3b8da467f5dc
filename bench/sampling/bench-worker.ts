// The benchmark's worker. All roles play here, so no time is spent on messages between threads.
import { restoreTarget, type TargetReference } from "../../schemes/catalog/reference.js";
import type { LocalInputs } from "../../schemes/shared/definition.js";
import type { Build } from "../../wasm/bindings/loader.js";
import type { Reply } from "../../wasm/bindings/outcome.js";
import { serveCalls } from "../../workers/remote.js";
import { countTarget } from "../counting/counter.js";
import { countCalls } from "../counting/standalone.js";
import { measureTick } from "./clock.js";
import { Kernels } from "./kernels.js";
import { Relay, type RelayedCall } from "./relay.js";
import { Sampler, type SamplerSettings } from "./sampler.js";
import type { Turn } from "./turn.js";

type SentSettings = Omit<SamplerSettings, "kernels" | "standIn"> & {
  standIn: { role: string; label: string } | undefined;
};

const samplers: Sampler[] = [];
const relay = new Relay();
let kernels: Kernels;

function samplerAt(index: number): Sampler {
  const sampler = samplers[index];
  if (!sampler) throw new Error(`there is no target number ${index}`);
  return sampler;
}

const service = {
  async start(): Promise<{ clockTickMs: number; canaryRatio: number }> {
    const clockTickMs = measureTick();
    kernels = await Kernels.start(clockTickMs);
    return { clockTickMs, canaryRatio: kernels.canaryRatio() };
  },

  /** Later calls know the target by `index`. */
  async add(reference: TargetReference, settings: SentSettings, index: number): Promise<void> {
    const standIn = settings.standIn && { ...settings.standIn, player: relay.playerFor(index) };
    samplers[index] = await Sampler.start(await restoreTarget(reference), { ...settings, kernels, standIn });
  },

  takeTurn: (index: number, ms: number): Promise<Turn> => samplerAt(index).takeTurn(ms),
  restart: (index: number, series: string, anew: boolean): void => samplerAt(index).restart(series, anew),
  profile: (index: number) => samplerAt(index).profile(),
  nextRelayedCall: (reply?: Reply): Promise<RelayedCall> => relay.nextCall(reply),

  count: async (reference: TargetReference, build: Build, inputs: LocalInputs) =>
    countTarget(await restoreTarget(reference), build, inputs),
  countCalls,
};

export type BenchService = typeof service;

serveCalls(service);
