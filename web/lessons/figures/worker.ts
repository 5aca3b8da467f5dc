import { useEffect, useRef, useState } from "react";
import { AttestlabError, messageOf } from "../../../common/errors.js";
import { RemoteWorker, withWorkers } from "../../../workers/remote.js";
import type { WorkerScript } from "../../../workers/threads/thread.js";
import type { LessonService } from "./lesson-worker.js";

export type LessonWorker = RemoteWorker<LessonService>;

const SCRIPT: WorkerScript = {
  file: "./lesson-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./lesson-worker.js", import.meta.url), { type: "module", name }),
};

const startWorker = (): LessonWorker => new RemoteWorker(SCRIPT, "figure");

/** For long work: a worker that ends with it. */
export function withLessonWorker<T>(signal: AbortSignal, work: (worker: LessonWorker) => Promise<T>): Promise<T> {
  return withWorkers(signal, (register) => work(register(startWorker())));
}

interface Moves {
  move: (work: (worker: LessonWorker) => Promise<void>) => void;
  /** Why the last move failed. The next one starts a new worker. */
  problem: string | undefined;
}

/** For a student's moves, which are quick: they run in order, in a worker that lasts as long as the figure. */
export function useMoves(): Moves {
  const worker = useRef<LessonWorker>(undefined);
  const queue = useRef(Promise.resolve());
  const [problem, setProblem] = useState<string>();

  function stop(): void {
    worker.current?.stop();
    worker.current = undefined;
  }
  useEffect(() => stop, []);

  const move: Moves["move"] = (work) => {
    const started = (worker.current ??= startWorker());
    setProblem(undefined);
    queue.current = queue.current
      .then(() => work(started))
      .catch((error: unknown) => {
        if (error instanceof AttestlabError && error.code === "CANCELLED") return;
        stop();
        setProblem(messageOf(error));
      });
  };
  return { move, problem };
}
