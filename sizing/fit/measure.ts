// The slow half of `fit`: everything that does not depend on the link, the device's clock or the budget.
import { benchEntries } from "../../bench/sampling/bench.js";
import { hasFailed, salvage } from "../../bench/sampling/failure.js";
import type { KeptRun } from "../../bench/sampling/sampler.js";
import { AttestlabError } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { addSettings, checkRevocable } from "../../schemes/catalog/settings.js";
import { describeTarget, requireProtocol, type Target } from "../../schemes/catalog/targets.js";
import { chooseTargets, TERMS_OPTIONS } from "../../schemes/catalog/terms.js";
import type { Phase } from "../../schemes/shared/definition.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { chipNamed, type ChipName } from "../../workers/chips/specification.js";
import {
  figuresOnChip,
  forEachTarget,
  LONG_CALL_OPTIONS,
  type Emulate,
  type FitProgress,
  type OnChip,
} from "./emulation.js";
import { phasesOfUse, samplePhase, type FitMeasurement } from "./measurement.js";

/** By default the targets share a time, so that a whole family answers as promptly as one. */
const DEFAULT_SECONDS = { inAll: 1.5, least: 0.1, most: 0.5 };
const MAX_FIT_SECONDS = 60;

/** So many runs are seeded alike everywhere, which makes the link's figures repeatable. */
const KEPT_TRANSCRIPTS = 64;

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
  /** Emulates the targets whose figures do not ship, on this chip or, if true, on each. One can take minutes. */
  emulate: opt.unchecked<boolean | ChipName>(),
};

export const describeFitProgress = ({ stage, target, fraction }: FitProgress): string =>
  `${Math.floor(100 * fraction)}% ${stage === "measuring" ? "Measuring" : "Emulating"} ${target}`;

/** Benchmarks targets for `modelFit` and `modelVehicles`. */
export async function measureFit(
  patterns: string | readonly string[],
  options: opt.OptionsOf<typeof MEASURE_OPTIONS> = {},
): Promise<FitMeasurement[]> {
  opt.check(MEASURE_OPTIONS, options);
  const { emulate: wanted = false } = options;
  const emulated = typeof wanted === "boolean" ? wanted : chipNamed(wanted).name;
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

  async function measure(target: Target, emulate: Emulate): Promise<FitMeasurement> {
    const [use, shown] = [useOf(target), shownOf(target)];
    const rows = measured.results.filter(({ id }) => id === target.name);
    const needed = shown.slice(0, 1 + shown.findLastIndex(({ name, repeats }) => repeats || use.includes(name)));
    const samples = needed.map((phase) => samplePhase(phase, rows, kept.get(target.name) ?? []));
    const onChip = (chip: ChipName): Promise<OnChip> =>
      figuresOnChip(target, chip, {}, emulated === true || emulated === chip ? emulate : undefined);
    return {
      ...describeTarget(target),
      samples,
      use,
      avr: await onChip("avr"),
      "cortex-m0": await onChip("cortex-m0"),
    };
  }
  const finished = targets.filter(({ name }) => !hasFailed(measured, name));
  return forEachTarget(finished, options, measure, failure ? [failure] : []);
}
