// The watchdog's thread. A worker gets no signals, but Ctrl-C does break a script that it runs with breakOnSigint.
import { Session } from "node:inspector";
import { runInNewContext } from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import type { WatchdogData } from "./watchdog.js";

/** A command that is only busy for a moment still gets to wind up and keep its results. */
const TIMEOUT_MS = 2000;

const { answers, stuckEvent } = workerData as WatchdogData;
const nothing = new Int32Array(new SharedArrayBuffer(4));

/** `meanwhile` runs once Ctrl-C is being listened for. */
function untilCtrlC(meanwhile: () => void): void {
  const listen = (): void => {
    meanwhile();
    Atomics.wait(nothing, 0, 0);
  };
  try {
    runInNewContext("listen()", { listen }, { breakOnSigint: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw error;
  }
}

/** The inspector can run code in the middle of a loop, so the process's exit handlers still clean up. */
function endMainThread(): void {
  const session = new Session();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: `process.emit(${JSON.stringify(stuckEvent)})` });
  session.disconnect();
}

untilCtrlC(() => parentPort?.postMessage("listening"));
for (let taken = 0; ; taken++) {
  parentPort?.postMessage("Ctrl-C");
  if (Atomics.wait(answers, 0, taken, TIMEOUT_MS) === "timed-out") break;
  untilCtrlC(() => undefined);
}
endMainThread();
