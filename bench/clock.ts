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
