// The benchmark's worker. All roles play here, so no time is spent on messages between threads.
import { restoreTarget, type TargetReference } from "../../schemes/catalog/reference.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { LocalInputs } from "../../schemes/shared/definition.js";
import type { Build } from "../../wasm/bindings/loader.js";
import type { Reply } from "../../wasm/bindings/outcome.js";
import { serveCalls } from "../../workers/remote.js";
import { countTarget } from "../counting/counter.js";
import { countCalls } from "../counting/standalone.js";
import type { Counts } from "../results/counts-schema.js";
import { importPart, isBuild, openBaseline, type Against } from "./baseline.js";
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

async function targetOf(reference: TargetReference, against: Against | undefined): Promise<Target> {
  const target = await (against ? await openBaseline(against) : restoreTarget)(reference);
  if (!target) throw new Error(`"${against?.name}" has become another plug-in`);
  return target;
}

/** Another build is played by its own code, since that may be what changed. */
async function codeOf<Module>(own: Module, part: "sampler" | "counter", against: Against | undefined): Promise<Module> {
  return against && isBuild(against) ? importPart<Module>(against, part) : own;
}

const service = {
  async start(): Promise<{ clockTickMs: number; canaryRatio: number }> {
    const clockTickMs = measureTick();
    kernels = await Kernels.start(clockTickMs);
    return { clockTickMs, canaryRatio: kernels.canaryRatio() };
  },

  /** Later calls know the target by `index`. */
  async add(reference: TargetReference, settings: SentSettings, index: number, against?: Against): Promise<void> {
    const standIn = settings.standIn && { ...settings.standIn, player: relay.playerFor(index) };
    const code = await codeOf({ Sampler }, "sampler", against);
    samplers[index] = await code.Sampler.start(await targetOf(reference, against), { ...settings, kernels, standIn });
  },

  takeTurn: (index: number, ms: number): Promise<Turn> => samplerAt(index).takeTurn(ms),
  restart: (index: number, series: string, anew: boolean): void => samplerAt(index).restart(series, anew),
  profile: (index: number) => samplerAt(index).profile(),
  nextRelayedCall: (reply?: Reply): Promise<RelayedCall> => relay.nextCall(reply),

  async count(reference: TargetReference, build: Build, inputs: LocalInputs, against?: Against): Promise<Counts> {
    const code = await codeOf({ countTarget }, "counter", against);
    return code.countTarget(await targetOf(reference, against), build, inputs);
  },
  countCalls,
};

export type BenchService = typeof service;

serveCalls(service);
