// The other side of a run: frames to it and from it, with a timeout on each.
import { onAbort } from "../../common/abort.js";
import { joinBytes } from "../../common/bytes.js";
import { AttestlabError, type ErrorCode } from "../../common/errors.js";
import type { StepProgress } from "../../wasm/bindings/core.js";
import { openChannel, type Channel, type Connection } from "./channel.js";
import { encodeFrame, PREAMBLE, type Frame } from "./frames.js";
import { Inbox, type Allowance } from "./inbox.js";

export const DEFAULT_TIMEOUT_SECONDS = 30;
export const MAX_TIMEOUT_SECONDS = 86_400;

/** After a long step a timer fires before the bytes that came in time are read, so they get one more turn. */
const LAST_CHANCE_MS = 20;

/** Reports of progress can hold a wait open for this many timeouts. */
const MOST_TIMEOUTS_WITH_PROGRESS = 120;

/** Only these errors say nothing of this machine, such as the path of a file. */
const TOLD_IN_FULL: ErrorCode[] = ["BAD_FRAME", "BUSY", "LIMIT", "MISMATCH", "OUT_OF_ORDER", "TIMEOUT"];

export interface PeerOptions {
  /** The peer gets this many seconds for each whole frame. The default is 30. */
  timeout?: number | undefined;
}

function reportedError({ code, message }: { code: string; message: string }): AttestlabError {
  if (code === "BUSY") return new AttestlabError(code, `The other side is busy: "${message}"`);
  if (code === "MISMATCH") return new AttestlabError(code, `The other side refused the run: "${message}"`);
  return new AttestlabError("PEER_FAILED", `The other side stopped with ${code}${message ? `: "${message}"` : "."}`);
}

/** A peer listens from the moment that it is made, since a WebSocket keeps nothing for a late listener. */
export class Peer {
  /** Set it to let the other side's progress hold off the timeout. */
  onProgress: StepProgress | undefined;

  readonly #inbox: Inbox;
  readonly #channel: Channel;
  readonly #seconds: number;
  #stopWatching: (() => void) | undefined;
  #hasSent = false;
  #closed = false;
  /** The failure is raised once the frames before it have been read. */
  #failure: AttestlabError | undefined;
  #wake: (() => void) | undefined;
  readonly #failureListeners = new Set<(error: AttestlabError) => void>();
  #waitingSince = 0;
  #awaitedMs = 0;

  constructor(connection: Connection, options: PeerOptions, shared?: Allowance) {
    this.#seconds = options.timeout ?? DEFAULT_TIMEOUT_SECONDS;
    this.#inbox = new Inbox(shared);
    this.#channel = openChannel(connection, {
      onBytes: (bytes) => this.#take(bytes),
      onEnd: (error) => this.#fail(error),
    });
  }

  /** A peer is awaited while this side waits for a frame. `awaitedMs` adds up all such waits so far. */
  get isAwaited(): boolean {
    return this.#wake !== undefined;
  }

  get awaitedMs(): number {
    return this.#awaitedMs + (this.isAwaited ? performance.now() - this.#waitingSince : 0);
  }

  cancel(cause?: unknown): void {
    this.interrupt(new AttestlabError("CANCELLED", "The run was cancelled.", { cause }));
  }

  /** Watches the signal until the peer is closed. */
  cancelOn(signal: AbortSignal | undefined): void {
    this.#stopWatching = onAbort(signal, () => this.cancel(signal?.reason));
    if (signal?.aborted) this.cancel(signal.reason);
  }

  /** Ends the run with this error, whatever frames are still unread. */
  interrupt(error: AttestlabError): void {
    this.#inbox.clear();
    this.#failure = undefined;
    this.#fail(error);
  }

  /** Settles as `work` does, unless the connection fails first. */
  whileConnected<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#failure) reject(this.#failure);
      this.#failureListeners.add(reject);
      void work.then(resolve, reject).finally(() => this.#failureListeners.delete(reject));
    });
  }

  send(frame: Frame): void {
    if (this.#closed || this.#failure?.code === "DISCONNECTED") return;
    this.#channel.send(this.#hasSent ? encodeFrame(frame) : joinBytes(PREAMBLE, encodeFrame(frame)));
    this.#hasSent = true;
  }

  /** Gives the next frame without taking it. `awaited` says what a timeout was waiting for. */
  async peek(awaited: string): Promise<Exclude<Frame, { type: "error" | "progress" }>> {
    const mostSeconds = this.#seconds * (this.onProgress ? MOST_TIMEOUTS_WITH_PROGRESS : 1);
    const deadline = performance.now() + 1000 * mostSeconds;
    for (;;) {
      if (!this.#inbox.first && !this.#failure) {
        const leftMs = deadline - performance.now();
        const [ms, seconds] =
          leftMs < 1000 * this.#seconds ? [leftMs, mostSeconds] : [1000 * this.#seconds, this.#seconds];
        await this.#wait(ms, `The other side did not send ${awaited} within ${seconds} s.`);
      }
      const frame = this.#inbox.first;
      if (!frame) throw this.#failure as AttestlabError;
      if (frame.type === "error") throw reportedError(frame);
      if (frame.type !== "progress") return frame;
      this.dropFrame();
      this.onProgress?.(frame.done, frame.total);
      // A flood of these would otherwise end each wait before its timer fires.
      if (performance.now() > deadline) {
        this.#fail(new AttestlabError("TIMEOUT", `The other side did not send ${awaited} within ${mostSeconds} s.`));
      }
    }
  }

  dropFrame(): void {
    this.#inbox.dropFirst();
  }

  /** Tells the other side of the error, if there was one, and ends the connection. A second call does nothing. */
  close(error?: unknown): void {
    if (this.#closed) return;
    if (error !== undefined) {
      const { code, message } = error instanceof AttestlabError ? error : { code: "PEER_FAILED" as const, message: "" };
      this.send({ type: "error", code, message: TOLD_IN_FULL.includes(code) ? message : "" });
    }
    this.#closed = true;
    this.#stopWatching?.();
    this.cancel();
    this.#channel.close();
  }

  #take(bytes: Uint8Array): void {
    if (this.#failure) return;
    try {
      this.#inbox.add(bytes);
    } catch (error) {
      this.#fail(error as AttestlabError);
    }
    if (this.#inbox.first) this.#wake?.();
  }

  #fail(error: AttestlabError): void {
    if (this.#failure) return;
    if (error.code === "LIMIT" || error.code === "BUSY") this.#inbox.clear();
    this.#failure = error;
    this.#wake?.();
    for (const listener of this.#failureListeners) listener(error);
  }

  /** A trickle of bytes does not restart the clock. */
  async #wait(ms: number, whenLate: string): Promise<void> {
    const giveUp = (): void => this.#fail(new AttestlabError("TIMEOUT", whenLate));
    let timer = setTimeout(() => (timer = setTimeout(giveUp, LAST_CHANCE_MS)), Math.max(0, ms));
    this.#waitingSince = performance.now();
    await new Promise<void>((resolve) => (this.#wake = resolve));
    this.#awaitedMs = this.awaitedMs;
    this.#wake = undefined;
    clearTimeout(timer);
  }
}

/** Tells the other side how the work ended, whatever happens. */
export async function withPeer<T>(peer: Peer, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    peer.close(error);
    throw error;
  } finally {
    peer.close();
  }
}
