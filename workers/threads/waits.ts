// Node ends a thread in silence once nothing is left that could settle a promise. A plug-in's promise fails instead.
import { parentPort } from "node:worker_threads";

const waits = new Set<(reason: Error) => void>();

/** Rejects every promise of a plug-in that this thread is waiting for. */
export function abandonWaits(reason: Error): void {
  for (const reject of waits) reject(reason);
}

function onIdle(): void {
  // As a task of its own, this keeps the thread going for whatever follows the failure.
  setImmediate(abandonWaits, new Error("it waits for a promise that never settles"));
}

export async function waitForPlugin<T>(work: Promise<T>): Promise<T> {
  let abandon: (reason: Error) => void = () => undefined;
  const outcome = new Promise<T>((resolve, reject) => void work.then(resolve, (abandon = reject)));
  // A worker's port would keep it from ever being idle, and a plug-in waits for nothing that comes through it.
  if (waits.size === 0) {
    process.on("beforeExit", onIdle);
    parentPort?.unref();
  }
  waits.add(abandon);
  try {
    return await outcome;
  } finally {
    waits.delete(abandon);
    if (waits.size === 0) {
      process.off("beforeExit", onIdle);
      parentPort?.ref();
    }
  }
}
