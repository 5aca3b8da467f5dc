import type { Endpoint } from "comlink";
import { HOW_TO_SERVE_ASSETS, inAssetBase } from "../../wasm/bindings/asset-base.js";
import { requireInBrowser } from "../../wasm/bindings/platform/remedies.js";
import type { StartThread } from "./running.js";

export const startThread: StartThread = (script, name, onFailure) => {
  requireInBrowser("Worker");
  const copy = inAssetBase(script.file);
  const worker = copy ? new Worker(copy, { type: "module", name }) : (script.inBrowser(name) as Worker);
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    // A script that did not load gives a bare event.
    onFailure(event.message || `its script did not load. ${HOW_TO_SERVE_ASSETS}`);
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
