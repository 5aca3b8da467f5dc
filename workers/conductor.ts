// The one driver of phases. It is the wire between the roles: it carries each message, and records it and each step.
import { viewBytes, type Bytes } from "../common/bytes.js";
import type { LocalInputs, Parcel, Phase } from "../schemes/shared/definition.js";
import type { Field, InspectedValue, Span } from "../wasm/bindings/outcome.js";
import type { Player } from "./player.js";

export interface Delivery {
  /** The message was written in this phase. */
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
  /** The step's parts go under the names that the scheme's paper uses. */
  spans: Span[];
  /** An inspected run has the step's intermediate values, secrets included. */
  values?: InspectedValue[] | undefined;
}

export interface Rejection {
  phase: string;
  role: string;
  step: string;
  failedCheck: string;
}

/** This records the phases that were played. Each message has the index of the step that received it. */
export interface Played {
  rejection: Rejection | undefined;
  steps: StepRecord[];
  messages: (Delivery & { receivedBy: number })[];
}

export interface RecordingOptions {
  /** May return other bytes to deliver in place of a message. */
  tamper?: ((message: Delivery, index: number) => Bytes | undefined) | undefined;
  /** This is called after each step. */
  onProgress?: ((step: StepRecord) => void) | undefined;
}

/** Unwinds a flow at its first rejection. */
export class RunEnded extends Error {
  readonly rejection: Rejection;

  constructor(rejection: Rejection) {
    super(rejection.failedCheck);
    this.rejection = rejection;
  }
}

type StepHandler<P> = (role: string, step: string, inputs: (Parcel | Uint8Array)[]) => Promise<P>;

/** Makes actors on which any name is a step. The engine refuses a step that the role lacks. */
export function actorsOf<P>(roles: readonly string[], handle: StepHandler<P>): never {
  const isGiven = (input: Parcel | Uint8Array | undefined): input is Parcel | Uint8Array => input !== undefined;
  const stepOf =
    (role: string, step: string) =>
    (...inputs: (Parcel | Uint8Array | undefined)[]) =>
      handle(role, step, inputs.filter(isGiven));
  const actorOf = (role: string): object => new Proxy({}, { get: (_, step) => stepOf(role, String(step)) });
  return Object.fromEntries(roles.map((role) => [role, actorOf(role)])) as never;
}

/** Keeps the fields tiling a message that was cut short or extended. */
function refitFields(fields: readonly Field[], length: number): Field[] {
  const begun = fields.filter((_, at) => (fields[at - 1]?.end ?? 0) < length);
  const fitted = begun.map(({ name, end }) => ({ name, end: Math.min(end, length) }));
  return (fitted.at(-1)?.end ?? 0) < length ? [...fitted, { name: "extra", end: length }] : fitted;
}

export class Conductor {
  readonly #players: Record<string, Player>;
  readonly #actors: never;
  readonly #inputs: LocalInputs;
  readonly #options: RecordingOptions;
  /** A flow sees only a parcel's name, so that all it can do with one is hand it to a role. */
  readonly #sealed = new WeakMap<object, Omit<Delivery, "to">>();
  #played: Played = { rejection: undefined, steps: [], messages: [] };
  #phase = "";
  #previous: Parcel | undefined;

  constructor(players: Record<string, Player>, inputs: LocalInputs, options: RecordingOptions = {}) {
    this.#players = players;
    this.#inputs = inputs;
    this.#options = options;
    this.#actors = actorsOf(Object.keys(players), (...call) => this.#step(...call));
  }

  /** Plays the phases in turn, up to the first rejection. A later call goes on from there. */
  async play(phases: readonly Phase[]): Promise<Played> {
    const played = (this.#played = { rejection: undefined, steps: [], messages: [] });
    try {
      for (const { name, flow } of phases) {
        this.#phase = name;
        this.#previous = (await flow(this.#actors, { ...this.#inputs, previous: this.#previous })) ?? undefined;
      }
      return played;
    } catch (error) {
      if (error instanceof RunEnded) return { ...played, rejection: error.rejection };
      throw error;
    }
  }

  /** Plays phases in which nobody cheats, so that a rejection is a fault. */
  async playHonestly(phases: readonly Phase[]): Promise<Played> {
    const played = await this.play(phases);
    if (played.rejection) throw new Error(`an honest run failed the check "${played.rejection.failedCheck}"`);
    return played;
  }

  async #step(role: string, step: string, inputs: (Parcel | Uint8Array)[]): Promise<Parcel> {
    const delivered = inputs.map((input) => this.#deliver(input, role));
    const { outcome, spans, values } = await (this.#players[role] as Player).call(step, delivered);
    const record = { phase: this.#phase, role, step, spans, values };
    this.#played.steps.push(record);
    this.#options.onProgress?.(record);
    if (!outcome.accepted) throw new RunEnded({ phase: this.#phase, role, step, failedCheck: outcome.failedCheck });
    const { name, bytes, fields } = outcome;
    const parcel = { name };
    this.#sealed.set(parcel, { phase: this.#phase, from: role, name, bytes, fields });
    return parcel;
  }

  #deliver(input: Parcel | Uint8Array, to: string): Uint8Array {
    const sent = this.#sealed.get(input);
    if (!sent || sent.from === to) return sent?.bytes ?? (input as Uint8Array);
    const { steps, messages } = this.#played;
    const { phase, from, name } = sent;
    let { bytes, fields } = sent;
    const altered = this.#options.tamper?.({ phase, from, to, name, bytes: bytes.slice(), fields }, messages.length);
    if (altered !== undefined) {
      bytes = viewBytes(altered, "What tamper returns").slice();
      fields = refitFields(fields, bytes.length);
    }
    messages.push({ phase, from, to, name, bytes, fields, receivedBy: steps.length });
    return bytes;
  }
}
