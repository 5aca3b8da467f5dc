// The slow half of `fit`: everything that does not depend on the link, the device's clock or the budget.
import { referTo } from "../../schemes/reference.js";
import { SETTING_NAMES, withSettings, type GivenSettings } from "../../schemes/settings.js";
import { describeTarget, selectTargets, type Target } from "../../schemes/targets.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { checkOptionNames } from "../../wasm/bindings/spelling.js";
import { hasFirmware, noFirmwareError, shippedFigures } from "../../workers/avr/firmware.js";
import type { AvrFigures } from "../../workers/avr/specification.js";
import { RemoteWorker, withWorkers } from "../../workers/remote.js";
import type { WorkerScript } from "../../workers/threads/thread.js";
import { failureOfTarget, isCancellation, isLostWorker, joinFailures, PartialFailure } from "../failure.js";
import type { FitService } from "./fit-worker.js";
import { phasesOfUse, type FitMeasurement } from "./measurement.js";

/** By default the targets share a time, so that a whole family answers as promptly as one. */
const DEFAULT_SECONDS = { inAll: 1.5, least: 0.1, most: 0.5 };
const MAX_FIT_SECONDS = 60;

const FIT_WORKER: WorkerScript = {
  file: "./fit-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./fit-worker.js", import.meta.url), { type: "module", name }),
};

export interface FitProgress {
  stage: "measuring" | "emulating";
  target: string;
  /** Of the whole call, from 0 to 1. */
  fraction: number;
}

interface LongCallOptions extends GivenSettings {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: FitProgress) => void) | undefined;
}

export interface MeasureOptions extends LongCallOptions {
  /** The time to sample each target for. */
  seconds?: number | undefined;
  /** The phases that count, in place of identify, or sign and verify. */
  phases?: readonly string[] | undefined;
  /** Emulates the cards whose AVR figures do not ship, which can take a minute each. */
  emulate?: boolean | undefined;
}

const LONG_CALL_OPTIONS = ["signal", "onProgress", ...SETTING_NAMES];
export const MEASURE_OPTIONS = ["seconds", "phases", "emulate", ...LONG_CALL_OPTIONS];

interface Job {
  target: Target;
  worker: () => RemoteWorker<FitService>;
  report: (stage: FitProgress["stage"]) => void;
}

/**
 * Takes the targets in turn, in a worker that starts only if it is needed. One that fails lets the others finish. After
 * that or an abort, the error has the finished ones as `partial`.
 */
function forEachTarget<T>(targets: Target[], options: LongCallOptions, work: (job: Job) => Promise<T>): Promise<T[]> {
  return withWorkers(options.signal, async (register) => {
    const results: T[] = [];
    const failures: AttestlabError[] = [];
    const report = (stage: FitProgress["stage"], share = 0): void => {
      const done = results.length + failures.length;
      options.onProgress?.({ stage, target: targets[done]?.name ?? "", fraction: (done + share) / targets.length });
    };
    let started: RemoteWorker<FitService> | undefined;
    const worker = (): RemoteWorker<FitService> => {
      if (started) return started;
      started = register(new RemoteWorker<FitService>(FIT_WORKER, "measurement"));
      started.onProgress((done, total) => report("emulating", done / total));
      return started;
    };
    for (const target of targets) {
      try {
        results.push(await work({ target, worker, report }));
      } catch (error) {
        if (!(error instanceof AttestlabError)) throw error;
        if (isCancellation(error)) {
          failures.unshift(error);
          break;
        }
        failures.push(failureOfTarget(target.name, error));
        if (isLostWorker(error)) started = undefined;
      }
    }
    const failure = joinFailures(failures);
    if (!failure) return results;
    throw results.length > 0 ? new PartialFailure(failure, results) : failure;
  });
}

function emulate({ target, worker, report }: Job): Promise<AvrFigures> {
  report("emulating");
  return worker().call("emulate", referTo(target));
}

function targetsFor(patterns: string | readonly string[], settings: GivenSettings): Target[] {
  return selectTargets(patterns).map((target) => withSettings(target, settings));
}

/** Measures targets for `modelFit` and `modelVehicles`, in a worker. */
export async function measureFit(
  patterns: string | readonly string[],
  options: MeasureOptions = {},
): Promise<FitMeasurement[]> {
  checkOptionNames(options, MEASURE_OPTIONS);
  const targets = targetsFor(patterns, options);
  const { inAll, least, most } = DEFAULT_SECONDS;
  const { seconds = Math.min(most, Math.max(least, inAll / targets.length)) } = options;
  if (typeof seconds !== "number" || !(seconds > 0 && seconds <= MAX_FIT_SECONDS)) {
    const reason = `seconds must be a number above 0 and at most ${MAX_FIT_SECONDS}, but got ${JSON.stringify(seconds)}.`;
    throw new AttestlabError("BAD_ARGUMENT", reason);
  }
  const useOf = ({ name, scheme, phases }: Target): string[] => {
    if (scheme.family === "primitive") {
      throw new AttestlabError("BAD_ARGUMENT", `${name} is a building block with no messages. Time it with bench.`);
    }
    const shown = phases.filter(({ hidden }) => !hidden);
    return phasesOfUse(name, shown, [options.phases ?? []].flat());
  };
  targets.forEach(useOf); // refuses before any work is done

  return forEachTarget(targets, options, async (job): Promise<FitMeasurement> => {
    const { target, worker, report } = job;
    const use = useOf(target);
    report("measuring");
    const samples = await worker().call("sample", referTo(target), use, 1000 * seconds);
    const measured = { ...describeTarget(target), samples, use };
    if (!hasFirmware(target)) return { ...measured, avr: "no firmware" };
    return {
      ...measured,
      avr: (await shippedFigures(target)) ?? (options.emulate ? await emulate(job) : "not emulated"),
    };
  });
}

export interface AvrOptions extends LongCallOptions {
  /** Emulates even those targets whose figures ship with the firmware. */
  afresh?: boolean | undefined;
}

/** Cycles, RAM and flash of cards and of the lattice building blocks. The papers' sets answer at once. */
export async function avrFigures(
  patterns: string | readonly string[],
  options: AvrOptions = {},
): Promise<AvrFigures[]> {
  checkOptionNames(options, ["afresh", ...LONG_CALL_OPTIONS]);
  const selected = targetsFor(patterns, options);
  const targets = selected.filter(hasFirmware);
  if (selected[0] && targets.length === 0) throw noFirmwareError(selected[0]);
  return forEachTarget(targets, options, async (job) => {
    const shipped = options.afresh ? undefined : await shippedFigures(job.target);
    return shipped ?? emulate(job);
  });
}
