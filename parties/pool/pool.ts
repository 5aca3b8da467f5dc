// Where a party's steps run: in the caller's thread, or on a bounded number of workers that start when they are needed.
import { AttestlabError } from "../../common/errors.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { StepProgress } from "../../wasm/bindings/core.js";
import type { Build } from "../../wasm/bindings/loader.js";
import { programOf, setupOf, startEngine } from "../../workers/cast.js";
import { RemoteWorker } from "../../workers/remote.js";
import type { WorkerScript } from "../../workers/threads/thread.js";
import { serveInstances, type InstanceService, type Lent, type LoadedList, type StepReport } from "./instances.js";

const POOL_WORKER: WorkerScript = {
  file: "./pool-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./pool-worker.js", import.meta.url), { type: "module", name }),
};

export interface RoleSource {
  target: Target;
  build: Build;
  onProgress?: StepProgress | undefined;
}

/** One thread, with the instances that it holds. */
export class PoolThread {
  /** These count the runs that have an instance here, and the calls that have not returned. */
  runs = 0;
  calls = 0;
  readonly #service: InstanceService | RemoteWorker<InstanceService>;
  readonly #instances = new Set<number>();
  #opened = 0;

  constructor(service: InstanceService | RemoteWorker<InstanceService>) {
    this.#service = service;
  }

  get hasEnded(): boolean {
    return this.#service instanceof RemoteWorker && this.#service.hasEnded;
  }

  async call<M extends keyof InstanceService>(
    method: M,
    ...args: Parameters<InstanceService[M]>
  ): Promise<Awaited<ReturnType<InstanceService[M]>>> {
    const service = this.#service;
    this.calls++;
    try {
      if (service instanceof RemoteWorker) return await service.call(method, ...args);
      return (await Reflect.apply(service[method], service, args)) as Awaited<ReturnType<InstanceService[M]>>;
    } finally {
      this.calls--;
    }
  }

  /** An instance's coins are always fresh, whatever state it starts from. */
  async start({ target, build }: RoleSource, role: string, state?: Uint8Array): Promise<Instance> {
    const id = ++this.#opened;
    const own = setupOf(target, role);
    const setup = target.scheme.operator ? { ...own, params: `${own.params} lent=1` } : own;
    const loaded = await this.call("open", id, await programOf(target, build), setup, state && new Uint8Array(state));
    this.#instances.add(id);
    return new Instance(this, id, loaded);
  }

  async close(id: number): Promise<void> {
    if (this.#instances.delete(id)) await this.call("close", id).catch(() => undefined); // its worker may be gone
  }

  /** Wipes its instances. A worker that is in the middle of a step is ended without that. */
  async stop(): Promise<void> {
    const service = this.#service;
    if (service instanceof RemoteWorker && this.calls > 0) service.stop();
    await Promise.all([...this.#instances].map((id) => this.close(id)));
    if (service instanceof RemoteWorker) service.stop();
  }
}

/** Posting a view would send its whole buffer along. */
const copiesOf = (inputs: Uint8Array[]): Uint8Array[] => inputs.map((input) => new Uint8Array(input));

/** An instance is one role in an engine of its own. */
export class Instance {
  readonly thread: PoolThread;
  /** These lists were inside the state that the instance started from. */
  readonly loaded: LoadedList[];
  readonly #id: number;

  constructor(thread: PoolThread, id: number, loaded: LoadedList[]) {
    this.thread = thread;
    this.#id = id;
    this.loaded = loaded;
  }

  step(step: string, inputs: Uint8Array[], lent: Lent = {}): Promise<StepReport> {
    return this.thread.call("step", this.#id, step, copiesOf(inputs), lent);
  }

  stepEach(step: string, inputs: Uint8Array[][]): Promise<StepReport[]> {
    return this.thread.call("stepEach", this.#id, step, inputs.map(copiesOf));
  }

  save(): Promise<Uint8Array> {
    return this.thread.call("save", this.#id);
  }

  stop(): void {
    void this.thread.close(this.#id);
  }
}

/** An instance that failed to start has nothing to stop, and whoever started it hears of the failure. */
export function stopOnceStarted(starting: Promise<Instance> | undefined): void {
  starting?.then((instance) => instance.stop()).catch(() => undefined);
}

export class Pool {
  readonly source: RoleSource;
  /** The most workers. With none, steps run in the caller's thread. */
  width: number;
  readonly #local: PoolThread;
  #workers: PoolThread[] = [];
  #stopping: Promise<unknown> | undefined;

  constructor(source: RoleSource, width: number) {
    this.source = source;
    this.width = width;
    this.#local = new PoolThread(serveInstances(() => startEngine(source.target, source.build), source.onProgress));
  }

  /** Picks the thread with the fewest runs, or with the fewest calls. */
  pick(by: "runs" | "calls"): PoolThread {
    if (this.#stopping) throw new AttestlabError("CANCELLED", "The party was stopped.");
    if (this.width === 0) return this.#local;
    this.#workers = this.#workers.filter(({ hasEnded }) => !hasEnded);
    const [quietest] = this.#workers.toSorted((a, b) => a[by] - b[by] || a.calls - b.calls);
    const isIdle = quietest?.[by] === 0 && quietest.calls === 0;
    if (quietest && (isIdle || this.#workers.length >= this.width)) return quietest;
    const worker = new RemoteWorker<InstanceService>(POOL_WORKER, "party");
    if (this.source.onProgress) worker.onProgress(this.source.onProgress);
    const thread = new PoolThread(worker);
    this.#workers.push(thread);
    return thread;
  }

  /** Every call that is pending or comes later rejects. */
  async stop(): Promise<void> {
    await (this.#stopping ??= Promise.all([this.#local, ...this.#workers].map((thread) => thread.stop())));
  }
}
