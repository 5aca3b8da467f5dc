import { existsSync } from "node:fs";
import { parentPort, Worker } from "node:worker_threads";
import type { Endpoint } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { setPluginHost } from "../../schemes/catalog/plugins/host.js";
import { HOW_TO_KEEP_EXTERNAL } from "../../wasm/bindings/platform/remedies.js";
import type { StartThread } from "./running.js";
import { waitForPlugin } from "./waits.js";

export const startThread: StartThread = ({ file, base }, name, onFailure) => {
  const script = new URL(file, base);
  // Flags of the parent, such as --input-type, can stop a worker from starting.
  const worker = new Worker(script, { name, execArgv: [] });
  worker.on("error", (error) =>
    onFailure(existsSync(script) ? error.message : `there is no ${script.href}. ${HOW_TO_KEEP_EXTERNAL}`),
  );
  worker.on("exit", (status) => onFailure(`it exited with status ${status}`));
  return {
    endpoint: nodeEndpoint(worker),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    stop: () => void worker.terminate(),
  };
};

let parent: Endpoint | undefined;

function becomeWorker(): Endpoint {
  if (!parentPort) throw new Error("This script runs only as a worker.");
  // Only a plug-in prints in a worker, and standard output is kept for results.
  process.stdout.write = process.stderr.write.bind(process.stderr);
  setPluginHost({ enter: (code) => code(), wait: waitForPlugin });
  return nodeEndpoint(parentPort);
}

export function parentEndpoint(): Endpoint {
  return (parent ??= becomeWorker());
}
