// The wire between the roles: it carries each message, and reports it and each step to a listener.
import type { LocalInputs, Parcel, Phase } from "../schemes/definition.js";
import type { Accepted, Field, InspectedValue, Span } from "../wasm/bindings/outcome.js";
import { actorsOf } from "./actors.js";
import type { Player } from "./player.js";

export interface Delivery {
  /** The phase in which it was written. */
  phase: string;
  from: string;
  to: string;
  name: string;
  bytes: Uint8Array;
  fields: Field[];
}

export interface StepRecord {
  phase: string;
  role: string;
  step: string;
  /** Its parts, under the names that the scheme's paper uses. */
  spans: Span[];
  /** Its intermediate values, secrets included, if the run is inspected. */
  values?: InspectedValue[] | undefined;
}

export interface Rejection {
  phase: string;
  role: string;
  step: string;
  failedCheck: string;
}

export interface Listener {
  /** Returns the bytes that arrive. */
  onMessage(delivery: Delivery): Uint8Array;
  onStep(step: StepRecord): void;
}

/** Unwinds a flow at its first rejection. */
export class RunEnded extends Error {
  readonly rejection: Rejection;

  constructor(rejection: Rejection) {
    super(rejection.failedCheck);
    this.rejection = rejection;
  }
}

class SealedParcel implements Parcel {
  readonly name: string;
  readonly phase: string;
  readonly from: string;
  readonly content: Accepted;

  constructor(phase: string, from: string, content: Accepted) {
    this.name = content.name;
    this.phase = phase;
    this.from = from;
    this.content = content;
  }
}

export class Conductor {
  readonly #actors: never;
  readonly #inputs: LocalInputs;
  readonly #listener: Listener;
  #phase = "";
  #previous: Parcel | undefined;

  constructor(players: Record<string, Player>, inputs: LocalInputs, listener: Listener) {
    this.#inputs = inputs;
    this.#listener = listener;
    // The core refuses a step that the role lacks.
    this.#actors = actorsOf(Object.keys(players), (role, ...call) =>
      this.#step(players[role] as Player, role, ...call),
    );
  }

  /** Plays one phase, and returns the rejection that ended it, if one did. */
  async play({ name, flow }: Phase): Promise<Rejection | undefined> {
    this.#phase = name;
    try {
      const result = await flow(this.#actors, { ...this.#inputs, previous: this.#previous });
      this.#previous = result ?? undefined;
      return undefined;
    } catch (error) {
      if (error instanceof RunEnded) return error.rejection;
      throw error;
    }
  }

  async #step(player: Player, role: string, step: string, inputs: (Parcel | Uint8Array)[]): Promise<Parcel> {
    const delivered = inputs.map((input) => this.#deliver(input, role));
    const { outcome, spans, values } = await player.call(step, delivered);
    const phase = this.#phase;
    this.#listener.onStep({ phase, role, step, spans, values });
    if (!outcome.accepted) throw new RunEnded({ phase, role, step, failedCheck: outcome.failedCheck });
    return new SealedParcel(phase, role, outcome);
  }

  #deliver(input: Parcel | Uint8Array, to: string): Uint8Array {
    if (!(input instanceof SealedParcel)) return input as Uint8Array;
    const { phase, from, content } = input;
    if (from === to) return content.bytes;
    return this.#listener.onMessage({
      phase,
      from,
      to,
      name: content.name,
      bytes: content.bytes,
      fields: content.fields,
    });
  }
}
