// The slow half of `fit` hands plain data to the instant half. That data is made here, from a benchmark's figures and
// transcripts: a first attempt, and each further one.
import { sum } from "simple-statistics";
import { ALL_ROLES } from "../../bench/results/results.js";
import type { ResultRow } from "../../bench/results/schema.js";
import type { KeptRun } from "../../bench/sampling/sampler.js";
import { refuseArgument } from "../../common/errors.js";
import { didYouMean } from "../../common/spelling.js";
import type { TargetInfo } from "../../schemes/catalog/targets.js";
import type { Phase } from "../../schemes/shared/definition.js";
import { attemptsOf, type Attempt } from "../../workers/attempts.js";
import type { ChipName } from "../../workers/chips/specification.js";
import type { OnChip } from "./emulation.js";

export interface SizedMessage {
  from: string;
  to: string;
  name: string;
  size: number;
}

export interface StretchSample {
  /** Each role that works in the stretch has its mean time, measured on this machine. */
  roleMs: Record<string, number>;
  /** Each transcript has the messages of one seeded run. */
  transcripts: SizedMessage[][];
}

export interface PhaseSample {
  name: string;
  repeats: boolean;
  /** The phase's times are the means of this many runs. */
  runs: number;
  meanAttempts: number;
  /** The base is a run that succeeds at its first attempt. */
  base: StretchSample;
  /** Each further attempt adds this. It is null if the phase never retries. */
  extraAttempt: StretchSample | null;
}

/** Each emulated chip's figures stand under its name. */
export interface FitMeasurement extends TargetInfo, Record<ChipName, OnChip> {
  /** Every phase has a sample, up to the last that recurs or is in `use`. */
  samples: PhaseSample[];
  /** These phases count against a budget. */
  use: string[];
}

const EVERYDAY_PHASES = ["identify", "sign", "verify"];

/** Unless they are named, the phases of one use are those of a tap, or of a signature and its check. */
export function phasesOfUse(target: string, phases: readonly Phase[], named: readonly string[]): string[] {
  const names = phases.map(({ name }) => name);
  const unknown = named.find((wanted) => !names.includes(wanted));
  if (unknown !== undefined) refuseArgument(`${target} has no phase "${unknown}". ${didYouMean(unknown, names)}`);
  const everyday = names.filter((name) => (named.length > 0 ? named : EVERYDAY_PHASES).includes(name));
  return everyday.length > 0 ? everyday : phases.filter(({ repeats }) => repeats).map(({ name }) => name);
}

/** Each step's part costs the mean that the benchmark found for one of its kind. */
function sampleOf(attempts: Attempt<KeptRun["messages"][number]>[], rows: ResultRow[]): StretchSample {
  const roleMs: Record<string, number> = {};
  for (const { role, spans } of attempts.flatMap(({ steps }) => steps)) {
    const parts = rows.find((row) => row.role === role)?.steps ?? [];
    const timed = spans.flatMap(({ name }) => parts.find((part) => part.name === name) ?? []);
    roleMs[role] =
      (roleMs[role] ?? 0) + sum(timed.map(({ meanMs, timesPerRun }) => meanMs / timesPerRun)) / attempts.length;
  }
  const transcripts = attempts.map(({ messages }) =>
    messages.map(({ from, to, name, size }) => ({ from, to, name, size })),
  );
  return { roleMs, transcripts };
}

/** `rows` and `runs` are those of one target. If no kept run retried, a further attempt is taken to cost what the first does. */
export function samplePhase(phase: Phase, rows: ResultRow[], runs: KeptRun[]): PhaseSample {
  const own = rows.filter((row) => row.phase === phase.name);
  const whole = own.find(({ role }) => role === ALL_ROLES);
  const cuts = runs.filter((run) => run.phase === phase.name).map((run) => attemptsOf(run, phase));
  const [firsts, extras] = [cuts.map((cut) => cut.base), cuts.flatMap((cut) => cut.extras)];
  const { name, repeats, meanAttempts = whole?.attempts?.mean ?? 1 } = phase;
  const extraAttempt = meanAttempts > 1 ? sampleOf(extras.length > 0 ? extras : firsts, own) : null;
  return { name, repeats, runs: whole?.runs ?? 0, meanAttempts, base: sampleOf(firsts, own), extraAttempt };
}
