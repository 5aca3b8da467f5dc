// Cuts a phase that retries into what it always costs, and what each further attempt adds.
import type { Phase } from "../schemes/definition.js";
import type { Delivery, Listener, StepRecord } from "./conductor.js";

export interface Stretch {
  steps: StepRecord[];
  messages: Delivery[];
}

export interface Attempts {
  /** The run as it would have been if its last attempt had been its first. */
  base: Stretch;
  /** Each runs from just after one attempt's opening message up to and including the next one's. */
  extras: Stretch[];
}

function splitAfter<Item>(items: Item[], openings: number[]): { base: Item[]; extras: Item[][] } {
  const ends = openings.map((index) => index + 1);
  return {
    base: [...items.slice(0, ends[0] ?? 0), ...items.slice(ends.at(-1) ?? 0)],
    extras: ends.slice(1).map((end, at) => items.slice(ends[at], end)),
  };
}

/** Listens to a conductor. A message belongs to the phase in which it was written. */
export class AttemptLog implements Listener {
  readonly #steps: StepRecord[] = [];
  readonly #messages: { delivery: Delivery; writer: StepRecord | undefined }[] = [];
  readonly #latestStep = new Map<string, StepRecord>();

  onMessage(delivery: Delivery): Uint8Array {
    this.#messages.push({ delivery, writer: this.#latestStep.get(delivery.from) });
    return delivery.bytes;
  }

  onStep(step: StepRecord): void {
    this.#steps.push(step);
    this.#latestStep.set(step.role, step);
  }

  clear(): void {
    this.#steps.length = 0;
    this.#messages.length = 0;
  }

  attemptsOf({ name, attemptOpensWith }: Phase): Attempts {
    const steps = this.#steps.filter(({ phase }) => phase === name);
    const sent = this.#messages.filter(({ delivery }) => delivery.phase === name);
    const openings = sent.filter(({ delivery }) => delivery.name === attemptOpensWith);
    const ofSteps = splitAfter(
      steps,
      openings.map(({ writer }) => steps.findIndex((step) => step === writer)),
    );
    const ofMessages = splitAfter(
      sent.map(({ delivery }) => delivery),
      openings.map((opening) => sent.indexOf(opening)),
    );
    return {
      base: { steps: ofSteps.base, messages: ofMessages.base },
      extras: ofSteps.extras.map((extra, at) => ({ steps: extra, messages: ofMessages.extras[at] ?? [] })),
    };
  }
}
