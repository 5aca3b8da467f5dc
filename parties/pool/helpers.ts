// Helpers are instances for the steps that leave nothing behind, such as checking a key or searching a batch of revoked ones.
// Each thread has one for each role, which all runs and jobs share.
import { AttestlabError, hasCode } from "../../common/errors.js";
import type { Memory } from "../state/memory.js";
import type { Lent, StepReport } from "./instances.js";
import { stopOnceStarted, type Instance, type Pool, type PoolThread } from "./pool.js";

/** Batches are short, so that a long job leaves room for runs and for a signal. */
const MOST_STEPS_AT_ONCE = 256;
const MOST_BYTES_AT_ONCE = 1024 * 1024;

export class Helpers {
  readonly #pool: Pool;
  readonly #memory: Memory;
  readonly #instances = new Map<PoolThread, Map<string, Promise<Instance>>>();

  constructor(pool: Pool, memory: Memory) {
    this.#pool = pool;
    this.#memory = memory;
  }

  step(role: string, step: string, inputs: Uint8Array[], lent?: Lent): Promise<StepReport> {
    return this.#with(role, (instance) => instance.step(step, inputs, lent));
  }

  /** Takes a step once for each list of inputs. `keep` picks what is needed of each report. */
  async stepEach<T>(role: string, step: string, inputs: Uint8Array[][], keep: (report: StepReport) => T): Promise<T[]> {
    const kept = new Array<T>(inputs.length);
    let [next, done] = [0, 0];
    await this.onEveryThread(async () => {
      const start = next;
      for (let bytes = 0; next < inputs.length && next - start < MOST_STEPS_AT_ONCE && bytes < MOST_BYTES_AT_ONCE;) {
        for (const input of inputs[next++] ?? []) bytes += input.length;
      }
      const batch = inputs.slice(start, next);
      if (batch.length === 0) return false;
      const reports = await this.#with(role, (instance) => instance.stepEach(step, batch));
      reports.forEach((report, at) => (kept[start + at] = keep(report)));
      done += batch.length;
      if (done < inputs.length) this.#pool.source.onProgress?.(done, inputs.length);
      return next < inputs.length;
    });
    return kept;
  }

  /** Calls `work` on every thread, again and again, until it returns false or throws. */
  async onEveryThread(work: () => Promise<boolean>): Promise<void> {
    let goesOn = true;
    const loop = async (): Promise<void> => {
      try {
        while (goesOn && (await work())) {
          // Steps in this thread would otherwise keep its timers and sockets waiting.
          if (this.#pool.width === 0) await new Promise((resolve) => setTimeout(resolve));
        }
      } finally {
        goesOn = false;
      }
    };
    await Promise.all(Array.from({ length: Math.max(1, this.#pool.width) }, loop));
  }

  /** Call this when the issuer's key has changed. */
  reset(): void {
    for (const roles of this.#instances.values()) roles.forEach(stopOnceStarted);
    this.#instances.clear();
  }

  async #with<T>(role: string, work: (instance: Instance) => Promise<T>): Promise<T> {
    const thread = this.#pool.pick("calls");
    const roles = this.#instances.get(thread) ?? new Map<string, Promise<Instance>>();
    const starting = roles.get(role) ?? this.#start(thread, role);
    this.#instances.set(thread, roles.set(role, starting));
    thread.calls++; // the thread counts as taken while the instance starts
    let instance: Instance | undefined;
    try {
      return await work((instance = await starting));
    } catch (error) {
      if (!instance || hasCode(error, "TRAPPED")) roles.delete(role);
      if (thread.hasEnded) this.#instances.delete(thread);
      throw error;
    } finally {
      thread.calls--;
    }
  }

  /** Any party that knows the issuer's key can have a verifier. */
  async #start(thread: PoolThread, role: string): Promise<Instance> {
    const { source } = this.#pool;
    if (role === "issuer") return thread.start(source, role, this.#memory.get(`role/${role}`));
    if (!source.target.scheme.operator) return thread.start(source, role);
    const publicKey = this.#memory.get("public-key");
    if (!publicKey) throw new AttestlabError("OUT_OF_ORDER", "This party trusts no issuer's public key yet.");
    const verifier = await thread.start(source, role);
    await verifier.step("trust", [publicKey]);
    return verifier;
  }
}
