import { bestTimeOf } from "./clock.js";
import type { Kernels } from "./kernels.js";

/** The reference kernel runs for this share of the time that a target does. */
const SHARE = 0.2;
const LEAST_SLICE_MS = 0.2;
const MOST_SLICE_MS = 20;

/** Runs the reference kernel in slices between a target's runs, so that whatever slows one slows the other. */
export class Pacer {
  readonly #work: () => void;
  readonly #unitMs: number;
  #owedMs = 0;
  #slices = 0;
  #units = 0;
  #totalMs = 0;

  constructor({ reference, windowMs }: Kernels) {
    this.#work = reference;
    this.#unitMs = bestTimeOf(reference, windowMs, 2);
  }

  keepUpWith(spentMs: number): void {
    this.#owedMs += SHARE * spentMs;
    // Uneven slices cannot fall into step with a coarse clock's ticks.
    if (this.#owedMs >= LEAST_SLICE_MS * (1 + ((this.#slices * Math.SQRT2) % 1))) this.#runSlice();
  }

  /** Gives a unit's mean time since the last reading. On a coarse clock it may be 0, and is right on average. */
  takeReading(): number {
    if (this.#units === 0) this.#runSlice();
    const reading = this.#totalMs / this.#units;
    this.#units = this.#totalMs = 0;
    return reading;
  }

  #runSlice(): void {
    const sliceMs = Math.min(Math.max(this.#owedMs, LEAST_SLICE_MS), MOST_SLICE_MS);
    const units = Math.ceil(sliceMs / this.#unitMs);
    const start = performance.now();
    for (let unit = 0; unit < units; unit++) this.#work();
    this.#totalMs += performance.now() - start;
    this.#slices++;
    this.#units += units;
    this.#owedMs = 0;
  }
}
