// Each role of a run has a worker, so the runs under way are bounded and the others wait in order.
import { onAbort } from "../common/abort.js";
import { AttestlabError } from "../common/errors.js";

/** The page shows this many runs side by side. */
const MOST_RUNS_AT_ONCE = 4;

const waiting = new Set<() => void>();
let underWay = 0;

function waitForPlace(signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const admit = (): void => {
      stopWatching();
      resolve();
    };
    const cancel = (): void => {
      waiting.delete(admit);
      stopWatching();
      reject(new AttestlabError("CANCELLED", "The run was cancelled before it began.", { cause: signal?.reason }));
    };
    const stopWatching = onAbort(signal, cancel);
    waiting.add(admit);
    if (signal?.aborted) cancel();
  });
}

function passPlaceOn(): void {
  const [next] = waiting;
  if (!next) return void underWay--;
  waiting.delete(next);
  next();
}

export async function inTurn<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  if (underWay < MOST_RUNS_AT_ONCE) underWay++;
  else await waitForPlace(signal);
  try {
    return await work();
  } finally {
    passPlaceOn();
  }
}
