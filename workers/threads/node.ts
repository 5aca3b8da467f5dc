import { parentPort, Worker } from "node:worker_threads";
import type { Endpoint } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import type { StartThread } from "./thread.js";

export const startThread: StartThread = ({ file, base }, name, onFailure) => {
  // Flags of the parent, such as --input-type, can stop a worker from starting.
  const worker = new Worker(new URL(file, base), { name, execArgv: [] });
  worker.on("error", (error) => onFailure(error.message));
  worker.on("exit", (status) => onFailure(`it exited with status ${status}`));
  return {
    endpoint: nodeEndpoint(worker),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    stop: () => void worker.terminate(),
  };
};

export function parentEndpoint(): Endpoint {
  if (!parentPort) throw new Error("This script runs only as a worker.");
  return nodeEndpoint(parentPort);
}
