// The kinds of counterpart that several papers need.
import { ALL_ROLES } from "../../bench/results/results.js";
import type { ResultRow, Timing } from "../../bench/results/schema.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import type { Counterpart, Evidence, Figure, Job } from "./types.js";

export function rowOf(evidence: Evidence, job: Job, phase: string, role: string = ALL_ROLES): ResultRow {
  const { results, target } = evidence.timed(job);
  const row = results.results.find((found) => found.id === target.id && found.phase === phase && found.role === role);
  if (!row) throw new Error(`${job.target} has no time for the role "${role}" in the phase "${phase}"`);
  return row;
}

export function timeFigure(job: Job, { meanMs, interval, belowResolution }: Timing, divisor = 1): Figure {
  return {
    target: job.target,
    value: meanMs / divisor,
    unit: "ms",
    origin: "measured",
    interval: interval ? { low: interval.lowMs / divisor, high: interval.highMs / divisor } : undefined,
    belowResolution,
  };
}

export interface Work {
  phase: string;
  role?: string | undefined;
  /** A named part of the role's work, in place of all of it. */
  part?: string;
  /** For a figure that is per round or per entry. */
  divisor?: number;
}

export function timeOfWork(job: Job, { phase, role, part, divisor }: Work, remark?: string): Counterpart {
  function figure(evidence: Evidence): Figure {
    const row = rowOf(evidence, job, phase, role);
    const timing = part === undefined ? row : row.steps.find(({ name }) => name === part);
    if (!timing) throw new Error(`the ${row.role} of ${job.target} has no part "${part}" in the phase "${phase}"`);
    return timeFigure(job, timing, divisor);
  }
  return { jobs: [job], figure, remark };
}

/** The sum of some messages of one run. */
export function sizeOfMessages(target: string, messages: string[], remark?: string): Counterpart {
  function figure(evidence: Evidence): Figure {
    const value = messages.reduce((bytes, name) => bytes + evidence.messageBytes(target, name), 0);
    return { target, value, unit: "bytes", origin: "measured" };
  }
  return { transcripts: [target], figure, remark };
}

export function estimatedBits(target: string): number {
  const { scheme, choice } = resolveTarget(target);
  const bits = scheme.strength(choice)?.estimatedBits;
  if (typeof bits !== "number") throw new Error(`${target} has no estimate of its strength`);
  return bits;
}

export function strengthOf(target: string, remark?: string): Counterpart {
  const figure = (): Figure => ({ target, value: estimatedBits(target), unit: "bits", origin: "estimated" });
  return { figure, remark };
}
