// What the page's diagrams and the exported ones have in common.
import { ALL_ROLES } from "../../bench/results/results.js";
import type { ResultRow, StepTiming } from "../../bench/results/schema.js";
import { unique } from "../../common/collections.js";
import { formatMs } from "../../common/format.js";
import type { StepRecord } from "../../workers/conductor.js";

export interface TimedPart {
  name: string;
  timing: StepTiming | undefined;
  /** One occurrence takes this long. It is undefined if there is no benchmark, or its clock was too coarse. */
  time: string | undefined;
}

/** An arrow is 1.25 pixels thick for a byte, and grows with the square of the size's logarithm to 9 for a megabyte. */
export function strokeOf(size: number): number {
  return Math.min(1.25 + Math.log2(Math.max(size, 1)) ** 2 / 52, 10);
}

/** Gives each of a step's parts once. Their times come from a benchmark's rows, never from the one live run. */
export function partsOf(step: StepRecord, rows: readonly ResultRow[]): TimedPart[] {
  const timings = rows.find(({ phase, role }) => phase === step.phase && role === step.role)?.steps ?? [];
  return unique(step.spans.map(({ name }) => name)).map((name) => {
    const timing = timings.find((other) => other.name === name);
    const isTimed = timing !== undefined && !timing.belowResolution;
    return { name, timing, time: isTimed ? formatMs(timing.meanMs / timing.timesPerRun) : undefined };
  });
}

export function rowOfPhase(rows: readonly ResultRow[], name: string): ResultRow | undefined {
  return rows.find(({ phase, role }) => phase === name && role === ALL_ROLES);
}
