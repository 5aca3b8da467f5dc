// A TPM 2.0 at the end of a link: retries, error codes, patience, and the one key that is loaded.
import { setTimeout as sleep } from "node:timers/promises";
import { TaskQueue } from "../../parties/queue.js";
import type { TpmCurve } from "../../schemes/shared/definition.js";
import { describeCode, errorOf, RC_CURVE, RC_TRY_AGAIN, tpmFailure } from "./failure.js";
import { explainLinkError, type TpmExchange, type TpmLink } from "./link.js";
import * as wire from "./wire.js";

const RETRY_PAUSES_MS = [0, 10, 20, 50, 100, 200, 500, 1000];

/** Closing waits this long for a command that is under way, and as long again for the flush. */
const CLOSING_TIMEOUT_MS = 3000;

export interface LoadedKey {
  handle: Buffer;
  /** The public point is in compressed form. */
  point: Buffer;
  ms: number;
}

export class TpmConnection {
  readonly #link: TpmLink;
  readonly #patienceMs: number;
  #handle: Buffer | undefined;
  #giveUp: AbortController | undefined;
  readonly #commands = new TaskQueue();
  #closed = false;

  constructor(link: TpmLink, patienceMs: number) {
    this.#link = link;
    this.#patienceMs = patienceMs;
  }

  async identify(): Promise<string> {
    const { response } = await this.send("TPM2_GetCapability", wire.IDENTITY_COMMAND);
    return wire.readIdentity(new wire.ResponseReader(response, "TPM2_GetCapability"));
  }

  /** Any response but success is an error. The time is that of all tries, without the pauses. */
  send(name: wire.CommandName, command: Buffer): Promise<TpmExchange> {
    return this.#inTurn(() => this.#sendWithRetries(name, command));
  }

  /** Makes a transient key, in place of the one before. */
  createKey(curve: TpmCurve): Promise<LoadedKey> {
    return this.#inTurn(async () => {
      await this.#flush();
      const { response, ms } = await this.#sendWithRetries("TPM2_CreatePrimary", wire.createKeyCommand(curve), curve);
      const reader = new wire.ResponseReader(response, "TPM2_CreatePrimary");
      this.#handle = reader.take("the handle", 4);
      return { handle: this.#handle, point: wire.readCreatedPoint(reader, curve), ms };
    });
  }

  /** Flushes the key. A command that is under way may end first, since it could be making one. */
  async close(): Promise<void> {
    this.#closed = true;
    const timer = setInterval(() => this.#giveUp?.abort(), CLOSING_TIMEOUT_MS);
    try {
      await this.#commands.idle;
      timer.refresh();
      await this.#flush();
    } finally {
      clearInterval(timer);
      this.#link.close();
    }
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#commands.add(() => {
      if (this.#closed) throw tpmFailure("The TPM has been closed.");
      return work();
    });
  }

  async #flush(): Promise<void> {
    const handle = this.#handle;
    this.#handle = undefined;
    if (handle) await this.#sendWithRetries("TPM2_FlushContext", wire.flushCommand(handle));
  }

  async #sendWithRetries(name: wire.CommandName, command: Buffer, curve?: TpmCurve): Promise<TpmExchange> {
    let totalMs = 0;
    for (let tries = 0; ; tries++) {
      const { response, ms } = await this.#exchange(name, command);
      const code = response.readUInt32BE(6);
      totalMs += ms;
      if (code === 0) return { response, ms: totalMs };
      if (curve && errorOf(code) === RC_CURVE) {
        throw tpmFailure(`The TPM does not support the curve ${curve.name}: it answered ${describeCode(code)}.`);
      }
      const pauseMs = RC_TRY_AGAIN.includes(code) ? RETRY_PAUSES_MS[tries] : undefined;
      if (pauseMs === undefined) throw tpmFailure(`The TPM answered ${name} with ${describeCode(code)}.`);
      await sleep(pauseMs);
    }
  }

  async #exchange(name: wire.CommandName, command: Buffer): Promise<TpmExchange> {
    const giveUp = (this.#giveUp = new AbortController());
    const timer = setTimeout(() => giveUp.abort(), this.#patienceMs);
    try {
      return await this.#link.exchange(command, giveUp.signal);
    } catch (cause) {
      if (!giveUp.signal.aborted)
        throw tpmFailure(`The TPM did not answer ${name}: ${explainLinkError(cause)}.`, cause);
      const waited = this.#closed ? "" : ` within ${this.#patienceMs / 1000} s`;
      throw tpmFailure(`The TPM stopped answering: there was no response to ${name}${waited}.`);
    } finally {
      clearTimeout(timer);
    }
  }
}
