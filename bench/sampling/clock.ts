import { AttestlabError } from "../../common/errors.js";

const WATCH_MS = 10;
/** An interruption makes one step look long, and may use up the whole watch. */
const LEAST_STEPS = 10;
const MOST_READINGS_PER_TICK = 5_000_000;

function waitForTick(): number {
  const start = performance.now();
  for (let readings = 0; readings < MOST_READINGS_PER_TICK; readings++) {
    const step = performance.now() - start;
    if (step > 0) return step;
  }
  throw new AttestlabError("UNMEASURABLE", "The clock does not advance here, so nothing can be timed.");
}

/** Gives the smallest step that `performance.now` is seen to take, in ms. Browsers make it coarse on purpose. */
export function measureTick(): number {
  const end = performance.now() + WATCH_MS;
  let smallest = Infinity;
  for (let steps = 0; steps < LEAST_STEPS || performance.now() < end; steps++) {
    smallest = Math.min(smallest, waitForTick());
  }
  return smallest;
}

/** A figure that gathered fewer ticks is below the clock's resolution. */
export const TICKS_PER_SAMPLE = 100;

/**
 * Gives the time of one call of `work`, at its best in a few short windows. Each starts and ends at the edge of a
 * tick, so that a coarse clock will do as long as a call is much shorter than the window.
 */
export function bestTimeOf(work: () => void, windowMs: number, windows: number): number {
  let best = Infinity;
  for (let window = 0; window < windows; window++) {
    waitForTick();
    const start = performance.now();
    let calls = 0;
    let elapsed;
    do {
      work();
      calls++;
      elapsed = performance.now() - start;
    } while (elapsed < windowMs);
    best = Math.min(best, elapsed / calls);
  }
  return best;
}

const TICKS_TO_TRUST = 20;
const TICKS_TO_REMEMBER = 200;

/**
 * Gives durations to schedule by. Whatever is decided on a coarse clock's reading happens just after a tick, and so is
 * then timed too short while the rest is timed too long. So short readings give way to their recent mean.
 */
export class SteadyDurations {
  readonly #tickMs: number;
  readonly #recent = new Map<string, { totalMs: number; count: number }>();

  constructor(tickMs: number) {
    this.#tickMs = tickMs;
  }

  of(kind: string, readingMs: number): number {
    if (readingMs >= TICKS_TO_TRUST * this.#tickMs) return readingMs;
    const recent = this.#recent.get(kind) ?? { totalMs: 0, count: 0 };
    const kept = recent.totalMs > TICKS_TO_REMEMBER * this.#tickMs ? 0.5 : 1;
    const [totalMs, count] = [kept * recent.totalMs + readingMs, kept * recent.count + 1];
    this.#recent.set(kind, { totalMs, count });
    return totalMs / count;
  }
}
