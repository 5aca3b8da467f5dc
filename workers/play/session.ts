// One run between this side and another: the hellos, the phases, and the verdict on each.
import type { LocalInputs, Parcel, Phase } from "../../schemes/definition.js";
import { toHex } from "../../wasm/bindings/bytes.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { RunEnded, type Rejection } from "../conductor.js";
import { agreeOnPhases, givesVerdict } from "./agreement.js";
import { ATTESTATION_FORMAT, type AttestationRecord } from "./documents.js";
import { badFrame, type Frame, type Hello, type WireMessage } from "./frames.js";
import type { Peer } from "./peer.js";
import { noteRevocation } from "./revocations.js";
import { RunRoles, type Admission } from "./run-roles.js";
import { ABSENT, DistantParcel, OwnParcel, playFlow, type Content, type Stage } from "./side-flow.js";
import { roundsOf, SERVING_ROLES, type Side } from "./side.js";
import type { PhaseSurvey } from "./survey.js";

const WITHHELD = { role: "", step: "", failedCheck: "withheld" };
const WITHHELD_EXPLANATION = "A check between the other side's own roles failed, and it does not say which.";

export interface PlayedMessage extends Omit<WireMessage, "bytes"> {
  phase: string;
  size: number;
}

export interface PlayResult {
  target: string;
  /** Every check of every phase in `phases` passed, on both sides. */
  accepted: boolean;
  rejection: (Rejection & { explanation: string }) | null;
  roles: string[];
  otherRoles: string[];
  phases: string[];
  /** SHA3-256 of the card's or the issuer's public key, as this side made it or checked against it. */
  keyId: string | null;
  /** Those that crossed the wire. */
  messages: PlayedMessage[];
  /** In hex, on the side of a verifier that accepted. */
  pseudonym?: string;
  /** After an accepted attestation: what `link` takes. */
  attestation?: AttestationRecord;
}

export interface SessionSettings extends Admission {
  phases: string[] | null;
  inputs: LocalInputs;
  onMessage?: ((message: PlayedMessage & { bytes: Uint8Array }) => void) | undefined;
}

export class Session implements Stage {
  readonly #side: Side;
  readonly #peer: Peer;
  readonly #settings: SessionSettings;
  readonly #roles: RunRoles;
  readonly #messages: PlayedMessage[] = [];
  /** The latest message of each name that a record of the attestation needs. */
  readonly #seen = new Map<string, Uint8Array>();
  #otherRoles: string[] = [];
  #agreed: PhaseSurvey[] = [];
  #phase: Phase;
  #pseudonym: Uint8Array | undefined;

  constructor(side: Side, peer: Peer, settings: SessionSettings) {
    this.#side = side;
    this.#peer = peer;
    this.#settings = settings;
    this.#roles = new RunRoles(side, settings);
    this.#phase = side.target.phases[0] as Phase;
  }

  async play(): Promise<PlayResult> {
    let accepted = false;
    try {
      await this.#greet();
      await this.#playPhases();
      accepted = true;
      return this.#result(undefined);
    } catch (error) {
      if (error instanceof RunEnded) return this.#result(error.rejection);
      throw error;
    } finally {
      this.#roles.release(accepted);
      if (!accepted && !this.#settings.serves) this.#side.restart();
    }
  }

  async call(role: string, step: string, inputs: Uint8Array[], isFromWire: boolean): Promise<Content> {
    const outcome = await this.#roles.call(this.#phase, role, step, inputs, isFromWire);
    if (!outcome.accepted) {
      // Which of a TPM's checks failed could make it an oracle.
      const isPublic = isFromWire || SERVING_ROLES.includes(role);
      return this.#reject({ role, step, failedCheck: outcome.failedCheck }, isPublic);
    }
    if (role === "verifier" && outcome.name === "pseudonym") this.#pseudonym = outcome.bytes;
    if (SERVING_ROLES.includes(role)) noteRevocation(this.#side, { role, step, inputs, outcome });
    return outcome;
  }

  onHanded({ name, bytes }: WireMessage): void {
    if (this.#side.target.scheme.operator?.attestation.includes(name)) this.#seen.set(name, bytes);
  }

  async send(message: WireMessage): Promise<void> {
    await this.#keepPromises();
    this.#peer.send({ type: "message", ...message });
    this.#note(message);
  }

  async receive(from: string, to: string): Promise<WireMessage> {
    const awaited = `the ${from}'s message to the ${to}`;
    const frame = await this.#peek(awaited);
    if (frame.type !== "message" || frame.from !== from || frame.to !== to) {
      throw badFrame(`something else in place of ${awaited}`);
    }
    this.#peer.dropFrame();
    this.#note(frame);
    this.onHanded(frame);
    return frame;
  }

  async nextName(from: string): Promise<string | undefined> {
    const frame = await this.#peek(`the ${from}'s next message`);
    return frame.type === "message" && frame.from === from ? frame.name : undefined;
  }

  async #greet(): Promise<void> {
    const { target, roles, memory, surveys, keyId } = this.#side;
    const { phases, serves } = this.#settings;
    const own: Hello = {
      target: target.name,
      rounds: roundsOf(target),
      roles: [...roles],
      phases,
      done: [...memory.group("done")],
      serves,
      key: roles.includes("reader") ? null : keyId, // a stranger need not learn whom a reader knows
    };
    this.#peer.send({ type: "hello", ...own });
    const other = (await this.#peer.peek("its hello")) as Hello; // the inbox lets nothing else come first
    this.#peer.dropFrame();
    this.#agreed = agreeOnPhases(own, other, surveys);
    this.#otherRoles = other.roles;

    const pinning = surveys[0]?.routes.find(({ from, to, step }) => {
      return step === "trust" && roles.includes(to) && !roles.includes(from);
    });
    if (pinning && !this.#roles.acceptsKey(other.key)) {
      await this.#reject({ role: pinning.to, step: pinning.step, failedCheck: "pinned-key" }, true);
    }
  }

  async #playPhases(): Promise<void> {
    const { target, roles, memory, surveys } = this.#side;
    const cast = { own: roles, other: this.#otherRoles };
    const left = new Map<PhaseSurvey | undefined, Parcel | undefined>();
    for (const survey of this.#agreed) {
      const { name, flow, repeats, onRequest } = (this.#phase = survey.phase);
      const before = surveys[surveys.indexOf(survey) - 1];
      const previous = left.has(before) ? left.get(before) : this.#carriedFrom(before, survey);
      const context = { ...this.#settings.inputs, previous };
      const parcel = await playFlow<Parcel | void>(flow, context, { roles: target.scheme.roles, cast, stage: this });
      left.set(survey, parcel ?? undefined);

      if (!this.#settings.serves && survey === this.#agreed.at(-1)) this.#carry(parcel);
      const isForGood = !repeats && !onRequest && survey !== surveys[0];
      if (isForGood && roles.some((role) => survey.roles.has(role) && !SERVING_ROLES.includes(role))) {
        memory.set(`done/${name}`, new Uint8Array());
      }
      if (survey === this.#agreed.at(-1)) this.#roles.keepGuest();
      await this.#side.commit();
      this.#peer.send({ type: "done", phase: name });
      const frame = await this.#peek(`its verdict on "${name}"`);
      if (frame.type !== "done" || frame.phase !== name) throw badFrame(`more than the phase "${name}" has`);
      this.#peer.dropFrame();
    }
  }

  /** Keeps what the next phase needs, for a run that takes up where this one ends. */
  #carry(parcel: Parcel | void): void {
    const { memory, surveys } = this.#side;
    if (surveys.some((survey) => survey.phase === this.#phase && givesVerdict(survey))) return;
    if (parcel instanceof OwnParcel) memory.setContent(`left/${this.#phase.name}`, parcel);
    for (const [name, bytes] of this.#seen) memory.set(`seen/${name}`, bytes);
  }

  #carriedFrom(before: PhaseSurvey | undefined, survey: PhaseSurvey): Parcel | undefined {
    const { memory, roles } = this.#side;
    if (before?.origin === undefined) return undefined;
    if (!roles.includes(before.origin)) {
      return this.#otherRoles.includes(before.origin) ? new DistantParcel(before.origin) : ABSENT;
    }
    const content = memory.getContent(`left/${before.phase.name}`);
    if (content) return new OwnParcel(before.origin, content);
    const reason = `The phase "${survey.phase.name}" needs what "${before.phase.name}" leaves. Play that first.`;
    throw new AttestlabError("OUT_OF_ORDER", reason, { role: before.origin });
  }

  /** Comes before anything leaves. But a platform that joins again keeps its old credential until the new one is complete. */
  async #keepPromises(): Promise<void> {
    const { memory, roles } = this.#side;
    const isRenewing = memory.get(`done/${this.#phase.name}`) && !roles.some((role) => SERVING_ROLES.includes(role));
    if ((memory.lasts || !this.#phase.repeats) && !isRenewing) await this.#side.commit();
  }

  async #reject(cause: Omit<Rejection, "phase">, isPublic: boolean): Promise<never> {
    const phase = this.#phase.name;
    await this.#keepPromises();
    this.#peer.send({ type: "rejected", phase, ...(isPublic ? cause : WITHHELD) });
    throw new RunEnded({ phase, ...cause });
  }

  async #peek(awaited: string): Promise<Frame> {
    const frame = await this.#peer.peek(awaited);
    if (frame.type !== "rejected") return frame;
    const { phase, role, step, failedCheck } = frame;
    throw new RunEnded({ phase, role, step, failedCheck });
  }

  #note({ from, to, name, bytes }: WireMessage): void {
    const message = { phase: this.#phase.name, from, to, name, size: bytes.length };
    this.#messages.push(message);
    this.#settings.onMessage?.({ ...message, bytes: bytes.slice() });
  }

  #attestation(): AttestationRecord | undefined {
    const { target, memory, surveys } = this.#side;
    const verdict = surveys.find(givesVerdict);
    const names = target.scheme.operator?.attestation ?? [];
    const found = names.map((name) => this.#seen.get(name) ?? memory.get(`seen/${name}`));
    if (!this.#agreed.some((survey) => survey === verdict) || names.length === 0) return undefined;
    if (!found.every((bytes) => bytes !== undefined)) return undefined;
    const { message, basename } = this.#settings.inputs;
    return {
      format: ATTESTATION_FORMAT,
      target: target.name,
      messages: Object.fromEntries(found.map((bytes, at) => [names[at], toHex(bytes)])) as Record<string, string>,
      signed: toHex(message),
      basename: basename ? toHex(basename) : null,
    };
  }

  #result(rejection: Rejection | undefined): PlayResult {
    const { target, roles } = this.#side;
    const { checks } = target.scheme.notes;
    const explain = ({ failedCheck }: Rejection): string => {
      if (Object.hasOwn(checks, failedCheck)) return checks[failedCheck] ?? "";
      return failedCheck === WITHHELD.failedCheck ? WITHHELD_EXPLANATION : "";
    };
    const attestation = rejection ? undefined : this.#attestation();
    return {
      target: target.name,
      accepted: !rejection,
      rejection: rejection ? { ...rejection, explanation: explain(rejection) } : null,
      roles: [...roles],
      otherRoles: this.#otherRoles,
      phases: this.#agreed.map(({ phase }) => phase.name),
      keyId: this.#roles.keyId,
      messages: this.#messages,
      ...(!rejection && this.#pseudonym && { pseudonym: toHex(this.#pseudonym) }),
      ...(attestation && { attestation }),
    };
  }
}
