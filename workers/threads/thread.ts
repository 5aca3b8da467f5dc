import type { Endpoint } from "comlink";

/** A worker's script, described for both platforms. */
export interface WorkerScript {
  /** Node resolves the file against the base. */
  file: string;
  base: string;
  /** Bundlers find a worker only in a literal `new Worker(new URL(…))`. */
  inBrowser(name: string): Worker;
}

export interface Thread {
  endpoint: Endpoint;
  /** Only a busy thread keeps a Node process alive. */
  setBusy(busy: boolean): void;
  stop(): void;
}

export type StartThread = (script: WorkerScript, name: string, onFailure: (reason: string) => void) => Thread;
