// How the process ends: never with a verdict that its command did not reach, and never held up by a plug-in.
import { messageOf } from "../../common/errors.js";
import { EXIT, printable } from "./terminal.js";

/** The command's own sockets and workers close well within this. */
const LINGER_MS = 500;

/** A shell gives this plus its number for a signal, and so does a command that was interrupted. */
const SIGNAL_STATUS_BASE = 128;

/** A write's callback comes after those of all earlier writes, so a slow reader of a pipe loses nothing. */
async function exitOnceWritten(): Promise<void> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
  process.exit();
}

/** For Ctrl-C in work that cannot be cancelled, and has nothing to keep. */
export function exitInterrupted(): never {
  console.error("Interrupted.");
  process.exit(EXIT.interrupted);
}

export async function runToTheEnd(command: () => Promise<void>): Promise<void> {
  let cause = "process.exit was called";
  const onEarlyExit = (status: number): void => {
    if (status > SIGNAL_STATUS_BASE) return;
    console.error(`error: The command ended before its work was done: ${printable(cause)}.`);
    process.exitCode = EXIT.failure;
  };
  process.on("uncaughtExceptionMonitor", (error) => (cause = `nothing caught the error "${messageOf(error)}"`));
  process.on("beforeExit", () => (cause = "it waits for a promise that never settles"));
  process.on("exit", onEarlyExit);
  await command();
  process.off("exit", onEarlyExit);
  // This timer fires only if something else, such as a plug-in's timer, keeps the process alive.
  setTimeout(() => void exitOnceWritten(), LINGER_MS).unref();
}
