import { median, min, quantile } from "simple-statistics";
import type { Timing } from "./results.js";

const TICKS_PER_SAMPLE = 100;

/**
 * Gathers the time of one thing over many runs. A coarse clock reads a short run as zero or as a whole
 * tick, in the right proportion, so the differences are added up until they span enough ticks.
 */
export class Tally {
  /** How many times were added, over all runs. */
  additions = 0;

  readonly #sampleMs: number;
  readonly #samples: number[] = [];
  #totalMs = 0;
  #openMs = 0;
  #runsBeforeOpen = 0;

  constructor(tickMs: number) {
    this.#sampleMs = TICKS_PER_SAMPLE * tickMs;
  }

  add(ms: number): void {
    this.additions++;
    this.#totalMs += ms;
    this.#openMs += ms;
  }

  /** `runs` counts the run that just ended. */
  endRun(runs: number): void {
    if (this.#openMs < this.#sampleMs) return;
    this.#samples.push(this.#openMs / (runs - this.#runsBeforeOpen));
    this.#openMs = 0;
    this.#runsBeforeOpen = runs;
  }

  summarise(runs: number): Timing {
    const meanMs = this.#totalMs / runs;
    const belowResolution = this.#samples.length === 0;
    const samples = belowResolution ? [meanMs] : this.#samples;
    // Batches would hide the tail, so it is given only if every run was a sample.
    const tail = (share: number): number | null => (this.#samples.length === runs ? quantile(samples, share) : null);
    return {
      meanMs,
      medianMs: median(samples),
      minMs: min(samples),
      p95Ms: tail(0.95),
      p99Ms: tail(0.99),
      samples: this.#samples.length,
      belowResolution,
    };
  }
}
