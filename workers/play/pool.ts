// Where a party's steps run: in the caller's thread, or on a bounded number of workers that start when they are needed.
import type { Target } from "../../schemes/targets.js";
import { encodeParams } from "../../wasm/bindings/binding.js";
import type { StepProgress } from "../../wasm/bindings/core.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import type { Build } from "../../wasm/bindings/loader.js";
import { randomnessFor } from "../../wasm/bindings/seed.js";
import { programOf } from "../cast.js";
import { startEngine } from "../engine.js";
import { RemoteWorker } from "../remote.js";
import type { WorkerScript } from "../threads/thread.js";
import { createStation, type Lent, type LoadedList, type Station, type StepReport } from "./station.js";

const POOL_WORKER: WorkerScript = {
  file: "./pool-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./pool-worker.js", import.meta.url), { type: "module", name }),
};

export interface Venue {
  target: Target;
  build: Build;
  onProgress?: StepProgress | undefined;
}

/** One thread, with the instances that it holds. */
export class Lane {
  /** The runs that have an instance here, and the calls that have not returned. */
  runs = 0;
  calls = 0;
  readonly #station: Station | RemoteWorker<Station>;
  readonly #instances = new Set<number>();
  #opened = 0;

  constructor(station: Station | RemoteWorker<Station>) {
    this.#station = station;
  }

  get hasEnded(): boolean {
    return this.#station instanceof RemoteWorker && this.#station.hasEnded;
  }

  async call<M extends keyof Station>(
    method: M,
    ...args: Parameters<Station[M]>
  ): Promise<Awaited<ReturnType<Station[M]>>> {
    const station = this.#station;
    this.calls++;
    try {
      if (station instanceof RemoteWorker) return await station.call(method, ...args);
      return (await Reflect.apply(station[method], station, args)) as Awaited<ReturnType<Station[M]>>;
    } finally {
      this.calls--;
    }
  }

  /** Its coins are always fresh, whatever state it starts from. */
  async start({ target, build }: Venue, role: string, state?: Uint8Array): Promise<Instance> {
    const id = ++this.#opened;
    const params = `${encodeParams(target.scheme.binding, target.choice)}${target.scheme.operator ? " lent=1" : ""}`;
    const setup = { role, params, ...randomnessFor(role) };
    const loaded = await this.call("open", id, await programOf(target, build), setup, state && new Uint8Array(state));
    this.#instances.add(id);
    return new Instance(this, id, loaded);
  }

  async close(id: number): Promise<void> {
    if (this.#instances.delete(id)) await this.call("close", id).catch(() => undefined); // its worker may be gone
  }

  /** Wipes its instances. A worker that is in the middle of a step is ended without that. */
  async stop(): Promise<void> {
    const station = this.#station;
    if (station instanceof RemoteWorker && this.calls > 0) station.stop();
    await Promise.all([...this.#instances].map((id) => this.close(id)));
    if (station instanceof RemoteWorker) station.stop();
  }
}

/** Posting a view would send its whole buffer along. */
const copiesOf = (inputs: Uint8Array[]): Uint8Array[] => inputs.map((input) => new Uint8Array(input));

/** A role in an engine of its own. */
export class Instance {
  readonly lane: Lane;
  /** The lists that were inside the state that it started from. */
  readonly loaded: LoadedList[];
  readonly #id: number;

  constructor(lane: Lane, id: number, loaded: LoadedList[]) {
    this.lane = lane;
    this.#id = id;
    this.loaded = loaded;
  }

  step(step: string, inputs: Uint8Array[], lent: Lent = {}): Promise<StepReport> {
    return this.lane.call("step", this.#id, step, copiesOf(inputs), lent);
  }

  stepEach(step: string, inputs: Uint8Array[][]): Promise<StepReport[]> {
    return this.lane.call("stepEach", this.#id, step, inputs.map(copiesOf));
  }

  save(): Promise<Uint8Array> {
    return this.lane.call("save", this.#id);
  }

  stop(): void {
    void this.lane.close(this.#id);
  }
}

export class Pool {
  readonly venue: Venue;
  /** The most workers. With none, steps run in the caller's thread. */
  width: number;
  readonly #local: Lane;
  #workers: Lane[] = [];
  #stopping: Promise<unknown> | undefined;

  constructor(venue: Venue, width: number) {
    this.venue = venue;
    this.width = width;
    this.#local = new Lane(createStation(() => startEngine(venue.target, venue.build), venue.onProgress));
  }

  /** The lane with the fewest runs, or with the fewest calls. */
  pick(by: "runs" | "calls"): Lane {
    if (this.#stopping) throw new AttestlabError("CANCELLED", "The party was stopped.");
    if (this.width === 0) return this.#local;
    this.#workers = this.#workers.filter(({ hasEnded }) => !hasEnded);
    const [quietest] = this.#workers.toSorted((a, b) => a[by] - b[by] || a.calls - b.calls);
    const isIdle = quietest?.[by] === 0 && quietest.calls === 0;
    if (quietest && (isIdle || this.#workers.length >= this.width)) return quietest;
    const worker = new RemoteWorker<Station>(POOL_WORKER, "party");
    if (this.venue.onProgress) worker.onProgress(this.venue.onProgress);
    const lane = new Lane(worker);
    this.#workers.push(lane);
    return lane;
  }

  /** Every call that is pending or comes later rejects. */
  async stop(): Promise<void> {
    await (this.#stopping ??= Promise.all([this.#local, ...this.#workers].map((lane) => lane.stop())));
  }
}
