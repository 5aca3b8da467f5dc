// A target's figures on an emulated chip: those that ship, or else those of an emulation in a worker.
import { failureOfTarget, joinFailures, PartialFailure } from "../../bench/sampling/failure.js";
import { AttestlabError, hasCode } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { referTo } from "../../schemes/catalog/reference.js";
import { SETTING_OPTIONS } from "../../schemes/catalog/settings.js";
import { selectTargets, withSettings, type Target } from "../../schemes/catalog/targets.js";
import { INPUT_OPTIONS, type InputOptions } from "../../schemes/shared/local-inputs.js";
import { hasFirmware, noFirmwareError, shippedFigures } from "../../workers/chips/firmware.js";
import { chipNamed, type ChipFigures, type ChipName } from "../../workers/chips/specification.js";
import { RemoteWorker, withWorkers } from "../../workers/remote.js";
import type { WorkerScript } from "../../workers/threads/thread.js";
import type { FitService } from "./fit-worker.js";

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

export const LONG_CALL_OPTIONS = {
  ...SETTING_OPTIONS,
  signal: opt.signal,
  onProgress: opt.callback<(progress: FitProgress) => void>(),
};

const CHIP_OPTIONS = {
  ...LONG_CALL_OPTIONS,
  ...INPUT_OPTIONS,
  /** Emulates even those targets whose figures ship with the firmware. */
  afresh: opt.flag,
};

type ChipOptions = opt.OptionsOf<typeof CHIP_OPTIONS>;

export type Emulate = (device: ChipName, inputs: InputOptions) => Promise<ChipFigures>;

export type OnChip = ChipFigures | "no firmware" | "not emulated";

/**
 * Takes the targets in turn, and gives each a means to be emulated. One that fails lets the others finish. After that or
 * an abort, the error has the finished ones as `partial`.
 */
export async function forEachTarget<T>(
  targets: Target[],
  { signal, onProgress }: opt.OptionsOf<typeof LONG_CALL_OPTIONS>,
  work: (target: Target, emulate: Emulate) => Promise<T>,
  failures: AttestlabError[] = [],
): Promise<T[]> {
  const results: T[] = [];
  for (const [at, target] of targets.entries()) {
    const report = (share: number): void =>
      onProgress?.({ stage: "emulating", target: target.name, fraction: (at + share) / targets.length });
    const emulate: Emulate = (device, inputs) =>
      withWorkers(signal, (register) => {
        const worker = register(new RemoteWorker<FitService>(FIT_WORKER, "measurement"));
        report(0);
        worker.onProgress((done, total) => report(done / total));
        return worker.call("emulate", referTo(target), device, inputs);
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

/** Without `emulate`, only figures that ship are given. */
export async function figuresOnChip(
  target: Target,
  device: ChipName,
  inputs: InputOptions,
  emulate?: Emulate,
): Promise<OnChip> {
  if (!hasFirmware(target, device)) return "no firmware";
  return (await shippedFigures(target, device, inputs)) ?? (await emulate?.(device, inputs)) ?? "not emulated";
}

/** Gives the cycles, RAM and flash of targets on a chip. Those with no firmware for it are left out. */
export async function chipFigures(
  device: ChipName,
  patterns: string | readonly string[],
  options: ChipOptions = {},
): Promise<ChipFigures[]> {
  opt.check(CHIP_OPTIONS, options);
  const { name } = chipNamed(device);
  const inputs = opt.pick(INPUT_OPTIONS, options);
  const selected = selectTargets(patterns).map((target) => withSettings(target, options));
  const targets = selected.filter((target) => hasFirmware(target, name));
  if (selected[0] && targets.length === 0) throw noFirmwareError(selected[0], name);
  return forEachTarget(
    targets,
    options,
    async (target, emulate) =>
      (options.afresh ? undefined : await shippedFigures(target, name, inputs)) ?? emulate(name, inputs),
  );
}

export const avrFigures = (patterns: string | readonly string[], options?: ChipOptions): Promise<ChipFigures[]> =>
  chipFigures("avr", patterns, options);
