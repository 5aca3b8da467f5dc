import type { Endpoint } from "comlink";
import type { StartThread } from "./thread.js";

export const startThread: StartThread = (script, name, onFailure) => {
  const worker = script.inBrowser(name);
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    // A script that did not load gives a bare event.
    onFailure(event.message || "its script did not load");
  });
  worker.addEventListener("messageerror", () => onFailure("it sent a message that cannot be read"));
  return {
    endpoint: worker,
    setBusy: () => undefined,
    stop: () => worker.terminate(),
  };
};

export function parentEndpoint(): Endpoint {
  return globalThis as Endpoint; // typed as a window, but here it is the worker
}
