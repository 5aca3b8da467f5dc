// Calls into a worker that always settle, and whose errors keep their class.
import { parentEndpoint, startThread } from "#threads";
// Its main file is CommonJS, which costs each of Node's workers 10 ms more to import.
import * as Comlink from "comlink/dist/esm/comlink.mjs";
import { onAbort } from "../common/abort.js";
import { AttestlabError, messageOf, roleError, type ErrorCode } from "../common/errors.js";
import type { StepProgress } from "../wasm/bindings/core.js";
import type { Thread } from "./threads/running.js";
import type { WorkerScript } from "./threads/thread.js";

type Service = Record<string, (...args: never[]) => unknown>;

interface SentError {
  code: ErrorCode;
  message: string;
  role: string | undefined;
  step: string | undefined;
}

/** Comlink would strip an error down to its message, so errors travel as values. */
type Answer = { value: unknown } | { error: SentError } | { crash: string };

type Dispatch = (method: string, args: unknown[]) => Promise<Answer>;

/** A worker calls this with no `await` before it, so that no early call is lost. */
export function serveCalls(service: Service): void {
  const dispatch: Dispatch = async (method, args) => {
    try {
      return { value: await service[method]?.(...(args as never[])) };
    } catch (error) {
      if (!(error instanceof AttestlabError)) return { crash: messageOf(error) };
      return { error: { code: error.code, message: error.message, role: error.role, step: error.step } };
    }
  };
  Comlink.expose(dispatch, parentEndpoint());
}

/** Tells the caller how far a long call has come. Comlink passes over a message that has no id. */
export function reportProgress(done: number, total: number): void {
  parentEndpoint().postMessage({ progress: [done, total] });
}

/** The caller holds this end of a worker. Once that fails or is stopped, every pending and later call rejects. */
export class RemoteWorker<S extends Service> {
  readonly #role: string;
  readonly #thread: Thread;
  readonly #dispatch: Comlink.Remote<Dispatch>;
  readonly #pending = new Set<(error: AttestlabError) => void>();
  #ended: AttestlabError | undefined;

  constructor(script: WorkerScript, role: string) {
    this.#role = role;
    try {
      this.#thread = startThread(script, role, (reason) => this.#fail(reason));
    } catch (cause) {
      throw roleError("WORKER_FAILED", `its worker did not start (${messageOf(cause)})`, { role, cause });
    }
    this.#dispatch = Comlink.wrap<Dispatch>(this.#thread.endpoint);
    this.#thread.setBusy(false);
  }

  get hasEnded(): boolean {
    return this.#ended !== undefined;
  }

  onProgress(listener: StepProgress): void {
    this.#thread.endpoint.addEventListener("message", (event) => {
      const { progress } = (event as MessageEvent<{ progress?: [number, number] }>).data;
      if (progress && !this.#ended) listener(...progress);
    });
  }

  async call<M extends keyof S & string>(method: M, ...args: Parameters<S[M]>): Promise<Awaited<ReturnType<S[M]>>> {
    if (this.#ended) throw this.#ended;
    const sent = this.#dispatch(method, args).catch((error: unknown): Answer => ({ crash: messageOf(error) }));
    const answer = await this.whileAlive(sent);
    if ("value" in answer) return answer.value as Awaited<ReturnType<S[M]>>;
    if ("crash" in answer) throw this.#fail(answer.crash);
    const { code, message, role, step } = answer.error;
    const error = new AttestlabError(code, message, { role, step });
    if (code === "TRAPPED") this.#end(error);
    throw error;
  }

  /** Ends the worker, even in the middle of a step. A second call does nothing. */
  stop(cause?: unknown): void {
    this.#end(new AttestlabError("CANCELLED", `The ${this.#role} was cancelled.`, { role: this.#role, cause }));
  }

  /** Settles as `work` does, unless the worker ends first. */
  whileAlive<T>(work: Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (this.#ended) reject(this.#ended);
      this.#pending.add(reject);
      this.#thread.setBusy(true);
      void work.then(resolve, reject).finally(() => {
        this.#pending.delete(reject);
        if (this.#pending.size === 0) this.#thread.setBusy(false);
      });
    });
  }

  #fail(reason: string): AttestlabError {
    return this.#end(roleError("WORKER_FAILED", `its worker stopped (${reason})`, { role: this.#role }));
  }

  #end(error: AttestlabError): AttestlabError {
    if (this.#ended) return this.#ended;
    this.#ended = error;
    this.#thread.stop();
    // Comlink holds the thread until its proxy is collected, and the thread's listeners hold the proxy.
    this.#dispatch[Comlink.releaseProxy]();
    for (const reject of this.#pending) reject(error);
    this.#pending.clear();
    return error;
  }
}

export type Register = <W extends { stop(cause?: unknown): void }>(worker: W) => W;

/** Runs `work` and then stops the workers that it registered. An abort stops them at once. */
export async function withWorkers<T>(
  signal: AbortSignal | undefined,
  work: (register: Register) => Promise<T>,
): Promise<T> {
  const workers: { stop(cause?: unknown): void }[] = [];
  const stopAll = (): void => workers.forEach((worker) => worker.stop(signal?.reason));
  const stopWatching = onAbort(signal, stopAll);
  try {
    return await work((worker) => {
      workers.push(worker);
      if (signal?.aborted) stopAll();
      return worker;
    });
  } finally {
    stopWatching();
    stopAll();
  }
}
