// The share of runs that take longer than a budget.
import { sum } from "simple-statistics";
import { chanceAbove, meanOf, type Spread } from "../devices/spread.js";
import type { PhaseSample, StretchSample } from "./measurement.js";

/** Runs with so many attempts that they are rarer than this are all taken to miss. */
const RAREST = 1e-9;

export const average = (values: number[]): number => sum(values) / Math.max(1, values.length);

export interface Variation {
  phases: PhaseSample[];
  /** Gives what a further attempt adds to the time of all roles. */
  extraMs: (phase: PhaseSample) => number;
  /** Gives the link's time for each transcript. */
  linkMs: (stretch: StretchSample) => number[];
  /** These parts of the device's time vary by themselves. */
  spreads: Spread[];
}

/** The budget has `spareMs` left for the parts that vary by themselves and for all attempts after the first. */
function chanceInRun(spareMs: number, attemptMs: number, retryChance: number, spreads: Spread[]): number {
  if (attemptMs === 0) return chanceAbove(spreads, spareMs);
  if (spreads.length === 0) return spareMs < 0 ? 1 : retryChance ** (1 + Math.floor(spareMs / attemptMs));
  let [chance, stillTrying] = [0, 1];
  for (let leftMs = spareMs; leftMs > 0 && stillTrying > RAREST; leftMs -= attemptMs) {
    chance += stillTrying * (1 - retryChance) * chanceAbove(spreads, leftMs);
    stillTrying *= retryChance;
  }
  return chance + stillTrying;
}

/**
 * Runs differ in their messages' sizes, which the transcripts sample, in their attempts, which are geometric, and by the
 * device's spread. If several phases retry, all but the one that retries most count with their means. `spareMs` is what
 * the mean total leaves of the budget.
 */
export function chanceOfMiss({ phases, extraMs, linkMs, spreads }: Variation, spareMs: number): number {
  const [retrying] = phases.toSorted((a, b) => b.meanAttempts - a.meanAttempts);
  if (!retrying) return 0;
  const { meanAttempts, extraAttempt } = retrying;
  const attemptMs = extraAttempt ? average(linkMs(extraAttempt)) + extraMs(retrying) : 0;

  const byPhase = phases.map(({ base }) => linkMs(base));
  const variableMs = (meanAttempts - 1) * attemptMs + sum(byPhase.map(average)) + meanOf(spreads);
  const runs = Math.max(...byPhase.map(({ length }) => length));
  const chances = Array.from({ length: runs }, (_, run) => {
    const ownLinkMs = sum(byPhase.map((times) => times[run % times.length] ?? 0));
    return chanceInRun(spareMs + variableMs - ownLinkMs, attemptMs, 1 - 1 / meanAttempts, spreads);
  });
  return average(chances);
}
