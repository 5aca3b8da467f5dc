// A stand-in stays in the caller's thread, so that it can still clean up after the benchmark's worker is
// ended. The caller fetches its steps from the worker. It times itself, so the detour is never counted.
import type { Reply } from "../../wasm/bindings/outcome.js";
import type { Player } from "../../workers/player.js";

export interface RelayedCall {
  /** This is the target's index in the benchmark. */
  index: number;
  step: string;
  inputs: Uint8Array[];
}

/** This is the worker's end. The benchmark plays one step at a time, so at most one call is open. */
export class Relay {
  #unfetched: RelayedCall | undefined;
  #onCall: ((call: RelayedCall) => void) | undefined;
  #onReply: ((reply: Reply) => void) | undefined;

  playerFor(index: number): Player {
    return {
      call: (step, inputs) =>
        new Promise((resolve) => {
          this.#onReply = resolve;
          this.#unfetched = { index, step, inputs };
          this.#handOver();
        }),
    };
  }

  /** Takes the reply to the last call, and waits for the next. */
  nextCall(reply: Reply | undefined): Promise<RelayedCall> {
    if (reply) this.#onReply?.(reply);
    return new Promise((resolve) => {
      this.#onCall = resolve;
      this.#handOver();
    });
  }

  #handOver(): void {
    if (!this.#unfetched || !this.#onCall) return;
    this.#onCall(this.#unfetched);
    this.#unfetched = this.#onCall = undefined;
  }
}
