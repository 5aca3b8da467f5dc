import { useEffect, useRef, useState } from "react";
import { hasCode, messageOf } from "../../../common/errors.js";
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

/** Long work gets a worker of its own, which ends with it. */
export function withLessonWorker<T>(signal: AbortSignal, work: (worker: LessonWorker) => Promise<T>): Promise<T> {
  return withWorkers(signal, (register) => work(register(startWorker())));
}

interface Moves {
  move: (work: (worker: LessonWorker) => Promise<void>) => void;
  /** This sentence says why the last move failed. The next move starts a new worker. */
  problem: string | undefined;
}

/** A student's moves are quick, so they run in order in one worker that lasts as long as the figure. */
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
        if (hasCode(error, "CANCELLED")) return;
        stop();
        setProblem(messageOf(error));
      });
  };
  return { move, problem };
}
