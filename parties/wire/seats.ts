// Bounds a server's runs without letting idle clients keep others out. A client waits in the lobby until it has said
// hello and a seat is free. When none is, the run that has kept the server waiting longest gives way.
import { AttestlabError } from "../../common/errors.js";
import type { Peer } from "./peer.js";

export const MOST_IN_LOBBY = 256;

/** A run keeps its seat until it has made the server wait this long in all. */
const GRACE_MS = 2000;
const PATIENCE_MS = 5000;
const PAUSE_MS = 50;

const madeWay = (): AttestlabError =>
  new AttestlabError("BUSY", "The server is full, and has ended the run that kept it waiting longest.");

export class Seats {
  readonly #most: number;
  /** Oldest first. */
  readonly #lobby = new Set<Peer>();
  readonly #seated = new Set<Peer>();

  constructor(most: number) {
    this.#most = most;
  }

  enter(peer: Peer): void {
    if (this.#lobby.size >= MOST_IN_LOBBY) {
      const waiting = [...this.#lobby];
      this.#dismiss(waiting.find(({ isAwaited }) => isAwaited) ?? waiting[0]);
    }
    this.#lobby.add(peer);
  }

  async take(peer: Peer): Promise<void> {
    const patientUntil = performance.now() + PATIENCE_MS;
    while (this.#seated.size >= this.#most) {
      const stalled = [...this.#seated].filter(({ isAwaited, awaitedMs }) => isAwaited && awaitedMs > GRACE_MS);
      if (stalled.length > 0) {
        this.#dismiss(stalled.reduce((slowest, each) => (each.awaitedMs > slowest.awaitedMs ? each : slowest)));
      } else if (performance.now() > patientUntil) {
        throw new AttestlabError("BUSY", "The server has as many runs open as it takes. Try again later.");
      } else {
        await peer.whileConnected(new Promise((resolve) => setTimeout(resolve, PAUSE_MS)));
      }
    }
    this.#lobby.delete(peer);
    this.#seated.add(peer);
  }

  leave(peer: Peer): void {
    this.#lobby.delete(peer);
    this.#seated.delete(peer);
  }

  #dismiss(peer: Peer | undefined): void {
    if (!peer) return;
    this.leave(peer);
    peer.interrupt(madeWay());
  }
}
