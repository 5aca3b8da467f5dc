import { AttestlabError } from "../wasm/bindings/errors.js";

const WATCH_MS = 10;
const MOST_READINGS_PER_TICK = 5_000_000;

function waitForTick(): number {
  const start = performance.now();
  for (let readings = 0; readings < MOST_READINGS_PER_TICK; readings++) {
    const step = performance.now() - start;
    if (step > 0) return step;
  }
  throw new AttestlabError("UNMEASURABLE", "The clock does not advance here, so nothing can be timed.");
}

/** The smallest step that `performance.now` is seen to take, in ms. Browsers make it coarse on purpose. */
export function measureTick(): number {
  const end = performance.now() + WATCH_MS;
  let smallest = waitForTick();
  while (performance.now() < end) smallest = Math.min(smallest, waitForTick());
  return smallest;
}

/** A figure that gathered fewer ticks is below the clock's resolution. */
export const TICKS_PER_SAMPLE = 100;

/**
 * The time of one call of `work`, at its best in a few short windows. Each starts and ends at the edge of a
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
