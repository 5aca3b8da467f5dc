// The signals that ask a command to wind up: to keep what it has, and to close what it opened.
import { constants } from "node:os";
import { EXIT, printable } from "./terminal.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Nobody is there to repeat a SIGTERM or a SIGHUP, so a command that does not wind up is ended after this long. */
const GRACE_MS = 10_000;

/** The reason of the abort. Its status is the one that a shell gives for that signal. */
class Interruption extends Error {
  readonly status: number;

  constructor(name: NodeJS.Signals) {
    super(`It was interrupted by ${name}.`);
    this.status = 128 + constants.signals[name];
  }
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
    const interruption = new Interruption(name);
    if (name !== "SIGINT") setTimeout(() => endNow(name, interruption.status), GRACE_MS).unref();
    else if (controller.signal.aborted) endNow(name, EXIT.interrupted);
    controller.abort(interruption);
  };
  for (const name of SIGNALS) process.on(name, onSignal);
  return controller.signal;
}

/** `savedIn` is the file that holds what was measured by then, if one does. */
export function reportInterruption(signal: AbortSignal, savedIn?: string): void {
  console.error(`Interrupted.${savedIn === undefined ? "" : ` What was measured is in ${printable(savedIn)}.`}`);
  process.exitCode = (signal.reason as Interruption).status;
}
