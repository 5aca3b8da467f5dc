// How the process ends: never with a verdict that its command did not reach, and never held up by a plug-in.
// A signal asks the command to stop, so that it can keep what it has and close what it opened.
import { fstatSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { messageOf } from "../../common/errors.js";
import { cannot } from "../files.js";
import { EXIT, printable, tell } from "./terminal.js";

/** The command's own sockets and workers close well within this time. */
const LINGER_MS = 500;

/** Nobody is there to repeat a SIGTERM or a SIGHUP, so a command that does not wind up is ended after this long. */
const GRACE_MS = 10_000;

/** A shell gives this plus its number for a signal, and so does a command that was interrupted. */
const SIGNAL_STATUS_BASE = 128;

/** A write's callback comes after those of all earlier writes, so a slow reader of a pipe loses nothing. */
async function exitOnceWritten(): Promise<void> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
  process.exit();
}

/** Answers Ctrl-C during work that cannot be cancelled and has nothing to keep. */
export function exitInterrupted(): never {
  tell("Interrupted.");
  process.exit(EXIT.interrupted);
}

export async function runToTheEnd(command: () => Promise<void>): Promise<void> {
  let cause = "process.exit was called";
  const onEarlyExit = (status: number): void => {
    if (status > SIGNAL_STATUS_BASE) return;
    tell(`error: The command ended before its work was done: ${printable(cause)}.`);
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

/** Runs the exit handlers, which close browsers, and then dies of the signal. Node would wait for a read that blocks. */
function endNow(name: NodeJS.Signals, status: number): never {
  process.once("exit", () => process.removeAllListeners(name).kill(process.pid, name));
  process.exit(status);
}

/**
 * A second Ctrl-C ends the command at once. The other signals often come twice, from `timeout` and from a closing
 * terminal, so their repeats mean nothing.
 */
export function watchForInterruption(): AbortSignal {
  const controller = new AbortController();
  const onSignal = (name: NodeJS.Signals): void => {
    const status = SIGNAL_STATUS_BASE + constants.signals[name];
    if (name !== "SIGINT") setTimeout(() => endNow(name, status), GRACE_MS).unref();
    else if (controller.signal.aborted) endNow(name, status);
    controller.abort(Object.assign(new Error(`It was interrupted by ${name}.`), { status }));
  };
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(name, onSignal);
  return controller.signal;
}

/** `savedIn` is the file that holds what was measured by then, if one does. */
export function reportInterruption(signal: AbortSignal, savedIn?: string): void {
  tell(`Interrupted.${savedIn === undefined ? "" : ` What was measured is in ${printable(savedIn)}.`}`);
  process.exitCode = (signal.reason as { status: number }).status;
}

/** Node writes to a file once, and takes no notice if a full disk took only a part. */
function writeWholeChunks(stream: typeof process.stdout): void {
  stream._write = (chunk: Uint8Array, _, done) => {
    try {
      writeFileSync(stream.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

/** A command finishes even if standard output cannot be written, so that its files are not lost. */
export function guardOutput(): void {
  if (fstatSync(process.stdout.fd).isFile()) writeWholeChunks(process.stdout);
  let isReported = false;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early.
    if (error.code === "EPIPE" || isReported) return;
    isReported = true;
    tell(`error: ${cannot("write", "standard output", error).message}`);
    process.once("exit", () => (process.exitCode = EXIT.failure));
  });
  process.stderr.on("error", () => undefined); // there is nowhere left to say so
}
