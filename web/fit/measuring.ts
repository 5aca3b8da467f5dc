// Measures and emulates Fit's targets. That is slow and no slider affects it, so the figures are kept until a reload.
import { joinFailures } from "../../bench/sampling/failure.js";
import { AttestlabError } from "../../common/errors.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { chipFigures, type FitProgress } from "../../sizing/fit/emulation.js";
import { measureFit } from "../../sizing/fit/measure.js";
import type { FitMeasurement } from "../../sizing/fit/measurement.js";
import type { ChipName } from "../../workers/chips/specification.js";
import { keyOf } from "../flows/runs.js";
import { inTurn } from "../ui/measurement.js";

export interface Measuring {
  measurements: FitMeasurement[];
  label: string;
  fraction: number;
}

export interface Wanted {
  targets: readonly Target[];
  lacksBasename: boolean;
  /** Figures that do not ship are emulated on this chip. */
  chip: ChipName | false;
}

const known = new Map<string, FitMeasurement>();

const inputsOf = ({ scheme }: Target, { lacksBasename }: Wanted): { basename?: null } =>
  lacksBasename && scheme.inputs.includes("basename") ? { basename: null } : {};

export const keyOfWanted = (wanted: Wanted): string =>
  [wanted.chip, ...wanted.targets.map((target) => keyOf(target, inputsOf(target, wanted)))].join();

/** Every target has its row before the first is emulated, since an emulation can take minutes. */
export async function measureAll(
  wanted: Wanted,
  signal: AbortSignal,
  report: (soFar: Measuring) => void,
): Promise<void> {
  const { targets, chip } = wanted;
  const keyFor = (target: Target): string => keyOf(target, inputsOf(target, wanted));
  const show = (label: string, fraction: number): void =>
    report({ measurements: targets.flatMap((target) => known.get(keyFor(target)) ?? []), label, fraction });
  const failures: AttestlabError[] = [];

  async function complete(
    verb: string,
    some: readonly Target[],
    work: (target: Target, options: Parameters<typeof chipFigures>[2]) => Promise<FitMeasurement | undefined>,
  ): Promise<void> {
    for (const [at, target] of some.entries()) {
      const onProgress = ({ fraction }: Pick<FitProgress, "fraction">): void =>
        show(`${verb} ${target.name}`, (at + fraction) / some.length);
      onProgress({ fraction: 0 });
      try {
        const done = await work(target, { ...target.choice.settings, ...inputsOf(target, wanted), signal, onProgress });
        if (done) known.set(keyFor(target), done);
      } catch (error) {
        if (signal.aborted || !(error instanceof AttestlabError)) throw error;
        failures.push(error);
      }
    }
  }

  const isSlow = ({ phases }: Target): number => Number(phases.some(({ timedOnce }) => timedOnce));
  const unmeasured = targets.filter((target) => !known.has(keyFor(target))).sort((a, b) => isSlow(a) - isSlow(b));
  await complete("Measuring", unmeasured, ({ name }, options) =>
    inTurn(signal, async () => (await measureFit(name, options))[0]),
  );
  if (chip) {
    const unemulated = targets.filter((target) => known.get(keyFor(target))?.[chip] === "not emulated");
    await complete("Emulating", unemulated, async (target, options) => {
      const [figures] = await chipFigures(chip, target.name, options);
      const measurement = known.get(keyFor(target));
      return measurement && figures && { ...measurement, [chip]: figures };
    });
  }
  show("", 1);
  const failure = joinFailures(failures);
  if (failure) throw failure;
}
