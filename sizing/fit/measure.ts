// The slow half of `fit`: everything that does not depend on the link, the device's clock or the budget.
import { describePlatform } from "#platform";
import { failureOfTarget } from "../../bench/sampling/failure.js";
import { AttestlabError } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { addSettings, checkRevocable } from "../../schemes/catalog/settings.js";
import { describeTarget, requireProtocol, type Target } from "../../schemes/catalog/targets.js";
import { chooseTargets, TERMS_OPTIONS } from "../../schemes/catalog/terms.js";
import { CURVE_EVIDENCE } from "../../schemes/shared/curves.js";
import type { Phase } from "../../schemes/shared/definition.js";
import { INPUT_OPTIONS, localInputs } from "../../schemes/shared/local-inputs.js";
import { chipNamed, type ChipName } from "../../workers/chips/specification.js";
import { withWorkers } from "../../workers/remote.js";
import {
  figuresOnChip,
  forEachTarget,
  LONG_CALL_OPTIONS,
  type Emulate,
  type FitProgress,
  type OnChip,
} from "./emulation.js";
import { phasesOfUse, samplePhase, type FitMeasurement } from "./measurement.js";
import { Sampling, type Sampled } from "./sampling.js";

/** By default the targets share a time, so that a whole family answers as promptly as one. */
const DEFAULT_SECONDS = { inAll: 1.5, least: 0.1, most: 0.5 };
const MAX_FIT_SECONDS = 60;

export const SAMPLING_OPTIONS = {
  ...LONG_CALL_OPTIONS,
  ...TERMS_OPTIONS,
  basename: INPUT_OPTIONS.basename,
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

const shownOf = ({ phases }: Target): Phase[] => phases.filter(({ hidden }) => !hidden);

/** A target that fails has its error in place of its samples. */
async function sampleAll(
  targets: Target[],
  useOf: (target: Target) => string[],
  options: opt.OptionsOf<typeof SAMPLING_OPTIONS>,
): Promise<Map<Target, Sampled | AttestlabError>> {
  const { inAll, least, most } = DEFAULT_SECONDS;
  const { seconds = Math.min(most, Math.max(least, inAll / targets.length)), signal, onProgress } = options;
  const inputs = localInputs({ basename: options.basename });
  // A set-up that takes seconds, and is no part of the answer, runs on a spare core. Its target is then timed last.
  const isSlowToStart = (target: Target): boolean =>
    target.phases.some(({ timedOnce }) => timedOnce) &&
    !target.phases.some(({ name, timedOnce }) => timedOnce && useOf(target).includes(name));
  const spareCores = (describePlatform().cores ?? 1) - 1;
  const early = targets.filter(isSlowToStart).slice(0, spareCores);
  const order = [...targets.filter((target) => !early.includes(target)), ...early];

  return withWorkers(signal, async (register) => {
    const started = new Map(early.map((target) => [target, new Sampling(target, inputs, register)]));
    // A failure is met again when its target's turn comes.
    for (const { warmUp } of started.values()) warmUp.catch(() => undefined);
    const outcomes = new Map<Target, Sampled | AttestlabError>();
    for (const [at, target] of order.entries()) {
      const report = (share: number): void =>
        onProgress?.({ stage: "measuring", target: target.name, fraction: (at + share) / order.length });
      report(0);
      const sampling = started.get(target) ?? new Sampling(target, inputs, register);
      const outcome = await sampling.sample(useOf(target), 1000 * seconds, report).catch((error: unknown) => {
        if (!(error instanceof AttestlabError)) throw error;
        return failureOfTarget(target.name, error);
      });
      sampling.stop();
      if (signal?.aborted)
        throw new AttestlabError("CANCELLED", "The measurement was cancelled.", { cause: signal.reason });
      outcomes.set(target, outcome);
    }
    return outcomes;
  });
}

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
  const useOf = (target: Target): string[] => phasesOfUse(target.name, shownOf(target), [options.phases ?? []].flat());
  targets.forEach(requireProtocol);
  targets.forEach(useOf); // refuses before any work is done

  const outcomes = await sampleAll(targets, useOf, options);
  const { basename } = options;

  async function measure(target: Target, emulate: Emulate): Promise<FitMeasurement> {
    const { scheme, choice } = target;
    const [use, shown] = [useOf(target), shownOf(target)];
    const needed = shown.slice(0, 1 + shown.findLastIndex(({ name, repeats }) => repeats || use.includes(name)));
    const onChip = (chip: ChipName): Promise<OnChip> =>
      figuresOnChip(target, chip, { basename }, emulated === true || emulated === chip ? emulate : undefined);
    return {
      ...describeTarget(target),
      samples: needed.map((phase) => samplePhase(phase, outcomes.get(target) as Sampled)),
      use,
      runsOnTpm2: scheme.realTpmKey?.(choice) !== undefined,
      curve: Object.hasOwn(CURVE_EVIDENCE, choice.set) ? choice.set : null,
      lacksBasename: basename === null && scheme.inputs.includes("basename"),
      avr: await onChip("avr"),
      "cortex-m0": await onChip("cortex-m0"),
    };
  }
  const failures = [...outcomes.values()].filter((outcome) => outcome instanceof AttestlabError);
  const finished = targets.filter((target) => !(outcomes.get(target) instanceof AttestlabError));
  return forEachTarget(finished, options, measure, failures);
}
