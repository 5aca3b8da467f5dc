// A TPM 2.0 at the end of a link: retries, error codes, patience, and what is loaded and must be flushed.
import { setTimeout as sleep } from "node:timers/promises";
import { TaskQueue } from "../../common/queue.js";
import type { StructureReader } from "../../schemes/shared/tpm2/structures.js";
import { errorOf, RC_TRY_AGAIN, tpmFailure, TpmRefusal } from "./failure.js";
import { explainLinkError, type TpmExchange, type TpmLink } from "./link.js";
import * as wire from "./wire.js";

const RETRY_PAUSES_MS = [0, 10, 20, 50, 100, 200, 500, 1000];

/** Closing waits this long for a command that is under way, and as long again for the flush. */
const CLOSING_TIMEOUT_MS = 3000;

export class TpmConnection {
  /** This is the password of the hierarchy that keys are made under. */
  readonly password: Uint8Array;
  /** The time runs on with each command. It leaves out the pauses between tries. */
  busyMs = 0;
  readonly #link: TpmLink;
  readonly #patienceMs: number;
  readonly #loaded = new Set<Buffer>();
  readonly #jobs = new TaskQueue();
  #giveUp: AbortController | undefined;
  #closed = false;

  constructor(link: TpmLink, patienceMs: number, password: Uint8Array) {
    this.#link = link;
    this.#patienceMs = patienceMs;
    this.password = password;
  }

  /** Commands are sent only inside a job, and jobs take turns. */
  inTurn<T>(job: () => Promise<T>): Promise<T> {
    return this.#jobs.add(job);
  }

  /** Any response but success is an error. A command that is known to be slow gets so many times the patience. */
  async send(name: wire.CommandName, command: Buffer, slowness = 1): Promise<Buffer> {
    if (this.#closed && name !== "TPM2_FlushContext") throw tpmFailure("The TPM has been closed.");
    for (let tries = 0; ; tries++) {
      const { response, ms } = await this.#exchange(name, command, Math.min(slowness * this.#patienceMs, 2 ** 31 - 1));
      const code = response.readUInt32BE(6);
      this.busyMs += ms;
      if (code === 0) return response;
      const pauseMs = RC_TRY_AGAIN.includes(errorOf(code)) ? RETRY_PAUSES_MS[tries] : undefined;
      if (pauseMs === undefined) throw new TpmRefusal(name, code);
      await sleep(pauseMs);
    }
  }

  async ask(name: wire.CommandName, parts: wire.CommandParts, slowness?: number): Promise<StructureReader> {
    return wire.readResponse(await this.send(name, wire.command(name, parts), slowness), name);
  }

  /** Takes the handle that a response starts with. It stays loaded until it is flushed or forgotten. */
  keep(response: StructureReader): Buffer {
    const handle = response.take("the handle", 4);
    this.#loaded.add(handle);
    return handle;
  }

  isLoaded(handle: Buffer): boolean {
    return this.#loaded.has(handle);
  }

  /** Call this when a command has ended the handle's life itself. */
  forget(handle: Buffer): void {
    this.#loaded.delete(handle);
  }

  /** Flushes all that is loaded, but for one handle. */
  async flush(except?: Buffer): Promise<void> {
    for (const handle of [...this.#loaded].filter((each) => each !== except)) {
      this.#loaded.delete(handle);
      await this.ask("TPM2_FlushContext", { parameters: [handle] });
    }
  }

  /** A command that is under way may end first, since it could be making a key. */
  async close(): Promise<void> {
    this.#closed = true;
    const timer = setInterval(() => this.#giveUp?.abort(), CLOSING_TIMEOUT_MS);
    try {
      await this.#jobs.idle;
      timer.refresh();
      await this.flush();
    } finally {
      clearInterval(timer);
      this.#link.close();
    }
  }

  async #exchange(name: wire.CommandName, command: Buffer, patienceMs: number): Promise<TpmExchange> {
    const giveUp = (this.#giveUp = new AbortController());
    const timer = setTimeout(() => giveUp.abort(), patienceMs);
    try {
      return await this.#link.exchange(command, giveUp.signal);
    } catch (cause) {
      if (!giveUp.signal.aborted)
        throw tpmFailure(`The TPM did not answer ${name}: ${explainLinkError(cause)}.`, cause);
      const waited = this.#closed ? "" : ` within ${patienceMs / 1000} s`;
      throw tpmFailure(`The TPM stopped answering: there was no response to ${name}${waited}.`);
    } finally {
      clearTimeout(timer);
    }
  }
}
