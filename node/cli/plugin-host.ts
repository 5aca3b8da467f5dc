// Makes the command's thread ready for a plug-in's code, which may print, wait for ever or never return.
import { AsyncLocalStorage } from "node:async_hooks";
import { setPluginHost } from "../../schemes/catalog/plugins/host.js";
import { abandonWaits, waitForPlugin } from "../../workers/threads/waits.js";
import { watchForCtrlC } from "./watchdog.js";

let hosting: Promise<void> | undefined;

async function startHosting(): Promise<void> {
  // What a plug-in prints goes to standard error. This context follows it into its promises, timers and packages.
  const inPlugin = new AsyncLocalStorage<true>();
  setPluginHost({ enter: (code) => inPlugin.run(true, code), wait: waitForPlugin });

  const { stdout, stderr } = process;
  const [toOutput, toErrors] = [stdout.write.bind(stdout), stderr.write.bind(stderr)];
  stdout.write = ((...inputs: Parameters<typeof toOutput>) =>
    (inPlugin.getStore() ? toErrors : toOutput)(...inputs)) as typeof toOutput;
  // The command has printed everything by then, and a plug-in's own listener for this event runs outside the context.
  process.on("exit", () => (stdout.write = toErrors));

  // The command's own cancellation goes first, since it knows more about what was cut short.
  process.once("SIGINT", () => setImmediate(abandonWaits, new Error("it was interrupted")));
  await watchForCtrlC();
}

export function hostPlugins(): Promise<void> {
  return (hosting ??= startHosting());
}
