// Public declarations reach this file, so it names no type of the DOM or of Comlink.

/** A worker's script, described for both platforms. */
export interface WorkerScript {
  /** Node resolves the file against the base. */
  file: string;
  base: string;
  /** Bundlers find a worker only in a literal `new Worker(new URL(…))`. */
  inBrowser(name: string): { terminate(): void };
}
