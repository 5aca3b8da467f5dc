import { AttestlabError } from "../../common/errors.js";

/** A call that throws may never reach the core, which would then finish an earlier message, or part of this one. */
export class OpenMessage {
  #isSpoilt = false;

  start<T>(step: () => T): T {
    this.#isSpoilt = true;
    const outcome = step();
    this.#isSpoilt = false;
    return outcome;
  }

  absorb(steps: () => void): void {
    this.requireWhole();
    this.start(steps);
  }

  requireWhole(): void {
    if (this.#isSpoilt) throw new AttestlabError("OUT_OF_ORDER", "A step of this message failed. Start it again.");
  }
}
