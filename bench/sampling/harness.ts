// What the `browsers` command and the page that it opens say to each other.
import { run } from "../../workers/run.js";
import type { BenchResults } from "../results/schema.js";
import type { BenchOptions } from "./bench.js";
import { failureOfTarget, hasFailed } from "./failure.js";

export interface HarnessJob {
  targets?: string[];
  /** This earlier run is repeated, in place of `targets`. */
  again?: BenchResults;
  /** The options hold only what JSON can. */
  options: BenchOptions;
}

/** The keys are the targets' ids. */
export type Fingerprints = Record<string, string>;

export interface HarnessOutput {
  results: BenchResults;
  fingerprints: Fingerprints;
  /** Each thing that failed, although there are results, has a sentence here. */
  failures?: string[];
}

/** The output is JSON text, which every driver hands over unchanged. */
export type HarnessState =
  { stage: "working"; text: string } | { stage: "failed"; reason: string } | { stage: "done"; output: string };

export interface Harness {
  /** The page names the format of its results, since a copy on another server may be of another age. */
  format: string;
  start(job: HarnessJob): void;
  /** Stops the job, and keeps what was measured. */
  stop(): void;
  /** Answers at once, since not every WebDriver server awaits a promise. */
  watch(): HarnessState;
}

/**
 * Plays each target once from the results' seed. An abort gives none. A building block sends no messages, and so
 * has no fingerprint. Nor has a target that failed.
 */
export async function takeFingerprints(
  results: BenchResults,
  signal: AbortSignal,
): Promise<{ fingerprints: Fingerprints; failures: string[] }> {
  const fingerprints: Fingerprints = {};
  const failures: string[] = [];
  for (const { id, target, settings, build, family } of results.targets) {
    if (family === "primitive" || hasFailed(results, id)) continue;
    const simd = build === "scalar" ? false : undefined;
    try {
      fingerprints[id] = (await run(target, { ...settings, seed: results.seed, simd, signal })).fingerprint;
    } catch (error) {
      if (signal.aborted) return { fingerprints: {}, failures };
      failures.push(failureOfTarget(id, error).message);
    }
  }
  return { fingerprints, failures };
}
