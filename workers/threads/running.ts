import type { Endpoint } from "comlink";
import type { WorkerScript } from "./thread.js";

export interface Thread {
  endpoint: Endpoint;
  /** Only a busy thread keeps a Node process alive. */
  setBusy(busy: boolean): void;
  stop(): void;
}

export type StartThread = (script: WorkerScript, name: string, onFailure: (reason: string) => void) => Thread;
