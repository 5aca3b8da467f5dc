// The slow half of `fit` hands plain data to the instant half. That data is made here, from a benchmark's turns and
// transcripts: a first attempt, and each further one.
import { mean, sum } from "simple-statistics";
import type { KeptRun } from "../../bench/sampling/sampler.js";
import type { PhaseTurn, Turn } from "../../bench/sampling/turn.js";
import { entryOf } from "../../common/collections.js";
import { refuseArgument } from "../../common/errors.js";
import { didYouMean } from "../../common/spelling.js";
import type { TargetInfo } from "../../schemes/catalog/targets.js";
import type { Phase } from "../../schemes/shared/definition.js";
import { attemptsOf, type Attempt } from "../../workers/attempts.js";
import type { ChipName } from "../../workers/chips/specification.js";
import { countMultiplications, type Tallied } from "../devices/multiplications.js";
import type { OnChip } from "./emulation.js";
import type { Sampled } from "./sampling.js";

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
  /** The TPM does this many in a run. It is null unless they are all of its long work. */
  pointMultiplications: number | null;
}

/** Each emulated chip's figures stand under its name. */
export interface FitMeasurement extends TargetInfo, Record<ChipName, OnChip> {
  /** Every phase has a sample, up to the last that recurs or is in `use`. */
  samples: PhaseSample[];
  /** These phases count against a budget. */
  use: string[];
  /** A real TPM 2.0 has the commands and the curve that the target's TPM needs. */
  runsOnTpm2: boolean;
  /** The target's set is named after this curve, if it is. */
  curve: string | null;
  /** The target takes a basename, and was run with none. */
  lacksBasename: boolean;
}

const EVERYDAY_PHASES = ["identify", "sign", "verify"];

/** Unless they are named, the phases of one use are those of a tap, or of a signature and its check. */
export function phasesOfUse(
  target: string,
  phases: readonly Pick<Phase, "name" | "repeats">[],
  named: readonly string[] = [],
): string[] {
  const names = phases.map(({ name }) => name);
  const unknown = named.find((wanted) => !names.includes(wanted));
  if (unknown !== undefined) refuseArgument(`${target} has no phase "${unknown}". ${didYouMean(unknown, names)}`);
  const everyday = names.filter((name) => (named.length > 0 ? named : EVERYDAY_PHASES).includes(name));
  return everyday.length > 0 ? everyday : phases.filter(({ repeats }) => repeats).map(({ name }) => name);
}

const turnsOf = (turns: Turn[], phase: string): PhaseTurn[] => turns.flatMap(({ phases }) => phases.get(phase) ?? []);

const runsIn = (turns: PhaseTurn[]): number => sum(turns.map(({ runs }) => runs));

/** Gives the mean time of one part of a role's steps, if these turns had any. */
function meanOfPart(turns: PhaseTurn[], role: string, name: string): number | undefined {
  const parts = turns.flatMap(({ roles }) => roles.get(role)?.parts.get(name) ?? []);
  return parts.length > 0 ? sum(parts.map(({ ms }) => ms)) / sum(parts.map(({ times }) => times)) : undefined;
}

/** Each step's part costs the mean of its kind. */
function sampleOf(
  attempts: Attempt<KeptRun["messages"][number]>[],
  costOf: (role: string, part: string) => number,
): StretchSample {
  const roleMs: Record<string, number> = {};
  for (const { role, spans } of attempts.flatMap(({ steps }) => steps)) {
    roleMs[role] = (roleMs[role] ?? 0) + sum(spans.map(({ name }) => costOf(role, name))) / attempts.length;
  }
  const transcripts = attempts.map(({ messages }) =>
    messages.map(({ from, to, name, size }) => ({ from, to, name, size })),
  );
  return { roleMs, transcripts };
}

function multiplicationsIn(phase: string, { warmUp, turns, keptRuns }: Sampled): number | null {
  const tallyOf = (name: string, timesInARun = 1): Tallied[] =>
    turnsOf([...warmUp, ...turns], name).map(({ roles, runs }) => ({
      operations: [...(roles.get("tpm")?.operations.values() ?? [])],
      times: runs * timesInARun,
    }));
  const setUpSteps = keptRuns.find((run) => run.phase === "setup")?.steps.filter(({ role }) => role === "tpm") ?? [];
  return countMultiplications(tallyOf("setup", setUpSteps.length), tallyOf(phase));
}

/**
 * What ran only during the warm-up has its times from there. If no kept run retried, a further attempt is taken to cost
 * what the first does.
 */
export function samplePhase(phase: Phase, sampled: Sampled): PhaseSample {
  const [cold, warm] = [turnsOf(sampled.warmUp, phase.name), turnsOf(sampled.turns, phase.name)];
  const costs = new Map<string, number>();
  const costOf = (role: string, part: string): number =>
    entryOf(costs, `${role} ${part}`, () => meanOfPart(warm, role, part) ?? meanOfPart(cold, role, part) ?? 0);
  const cuts = sampled.keptRuns.filter((run) => run.phase === phase.name).map((run) => attemptsOf(run, phase));
  const [firsts, extras] = [cuts.map((cut) => cut.base), cuts.flatMap((cut) => cut.extras)];
  const observed = [...cold, ...warm].flatMap(({ attempts }) => attempts);
  const { name, repeats, meanAttempts = observed.length > 0 ? mean(observed) : 1 } = phase;
  return {
    name,
    repeats,
    runs: runsIn(warm) || runsIn(cold),
    meanAttempts,
    base: sampleOf(firsts, costOf),
    extraAttempt: meanAttempts > 1 ? sampleOf(extras.length > 0 ? extras : firsts, costOf) : null,
    pointMultiplications: multiplicationsIn(name, sampled),
  };
}
