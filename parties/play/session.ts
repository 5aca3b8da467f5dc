// One run between this side and another: the hellos, the phases, and the verdict on each.
import { fromHex, joinBytes, toHex } from "../../common/bytes.js";
import { AttestlabError } from "../../common/errors.js";
import type { LocalInputs, Parcel } from "../../schemes/shared/definition.js";
import { isJudge } from "../../wasm/bindings/binding.js";
import { RunEnded, type Rejection } from "../../workers/conductor.js";
import { ATTESTATION_FORMAT, type AttestationRecord } from "../operator/documents.js";
import { MARK } from "../state/memory.js";
import { roundsOf, type Side } from "../state/side.js";
import { badFrame, type Frame, type Hello, type WireMessage } from "../wire/frames.js";
import type { Peer } from "../wire/peer.js";
import { agreeOnPhases, offerOf } from "./agreement.js";
import { Carried, nonceFor } from "./carried.js";
import {
  explainCheck,
  NOTHING_PROVED,
  reportedRejection,
  WITHHELD,
  type PlayedMessage,
  type PlayResult,
} from "./result.js";
import { RunRoles, type Admission, type StepCall } from "./run-roles.js";
import { ABSENT, DistantParcel, playFlow, type Content, type FlowHandler } from "./side-flow.js";
import { isServing, needsNonceInMessage, type PhaseSurvey } from "./survey.js";

const PROGRESS_EVERY_MS = 200;

/** Each look replays the flow, and a message that no step takes could otherwise keep it going round. */
const MOST_LOOKS_AT_A_MESSAGE = 4;

export interface SideRunSettings extends Admission {
  inputs: LocalInputs;
  /** A server's run waits here, once the hellos fit. */
  takeSlot?: (() => Promise<void>) | undefined;
  onMessage?: ((message: PlayedMessage & { bytes: Uint8Array }) => void) | undefined;
}

export class SideRun implements FlowHandler {
  readonly #side: Side;
  readonly #peer: Peer;
  readonly #settings: SideRunSettings;
  readonly #roles: RunRoles;
  readonly #messages: PlayedMessage[] = [];
  #carried: Carried;
  /** These are the settings' inputs, with the judge's nonce before the message if the scheme has none of its own. */
  #inputs: LocalInputs;
  #otherRoles: string[] = [];
  #agreed: PhaseSurvey[] = [];
  #survey: PhaseSurvey;
  #progress = { done: 0, total: 0 };
  #pseudonym: string | undefined;
  /** This is set once this side's judge has taken part in a verdict, or its issuer in a join. */
  #hasChecked = false;
  /** A role of this side has taken a step in each of these phases. */
  readonly #steppedIn = new Set<PhaseSurvey>();
  #looksAtMessage = 0;
  readonly #unpinnings: number;

  constructor(side: Side, peer: Peer, settings: SideRunSettings) {
    this.#side = side;
    this.#peer = peer;
    this.#settings = settings;
    this.#inputs = settings.inputs;
    this.#unpinnings = side.unpinnings;
    this.#carried = new Carried(side, settings.inputs, new Uint8Array());
    this.#survey = side.surveys[0] as PhaseSurvey;
    this.#roles = new RunRoles(side, settings, settings.inputs, {
      whileWanted: (work) => peer.whileConnected(work),
      onProgress: (done, total) => {
        this.#progress = { done, total };
        if (!settings.serves) side.pool.source.onProgress?.(done, total);
      },
    });
  }

  async play(): Promise<PlayResult> {
    let isComplete = false;
    const detach = await this.#checkpointOfHost();
    try {
      await this.#greet();
      await this.#playPhases();
      isComplete = true;
      return this.#result(this.#lacksProof() ? { phase: this.#survey.phase.name, ...NOTHING_PROVED } : undefined);
    } catch (error) {
      if (error instanceof RunEnded) return this.#result(error.rejection);
      throw error;
    } finally {
      this.#roles.release(isComplete);
      if (!isComplete && !this.#settings.serves) this.#side.restart();
      if (!isComplete && !this.#hasChecked) await detach?.();
    }
  }

  async call(role: string, step: string, inputs: Uint8Array[], isFromWire: boolean): Promise<Content> {
    const calling = this.#roles.call(this.#survey, this.#withCarriedNonce({ role, step, inputs, isFromWire }));
    const outcome = await (isServing(role) ? this.#reportingProgress(calling) : calling);
    if (!outcome.accepted) {
      // Which of a TPM's checks failed could make it an oracle.
      return this.#reject({ role, step, failedCheck: outcome.failedCheck }, isFromWire || isServing(role));
    }
    const { kind, givesVerdict } = this.#survey;
    this.#hasChecked ||= isJudge(role) ? givesVerdict : role === "issuer" && kind === "enrolment";
    this.#steppedIn.add(this.#survey);
    if (role === "verifier" && step === "verify") this.#noteVerified(inputs);
    if (role === "verifier" && outcome.name === "pseudonym") {
      const pseudonym = toHex(outcome.bytes);
      if ((this.#pseudonym ??= pseudonym) !== pseudonym)
        return this.#reject({ role, step, failedCheck: "one-platform" }, true);
    }
    return outcome;
  }

  onHanded({ name, bytes }: WireMessage): void {
    if (this.#side.target.scheme.operator?.attestation.includes(name)) this.#carried.seen.set(name, bytes);
  }

  async send(message: WireMessage): Promise<void> {
    await this.#commitBeforeSending();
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
    this.#looksAtMessage = 0;
    if (this.#side.judge === undefined) this.onHanded(frame); // a judge goes by no name that the prover gives
    return frame;
  }

  async nextName(from: string): Promise<string | undefined> {
    const frame = await this.#peek(`the ${from}'s next message`);
    if (frame.type !== "message" || frame.from !== from) return undefined;
    if (++this.#looksAtMessage > MOST_LOOKS_AT_A_MESSAGE) throw badFrame("a message that no role of this side takes");
    return frame.name;
  }

  /** A host takes the first TPM that comes. One that the issuer beside it does not admit must not keep that place. */
  async #checkpointOfHost(): Promise<(() => Promise<void>) | undefined> {
    const side = this.#side;
    if (!side.roles.includes("issuer") || !side.roles.includes("host") || side.roles.includes("tpm")) return undefined;
    const goBack = await side.checkpoint();
    return () => (goBack(), side.memory.flush());
  }

  async #greet(): Promise<void> {
    const side = this.#side;
    const { phases, serves, inputs, takeSlot } = this.#settings;
    const ownNonce = nonceFor(side, serves ? null : phases);
    const own: Hello = {
      target: side.target.name,
      rounds: roundsOf(side.target),
      roles: [...side.roles],
      ...offerOf(side, phases, serves),
      nonce: ownNonce ? toHex(ownNonce) : null,
      key: side.cardJudge === undefined ? side.keyId : null, // a stranger need not learn whom a reader knows
    };
    this.#peer.send({ type: "hello", ...own });
    const other = (await this.#peer.peek("its hello")) as Hello; // the inbox lets nothing else come first
    this.#peer.dropFrame();
    this.#agreed = agreeOnPhases(side, own, other);
    this.#otherRoles = other.roles;
    if (this.#agreed[0]?.kind !== "first") side.requireIssuerKey();

    const nonce = ownNonce ?? fromHex(other.nonce ?? "");
    if (needsNonceInMessage(side.surveys)) this.#inputs = { ...inputs, message: joinBytes(nonce, inputs.message) };
    this.#carried = new Carried(side, inputs, nonce);
    // A client must not be able to hold a slot, or a judge's attention, by saying that it is busy.
    if (!serves && side.judge === undefined && other.roles.some(isServing)) {
      this.#peer.onProgress = (done, total) => total > 0 && side.pool.source.onProgress?.(done, total);
    }
    const [pinning] = side.pinRoutes;
    if (pinning && other.key !== null && !this.#roles.acceptsKey(other.key)) {
      await this.#reject({ role: pinning.to, step: pinning.step, failedCheck: "pinned-key" }, true);
    }
    if (takeSlot) await this.#reportingProgress(takeSlot());
  }

  async #playPhases(): Promise<void> {
    const side = this.#side;
    const { target, roles, surveys } = side;
    const cast = { own: roles, other: this.#otherRoles };
    const left = new Map<PhaseSurvey | undefined, Parcel | undefined>();
    for (const [at, survey] of this.#agreed.entries()) {
      const { flow } = (this.#survey = survey).phase;
      const later = this.#agreed.slice(at + 1);
      this.#carried.begin(survey);
      const before = surveys[surveys.indexOf(survey) - 1];
      const context = { ...this.#inputs, previous: left.has(before) ? left.get(before) : this.#carriedFrom(before) };
      const parcel = await playFlow<Parcel | void>(flow, context, { roles: target.scheme.roles, cast, handler: this });
      left.set(survey, parcel ?? undefined);

      await this.#finishPhase(survey, parcel, later);
    }

    // A prover says "done" before the verdict. Without this, a judge would accept one that has since given up.
    this.#peer.send({ type: "end" });
    if (roles.some(isServing) && (await this.#peek("the end of its run")).type !== "end") {
      throw badFrame("more than the run has");
    }
    this.#checkPin();
  }

  /** Stores this side's part, says so, and waits for the other side to say the same. */
  async #finishPhase(survey: PhaseSurvey, parcel: Parcel | void, later: PhaseSurvey[]): Promise<void> {
    const side = this.#side;
    const { name } = survey.phase;
    const joining = survey.kind === "enrolment" ? [...survey.roles].filter((role) => !isServing(role)) : [];
    const hasJoined = joining.some((role) => side.roles.includes(role));
    const isWholePlatform = joining.every((role) => side.roles.includes(role));
    if (hasJoined && !this.#steppedIn.has(survey)) throw badFrame(`nothing for this side in "${name}"`);
    this.#checkPin();
    if (later.length === 0 && !(await this.#roles.keepNewcomer(this.#agreed))) {
      await this.#reject({ role: side.judge ?? "", step: "trust", failedCheck: "pinned-key" }, true);
    }
    await side.saveRoles();
    const isFinishedInThisRun = later.some(({ givesVerdict }) => givesVerdict);
    this.#carried.end(survey, parcel, isFinishedInThisRun);
    if (hasJoined && isWholePlatform) side.memory.set(`done/${name}`, MARK);
    await side.memory.flush();

    this.#peer.send({ type: "done", phase: name });
    const frame = await this.#peek(`its verdict on "${name}"`);
    if (frame.type !== "done" || frame.phase !== name) throw badFrame(`more than the phase "${name}" has`);
    this.#peer.dropFrame();
    // A TPM apart from its host has joined only once the other half has stored its part too.
    if (hasJoined && !isWholePlatform) await side.memory.change(() => side.memory.set(`done/${name}`, MARK));
    if (survey.kind === "enrolment") await this.#roles.acknowledgeCredential();
  }

  /** The run's roles hold the key that was pinned when it began. */
  #checkPin(): void {
    if (this.#side.unpinnings === this.#unpinnings) return;
    throw new AttestlabError("CANCELLED", "The pinned key was removed during the run.");
  }

  /** The prover names its messages, so a verifier's record goes by their places among the inputs. */
  #noteVerified(inputs: Uint8Array[]): void {
    const names = this.#side.target.scheme.operator?.attestation.filter((name) => name !== "nonce") ?? [];
    names.forEach((name, at) => this.#carried.seen.set(name, inputs[at] as Uint8Array));
  }

  #carriedFrom(before: PhaseSurvey | undefined): Parcel | undefined {
    if (before?.origin === undefined) return undefined;
    if (!this.#side.roles.includes(before.origin)) {
      return this.#otherRoles.includes(before.origin) ? new DistantParcel(before.origin) : ABSENT;
    }
    const parcel = this.#carried.parcelOf(before, before.origin);
    if (parcel) return parcel;
    const reason = `The phase "${this.#survey.phase.name}" needs what "${before.phase.name}" leaves. Play both together.`;
    throw new AttestlabError("OUT_OF_ORDER", reason, { role: before.origin });
  }

  /** A verifier's state never holds its nonce, so one from an earlier run comes as an input. */
  #withCarriedNonce(call: StepCall): StepCall {
    const nonce = this.#carried.resumes ? this.#carried.seen.get("nonce") : undefined;
    if (!nonce || call.role !== "verifier" || !["verify", "verifyQuote"].includes(call.step)) return call;
    return { ...call, step: `${call.step}WithNonce`, inputs: call.inputs.toSpliced(1, 0, nonce) };
  }

  /** Tells the other side that this one is at work, which holds off its timeout. */
  async #reportingProgress<T>(work: Promise<T>): Promise<T> {
    this.#progress = { done: 0, total: 0 };
    const timer = setInterval(() => this.#peer.send({ type: "progress", ...this.#progress }), PROGRESS_EVERY_MS);
    return work.finally(() => clearInterval(timer));
  }

  /** What a frame reveals must be stored before the frame leaves. */
  async #commitBeforeSending(): Promise<void> {
    if (this.#side.memory.lasts || !this.#survey.phase.repeats) await this.#side.commit();
  }

  async #reject(cause: Omit<Rejection, "phase">, isPublic: boolean): Promise<never> {
    const phase = this.#survey.phase.name;
    await this.#commitBeforeSending();
    this.#peer.send({ type: "rejected", phase, ...(isPublic ? cause : WITHHELD) });
    throw new RunEnded({ phase, ...cause });
  }

  /** An issuer or a judge that followed a prover's proposal accepts only if it has checked a proof. */
  #lacksProof(): boolean {
    const isAsNamed = this.#settings.phases?.length === this.#agreed.length;
    return this.#side.roles.every(isServing) && !this.#otherRoles.every(isServing) && !isAsNamed && !this.#hasChecked;
  }

  async #peek(awaited: string): Promise<Frame> {
    const frame = await this.#peer.peek(awaited);
    if (frame.type !== "rejected") return frame;
    throw new RunEnded(reportedRejection(this.#side.target, this.#otherRoles, this.#survey.phase.name, frame));
  }

  #note({ from, to, name, bytes }: WireMessage): void {
    const message = { phase: this.#survey.phase.name, from, to, name, size: bytes.length };
    this.#messages.push(message);
    this.#settings.onMessage?.({ ...message, bytes: bytes.slice() });
  }

  #attestation(): AttestationRecord | undefined {
    const { target } = this.#side;
    const names = target.scheme.operator?.attestation ?? [];
    const found = names.map((name) => this.#carried.seen.get(name));
    if (!this.#agreed.some(({ givesVerdict }) => givesVerdict) || names.length === 0) return undefined;
    if (!found.every((bytes) => bytes !== undefined)) return undefined;
    const { message, basename } = this.#inputs;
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
    const hasProof = this.#agreed.some(({ kind, givesVerdict }) => givesVerdict || kind === "enrolment");
    const attestation = rejection ? undefined : this.#attestation();
    return {
      target: target.name,
      accepted: !rejection,
      proved: !rejection && (roles.every(isServing) || this.#side.judge ? this.#hasChecked : hasProof),
      rejection: rejection ? { ...rejection, explanation: explainCheck(target, rejection.failedCheck) } : null,
      roles: [...roles],
      otherRoles: this.#otherRoles,
      phases: this.#agreed.map(({ phase }) => phase.name),
      keyId: this.#roles.keyId,
      messages: this.#messages,
      ...(!rejection && this.#pseudonym && { pseudonym: this.#pseudonym }),
      ...(attestation && { attestation }),
    };
  }
}
