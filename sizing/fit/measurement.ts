// What the slow half of `fit` hands to the instant half. It is plain data.
import { AttestlabError } from "../../common/errors.js";
import { didYouMean } from "../../common/spelling.js";
import type { TargetInfo } from "../../schemes/catalog/targets.js";
import type { AvrFigures } from "../../workers/avr/specification.js";

export interface SizedMessage {
  from: string;
  to: string;
  name: string;
  size: number;
}

export interface StretchSample {
  /** The mean time of each role that works in it, measured on this machine. */
  roleMs: Record<string, number>;
  /** The messages of several seeded runs. */
  transcripts: SizedMessage[][];
}

export interface PhaseSample {
  name: string;
  repeats: boolean;
  /** How many runs its times are the mean of. */
  runs: number;
  meanAttempts: number;
  /** A run that succeeds at its first attempt. */
  base: StretchSample;
  /** What each further attempt adds. Null if the phase never retries. */
  extraAttempt: StretchSample | null;
}

export interface FitMeasurement extends TargetInfo {
  /** Every phase up to the last that recurs or is in `use`. */
  samples: PhaseSample[];
  /** The phases that count against a budget. */
  use: string[];
  avr: AvrFigures | "no firmware" | "not emulated";
}

const EVERYDAY_PHASES = ["identify", "sign", "verify"];

/** Unless they are named, the phases of one use are those of a tap, or of a signature and its check. */
export function phasesOfUse(
  target: string,
  phases: readonly { name: string; repeats: boolean }[],
  named: readonly string[] = [],
): string[] {
  const names = phases.map(({ name }) => name);
  const unknown = named.find((wanted) => !names.includes(wanted));
  if (unknown !== undefined) {
    throw new AttestlabError("BAD_ARGUMENT", `${target} has no phase "${unknown}". ${didYouMean(unknown, names)}`);
  }
  const everyday = names.filter((name) => (named.length > 0 ? named : EVERYDAY_PHASES).includes(name));
  return everyday.length > 0 ? everyday : phases.filter(({ repeats }) => repeats).map(({ name }) => name);
}
