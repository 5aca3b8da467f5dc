// Turns a benchmark's figures and transcripts into what the model takes: a first attempt, and each further one.
import { sum } from "simple-statistics";
import { ALL_ROLES } from "../../bench/results/results.js";
import type { ResultRow } from "../../bench/results/schema.js";
import type { KeptRun } from "../../bench/sampling/sampler.js";
import type { Phase } from "../../schemes/shared/definition.js";
import { attemptsOf, type Attempt } from "../../workers/attempts.js";
import type { PhaseSample, StretchSample } from "./measurement.js";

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
  const base = sampleOf(
    cuts.map((cut) => cut.base),
    own,
  );
  const extras = cuts.flatMap((cut) => cut.extras);
  const { name, repeats, meanAttempts = whole?.attempts?.mean ?? 1 } = phase;
  const extraAttempt = extras.length > 0 ? sampleOf(extras, own) : base;
  return {
    name,
    repeats,
    runs: whole?.runs ?? 0,
    meanAttempts,
    base,
    extraAttempt: meanAttempts > 1 ? extraAttempt : null,
  };
}
