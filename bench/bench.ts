import { describePlatform } from "#platform";
import { localInputs, type InputOptions } from "../schemes/local-inputs.js";
import { SETTING_NAMES, sweepSettings, type SweptSettings } from "../schemes/settings.js";
import { describeTarget, selectTargets, type Target } from "../schemes/targets.js";
import { AttestlabError } from "../wasm/bindings/errors.js";
import { chooseBuild } from "../wasm/bindings/loader.js";
import { checkOptionNames } from "../wasm/bindings/spelling.js";
import { standInPlayers, type Player, type StandIn } from "../workers/player.js";
import { RemoteWorker, withWorkers } from "../workers/remote.js";
import type { WorkerScript } from "../workers/threads/thread.js";
import type { BenchService } from "./bench-worker.js";
import type { RelayedCall } from "./relay.js";
import { RESULTS_FORMAT, type BenchResults } from "./results.js";

export const DEFAULT_SECONDS = 1;
export const MAX_SECONDS = 600;

/** Engines compile hot code a second time in the background, which this leaves room for. */
const WARM_UP = { share: 0.25, leastMs: 300, mostMs: 2000 };

/** Targets take turns of this length, so that a slow spell of the machine touches them all. */
const TURN_MS = 100;

const BENCH_WORKER: WorkerScript = {
  file: "./bench-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./bench-worker.js", import.meta.url), { type: "module", name }),
};

export interface BenchProgress {
  stage: "warm-up" | "sampling";
  target: string;
  /** Of the whole benchmark, from 0 to 1. */
  fraction: number;
}

export interface BenchOptions extends InputOptions, SweptSettings {
  /** The time to sample each target for, after its warm-up. */
  seconds?: number | undefined;
  /** False picks the scalar build. */
  simd?: boolean | undefined;
  /** Plays its role in place of the core, in every target that it fits. */
  standIn?: StandIn | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: BenchProgress) => void) | undefined;
}

async function warmUpAndSample(
  worker: RemoteWorker<BenchService>,
  targets: Target[],
  samplingMs: number,
  onProgress: BenchOptions["onProgress"],
): Promise<void> {
  const warmUpMs = Math.min(Math.max(WARM_UP.share * samplingMs, WARM_UP.leastMs), WARM_UP.mostMs);
  const plannedMs = targets.length * (warmUpMs + samplingMs);
  let doneMs = 0;

  async function takeTurns(stage: BenchProgress["stage"], budgetMs: number): Promise<void> {
    const accounts = targets.map(({ name }, index) => ({ name, index, leftMs: budgetMs }));
    for (let open = accounts; open.length > 0; open = open.filter(({ leftMs }) => leftMs > 0)) {
      for (const account of open) {
        onProgress?.({ stage, target: account.name, fraction: doneMs / plannedMs });
        const spentMs = await worker.call("sample", account.index, Math.min(TURN_MS, account.leftMs));
        doneMs += Math.min(spentMs, account.leftMs);
        account.leftMs -= spentMs;
      }
    }
  }

  await takeTurns("warm-up", warmUpMs);
  await worker.call("forget");
  await takeTurns("sampling", samplingMs);
}

/** It ends only by failing, which it does at the latest when the worker is stopped. */
async function answerRelayedCalls(worker: RemoteWorker<BenchService>, players: (Player | undefined)[]): Promise<never> {
  for (let reply; ;) {
    const { index, step, inputs }: RelayedCall = await worker.call("nextRelayedCall", reply);
    reply = await players[index]?.call(step, inputs);
  }
}

/** Times targets in a worker, by phase, role and step. With none named, it takes each scheme's default. */
export async function bench(
  patterns: string | readonly string[] = [],
  options: BenchOptions = {},
): Promise<BenchResults> {
  checkOptionNames(options, [
    "seconds",
    "message",
    "basename",
    "simd",
    "standIn",
    "signal",
    "onProgress",
    ...SETTING_NAMES,
  ]);
  const { seconds = DEFAULT_SECONDS } = options;
  if (typeof seconds !== "number" || !(seconds > 0 && seconds <= MAX_SECONDS)) {
    const reason = `seconds must be a number above 0 and at most ${MAX_SECONDS}, but got ${JSON.stringify(seconds)}.`;
    throw new AttestlabError("BAD_ARGUMENT", reason);
  }
  const targets = selectTargets(patterns).flatMap((target) => sweepSettings(target, options));
  const inputs = localInputs(options);
  const build = chooseBuild(options.simd);
  const { standIn } = options;
  const players = standInPlayers(standIn, targets);
  const relayed = standIn && { role: standIn.role, label: standIn.label, fits: players.map(Boolean) };

  return withWorkers(options.signal, async (register) => {
    const worker = register(new RemoteWorker<BenchService>(BENCH_WORKER, "benchmark"));
    const described = targets.map(describeTarget);
    const clockTickMs = await worker.call("start", described, build, inputs, relayed);
    const sampling = warmUpAndSample(worker, targets, 1000 * seconds, options.onProgress);
    await (standIn ? Promise.race([sampling, answerRelayedCalls(worker, players)]) : sampling);
    return {
      format: RESULTS_FORMAT,
      origin: "measured",
      environment: { ...describePlatform(), build, clockTickMs, date: new Date().toISOString() },
      settings: { seconds, messageBytes: inputs.message.length, basename: inputs.basename !== undefined },
      targets: described,
      results: await worker.call("rows"),
    };
  });
}
