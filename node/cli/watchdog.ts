// Ctrl-C reaches a listener only between tasks, so code that holds the main thread would make a command ignore it.
import { once } from "node:events";
import { closeSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { exitInterrupted } from "./process.js";
import { EXIT } from "./terminal.js";

export interface WatchdogData {
  /** The main thread adds one to this for each Ctrl-C that it has taken. */
  answers: Int32Array;
  /** Emitting this event on `process` ends the command. */
  stuckEvent: string;
}

let watching: Promise<void> | undefined;

function endStuckCommand(): void {
  // Node would add a line about a debugger, which is how the watchdog got here.
  process.on("exit", () => closeSync(process.stderr.fd));
  exitInterrupted();
}

async function startWatchdog(): Promise<void> {
  const workerData: WatchdogData = { answers: new Int32Array(new SharedArrayBuffer(4)), stuckEvent: "attestlab:stuck" };
  process.once(workerData.stuckEvent, endStuckCommand);
  const watchdog = new Worker(new URL("./watchdog-thread.js", import.meta.url), { workerData, execArgv: [] });
  await once(watchdog, "message");
  watchdog.on("message", () => {
    Atomics.add(workerData.answers, 0, 1);
    Atomics.notify(workerData.answers, 0);
    if (!process.emit("SIGINT", "SIGINT")) process.exit(EXIT.interrupted);
  });
  watchdog.unref();
}

/** From now on a thread of its own takes Ctrl-C. It hands it to the usual listeners, or ends a command that is stuck. */
export function watchForCtrlC(): Promise<void> {
  return (watching ??= startWatchdog());
}
