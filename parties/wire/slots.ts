// Bounds a server's runs without letting idle clients keep others out. A client waits in the backlog until it has said
// hello and a slot is free. When none is, the run that has kept the server waiting longest gives way.
import { AttestlabError } from "../../common/errors.js";
import type { Peer } from "./peer.js";

export const MOST_IN_BACKLOG = 256;

/** A run keeps its slot until it has made the server wait this long in all. */
const GRACE_MS = 2000;
const TIMEOUT_MS = 5000;
const PAUSE_MS = 50;

const evicted = (): AttestlabError =>
  new AttestlabError("BUSY", "The server is full, and has ended the run that kept it waiting longest.");

export class Slots {
  readonly #most: number;
  /** The oldest client comes first. */
  readonly #backlog = new Set<Peer>();
  readonly #running = new Set<Peer>();

  constructor(most: number) {
    this.#most = most;
  }

  enter(peer: Peer): void {
    if (this.#backlog.size >= MOST_IN_BACKLOG) {
      const waiting = [...this.#backlog];
      this.#dismiss(waiting.find(({ isAwaited }) => isAwaited) ?? waiting[0]);
    }
    this.#backlog.add(peer);
  }

  async take(peer: Peer): Promise<void> {
    const deadline = performance.now() + TIMEOUT_MS;
    while (this.#running.size >= this.#most) {
      const stalled = [...this.#running].filter(({ isAwaited, awaitedMs }) => isAwaited && awaitedMs > GRACE_MS);
      if (stalled.length > 0) {
        this.#dismiss(stalled.reduce((slowest, each) => (each.awaitedMs > slowest.awaitedMs ? each : slowest)));
      } else if (performance.now() > deadline) {
        throw new AttestlabError("BUSY", "The server has as many runs open as it takes. Try again later.");
      } else {
        await peer.whileConnected(new Promise((resolve) => setTimeout(resolve, PAUSE_MS)));
      }
    }
    this.#backlog.delete(peer);
    this.#running.add(peer);
  }

  leave(peer: Peer): void {
    this.#backlog.delete(peer);
    this.#running.delete(peer);
  }

  #dismiss(peer: Peer | undefined): void {
    if (!peer) return;
    this.leave(peer);
    peer.interrupt(evicted());
  }
}
