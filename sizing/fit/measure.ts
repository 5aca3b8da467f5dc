// The slow half of `fit`: everything that does not depend on the link, the device's clock or the budget.
import { benchEntries } from "../../bench/sampling/bench.js";
import { failureOfTarget, hasFailed, joinFailures, PartialFailure, salvage } from "../../bench/sampling/failure.js";
import type { KeptRun } from "../../bench/sampling/sampler.js";
import { AttestlabError, hasCode } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { referTo } from "../../schemes/catalog/reference.js";
import { addSettings, checkRevocable, SETTING_OPTIONS } from "../../schemes/catalog/settings.js";
import {
  describeTarget,
  requireProtocol,
  selectTargets,
  withSettings,
  type Target,
} from "../../schemes/catalog/targets.js";
import { chooseTargets, TERMS_OPTIONS } from "../../schemes/catalog/terms.js";
import type { Phase } from "../../schemes/shared/definition.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { hasFirmware, noFirmwareError, shippedFigures } from "../../workers/avr/firmware.js";
import type { AvrFigures } from "../../workers/avr/specification.js";
import { RemoteWorker, withWorkers } from "../../workers/remote.js";
import type { WorkerScript } from "../../workers/threads/thread.js";
import type { FitService } from "./fit-worker.js";
import { phasesOfUse, samplePhase, type FitMeasurement } from "./measurement.js";

/** By default the targets share a time, so that a whole family answers as promptly as one. */
const DEFAULT_SECONDS = { inAll: 1.5, least: 0.1, most: 0.5 };
const MAX_FIT_SECONDS = 60;

/** So many runs are seeded alike everywhere, which makes the link's figures repeatable. */
const KEPT_TRANSCRIPTS = 64;

const FIT_WORKER: WorkerScript = {
  file: "./fit-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./fit-worker.js", import.meta.url), { type: "module", name }),
};

export interface FitProgress {
  stage: "measuring" | "emulating";
  target: string;
  /** This share of the whole call is done, from 0 to 1. */
  fraction: number;
}

const LONG_CALL_OPTIONS = {
  ...SETTING_OPTIONS,
  signal: opt.signal,
  onProgress: opt.callback<(progress: FitProgress) => void>(),
};

export const SAMPLING_OPTIONS = {
  ...LONG_CALL_OPTIONS,
  ...TERMS_OPTIONS,
  /** Each target is sampled for this long. */
  seconds: opt.above0(MAX_FIT_SECONDS),
  /** These phases count, in place of identify, or sign and verify. */
  phases: opt.unchecked<readonly string[]>(),
};

const MEASURE_OPTIONS = {
  ...SAMPLING_OPTIONS,
  /** Emulates the cards whose AVR figures do not ship, which can take a minute each. */
  emulate: opt.flag,
};

const AVR_OPTIONS = {
  ...LONG_CALL_OPTIONS,
  /** Emulates even those targets whose figures ship with the firmware. */
  afresh: opt.flag,
};

export const describeFitProgress = ({ stage, target, fraction }: FitProgress): string =>
  `${Math.floor(100 * fraction)}% ${stage === "measuring" ? "Measuring" : "Emulating"} ${target}`;

/**
 * Takes the targets in turn, and gives each a means to be emulated. One that fails lets the others finish. After that or
 * an abort, the error has the finished ones as `partial`.
 */
async function forEachTarget<T>(
  targets: Target[],
  { signal, onProgress }: opt.OptionsOf<typeof LONG_CALL_OPTIONS>,
  work: (target: Target, emulate: () => Promise<AvrFigures>) => Promise<T>,
  failures: AttestlabError[] = [],
): Promise<T[]> {
  const results: T[] = [];
  for (const [at, target] of targets.entries()) {
    const report = (share: number): void =>
      onProgress?.({ stage: "emulating", target: target.name, fraction: (at + share) / targets.length });
    const emulate = (): Promise<AvrFigures> =>
      withWorkers(signal, (register) => {
        const worker = register(new RemoteWorker<FitService>(FIT_WORKER, "measurement"));
        report(0);
        worker.onProgress((done, total) => report(done / total));
        return worker.call("emulate", referTo(target));
      });
    try {
      results.push(await work(target, emulate));
    } catch (error) {
      if (!(error instanceof AttestlabError)) throw error;
      if (hasCode(error, "CANCELLED")) {
        failures.unshift(error);
        break;
      }
      failures.push(failureOfTarget(target.name, error));
    }
  }
  const failure = joinFailures(failures);
  if (!failure) return results;
  throw results.length > 0 ? new PartialFailure(failure, results) : failure;
}

/** Benchmarks targets for `modelFit` and `modelVehicles`. */
export async function measureFit(
  patterns: string | readonly string[],
  options: opt.OptionsOf<typeof MEASURE_OPTIONS> = {},
): Promise<FitMeasurement[]> {
  opt.check(MEASURE_OPTIONS, options);
  const targets = chooseTargets(patterns, options).targets.map((target) => addSettings(target, options));
  checkRevocable(targets, options);
  const { inAll, least, most } = DEFAULT_SECONDS;
  const { seconds = Math.min(most, Math.max(least, inAll / targets.length)), signal, onProgress } = options;
  const shownOf = ({ phases }: Target): Phase[] => phases.filter(({ hidden }) => !hidden);
  const useOf = (target: Target): string[] => phasesOfUse(target.name, shownOf(target), [options.phases ?? []].flat());
  targets.forEach(requireProtocol);
  targets.forEach(useOf); // refuses before any work is done

  const kept = new Map<string, KeptRun[]>();
  const { measured, failure } = await salvage(
    benchEntries(
      targets.map((target) => ({ id: target.name, target, build: chooseBuild() })),
      {
        seconds,
        signal,
        seed: "fit",
        keepPartial: true,
        onProgress: (progress) => onProgress?.({ ...progress, stage: "measuring" }),
      },
      { runs: KEPT_TRANSCRIPTS, onKept: (id, runs) => kept.set(id, runs) },
    ),
  );
  if (signal?.aborted)
    throw new AttestlabError("CANCELLED", "The measurement was cancelled.", { cause: signal.reason });

  async function measure(target: Target, emulate: () => Promise<AvrFigures>): Promise<FitMeasurement> {
    const [use, shown] = [useOf(target), shownOf(target)];
    const rows = measured.results.filter(({ id }) => id === target.name);
    const needed = shown.slice(0, 1 + shown.findLastIndex(({ name, repeats }) => repeats || use.includes(name)));
    const samples = needed.map((phase) => samplePhase(phase, rows, kept.get(target.name) ?? []));
    const figures = { ...describeTarget(target), samples, use };
    if (!hasFirmware(target)) return { ...figures, avr: "no firmware" };
    return { ...figures, avr: (await shippedFigures(target)) ?? (options.emulate ? await emulate() : "not emulated") };
  }
  const finished = targets.filter(({ name }) => !hasFailed(measured, name));
  return forEachTarget(finished, options, measure, failure ? [failure] : []);
}

/** Gives the cycles, RAM and flash of cards and of the lattice building blocks. The papers' sets answer at once. */
export async function avrFigures(
  patterns: string | readonly string[],
  options: opt.OptionsOf<typeof AVR_OPTIONS> = {},
): Promise<AvrFigures[]> {
  opt.check(AVR_OPTIONS, options);
  const selected = selectTargets(patterns).map((target) => withSettings(target, options));
  const targets = selected.filter(hasFirmware);
  if (selected[0] && targets.length === 0) throw noFirmwareError(selected[0]);
  return forEachTarget(
    targets,
    options,
    async (target, emulate) => (options.afresh ? undefined : await shippedFigures(target)) ?? emulate(),
  );
}
