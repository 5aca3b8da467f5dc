// Notices what spoils a turn from outside: a tab that goes to the background, and a machine that sleeps.

import { AttestlabError } from "../../common/errors.js";

export type Disturbance = "hidden-tab" | "clock-jump";

/** The two clocks part by more than this only if one was set, or stood still during sleep. */
const MOST_SKEW_MS = 250;

/** This thread only waits, so its timer is late by seconds only if the whole process stood still. */
const HEARTBEAT = { everyMs: 250, mostGapMs: 2000 };
const MOST_JUMPS_IN_A_ROW = 10;

/** A worker and Node have no document. */
const page = (): Document | undefined => globalThis.document;

export const isHidden = (): boolean => page()?.visibilityState === "hidden";

const skew = (): number => Date.now() - performance.now();

export class DisturbanceWatch {
  readonly #heartbeat = setInterval(() => this.#checkClocks(), HEARTBEAT.everyMs);
  #lastBeat = performance.now();
  #skew = skew();
  #seen: Disturbance | undefined;
  #onVisible: (() => void) | undefined;

  constructor() {
    page()?.addEventListener("visibilitychange", this.#onVisibilityChange);
  }

  stop(): void {
    clearInterval(this.#heartbeat);
    page()?.removeEventListener("visibilitychange", this.#onVisibilityChange);
  }

  untilVisible(): Promise<void> {
    return new Promise((resolve) => (isHidden() ? (this.#onVisible = resolve) : resolve()));
  }

  /** Repeats `work` until nothing disturbs it. `waitUntilVisible` comes before each try, and `onDiscard` after a spoilt one. */
  async undisturbed<T>(
    waitUntilVisible: () => Promise<void>,
    work: () => Promise<T>,
    onDiscard?: (disturbance: Disturbance, spoilt: T) => Promise<void>,
  ): Promise<T> {
    for (let jumps = 0; jumps < MOST_JUMPS_IN_A_ROW;) {
      await waitUntilVisible();
      this.#take();
      const result = await work();
      const disturbance = this.#take();
      if (!disturbance) return result;
      if (disturbance === "clock-jump") jumps++;
      await onDiscard?.(disturbance, result);
    }
    throw new AttestlabError("UNMEASURABLE", "The clock keeps jumping here, so nothing can be timed.");
  }

  /** Gives the disturbance since the last call, if there was one. */
  #take(): Disturbance | undefined {
    this.#checkClocks();
    const seen = isHidden() ? "hidden-tab" : this.#seen;
    this.#seen = undefined;
    return seen;
  }

  readonly #onVisibilityChange = (): void => {
    this.#seen = "hidden-tab";
    if (!isHidden()) this.#onVisible?.();
  };

  #checkClocks(): void {
    const hasJumped = Math.abs(skew() - this.#skew) > MOST_SKEW_MS;
    if (hasJumped || performance.now() - this.#lastBeat > HEARTBEAT.mostGapMs) this.#seen ??= "clock-jump";
    this.#skew = skew();
    this.#lastBeat = performance.now();
  }
}
