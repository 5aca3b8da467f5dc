// What the `browsers` command and the page that it opens say to each other.
import { run } from "../workers/run.js";
import type { BenchOptions } from "./bench.js";
import type { BenchResults } from "./results.js";

export interface HarnessJob {
  targets?: string[];
  /** In place of targets: an earlier run to repeat. */
  again?: BenchResults;
  /** Only what JSON can hold. */
  options: BenchOptions;
}

/** By the target's id. */
export type Fingerprints = Record<string, string>;

export interface HarnessOutput {
  results: BenchResults;
  fingerprints: Fingerprints;
}

/** The output is JSON text, which every driver hands over unchanged. */
export type HarnessState =
  { stage: "working"; text: string } | { stage: "failed"; reason: string } | { stage: "done"; output: string };

export interface Harness {
  /** Of the format of its results, since a copy on another server may be of another age. */
  format: string;
  start(job: HarnessJob): void;
  /** Keeps what was measured. */
  stop(): void;
  /** Answers when the job ends, or after a moment. */
  watch(): Promise<HarnessState>;
}

/** Plays each target once from the results' seed. A building block sends no messages, and so has no fingerprint. */
export async function takeFingerprints({ seed, targets }: BenchResults, signal: AbortSignal): Promise<Fingerprints> {
  const fingerprints: Fingerprints = {};
  for (const { id, target, settings, build } of targets.filter(({ family }) => family !== "primitive")) {
    const simd = build === "scalar" ? false : undefined;
    fingerprints[id] = (await run(target, { ...settings, seed, simd, signal })).fingerprint;
  }
  return fingerprints;
}
