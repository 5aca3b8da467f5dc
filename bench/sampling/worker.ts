import { RemoteWorker } from "../../workers/remote.js";
import type { WorkerScript } from "../../workers/threads/thread.js";
import type { BenchService } from "./bench-worker.js";

const BENCH_WORKER: WorkerScript = {
  file: "./bench-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./bench-worker.js", import.meta.url), { type: "module", name }),
};

export type BenchWorker = RemoteWorker<BenchService>;

/** One script serves for timing and for counting, so that a bundle holds the schemes once. */
export const startBenchWorker = (): BenchWorker => new RemoteWorker<BenchService>(BENCH_WORKER, "benchmark");
