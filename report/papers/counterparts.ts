// The kinds of counterpart that several papers need.
import { sum } from "simple-statistics";
import { ALL_ROLES } from "../../bench/results/results.js";
import type { ResultRow } from "../../bench/results/schema.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import type { Counterpart, Evidence, Job, Origin, OurFigure, Unit } from "./types.js";

export function rowOf(evidence: Evidence, job: Job, phase: string, role: string = ALL_ROLES): ResultRow {
  const { results, target } = evidence.timed(job);
  const row = results.results.find((found) => found.id === target.id && found.phase === phase && found.role === role);
  if (!row) throw new Error(`${job.target} has no time for the role "${role}" in the phase "${phase}"`);
  return row;
}

/** Makes the `figure` of a counterpart that has no interval. */
export function plainFigure(
  target: string,
  unit: Unit,
  origin: Origin,
  valueOf: (evidence: Evidence) => number,
): Counterpart["figure"] {
  return (evidence) => ({ target, value: valueOf(evidence), unit, origin });
}

interface Work {
  phase: string;
  role?: string | undefined;
  /** Only this named part of the role's work counts. */
  part?: string;
  /** A figure that is per round or per entry is divided by this. */
  divisor?: number;
}

export function timeOfWork(job: Job, { phase, role, part, divisor = 1 }: Work, remark?: string): Counterpart {
  function figure(evidence: Evidence): OurFigure {
    const row = rowOf(evidence, job, phase, role);
    const timing = part === undefined ? row : row.steps.find(({ name }) => name === part);
    if (!timing) throw new Error(`the ${row.role} of ${job.target} has no part "${part}" in the phase "${phase}"`);
    const { meanMs, interval: whole, belowResolution } = timing;
    const interval = whole ? { low: whole.lowMs / divisor, high: whole.highMs / divisor } : undefined;
    return { target: job.target, value: meanMs / divisor, unit: "ms", origin: "measured", interval, belowResolution };
  }
  return { jobs: [job], figure, remark };
}

/** The figure is the total size of some messages of one run. */
export function sizeOfMessages(target: string, messages: string[], remark?: string): Counterpart {
  const bytesOf = (evidence: Evidence): number => sum(messages.map((name) => evidence.messageBytes(target, name)));
  return { transcripts: [target], figure: plainFigure(target, "bytes", "measured", bytesOf), remark };
}

export function estimatedBits(target: string): number {
  const { scheme, choice } = resolveTarget(target);
  const bits = scheme.strength(choice)?.estimatedBits;
  if (typeof bits !== "number") throw new Error(`${target} has no estimate of its strength`);
  return bits;
}

export function strengthOf(target: string, remark?: string): Counterpart {
  return { figure: plainFigure(target, "bits", "estimated", () => estimatedBits(target)), remark };
}
