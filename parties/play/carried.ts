// What a proof's phases leave for a later run. Each is bound to what it was made for, and is taken up for nothing else:
// a signature to the verifier's nonce, the message and the basename, and a certificate to the basename.
import { AttestlabError } from "../../common/errors.js";
import type { LocalInputs, Parcel } from "../../schemes/shared/definition.js";
import { freshSeed } from "../../wasm/bindings/fresh-seed.js";
import { idOfParts } from "../state/memory.js";
import type { Side } from "../state/side.js";
import { OwnParcel, type Content } from "./side-flow.js";
import { prerequisitesOf, type PhaseSurvey } from "./survey.js";

const entryOf = ({ phase }: PhaseSurvey): string => `left/${phase.name}`;

/** Gives a judge's nonce, which is an earlier run's only if the judge itself names the phases that finish that one. */
export function nonceFor({ memory, surveys, judge }: Side, named: string[] | null): Uint8Array | undefined {
  if (judge === undefined) return undefined;
  const run = surveys.filter(({ phase }) => named?.includes(phase.name));
  const needed = run.flatMap((survey) => prerequisitesOf(survey, surveys));
  const resumes = needed.some((survey) => survey.isForOneJudge && !run.includes(survey));
  return (resumes ? memory.get("seen/hello") : undefined) ?? freshSeed(judge);
}

export class Carried {
  /** Holds the latest message of each name that a record of the attestation needs. */
  readonly seen = new Map<string, Uint8Array>();
  readonly #side: Side;
  readonly #inputs: LocalInputs;
  readonly #nonce: Uint8Array;
  /** Holds the phases that this run has played or taken up, with any parcel of this side that an earlier run left. */
  readonly #behind = new Map<PhaseSurvey, Content | undefined>();

  constructor(side: Side, inputs: LocalInputs, nonce: Uint8Array) {
    this.#side = side;
    this.#inputs = inputs;
    this.#nonce = nonce;
  }

  /** A run resumes if an earlier run played the phases that this judge's own nonce came from. */
  get resumes(): boolean {
    return [...this.#behind].some(([{ isForOneJudge }, content]) => isForOneJudge && content);
  }

  /** Takes up what the phase needs, and forgets what it outdates or uses up. */
  begin(survey: PhaseSurvey): void {
    const { memory, surveys } = this.#side;
    for (const needed of prerequisitesOf(survey, surveys)) {
      if (!this.#behind.has(needed) && this.#concernsThisSide(needed)) this.#takeUp(needed, survey);
    }
    if (survey.kind !== "proof" && survey.kind !== "request") return;
    const isShown = survey.givesVerdict || survey.kind === "request";
    for (const [at, other] of surveys.entries()) {
      // Without a basename, a certificate that was shown twice would link the two runs.
      const isUsedUp = isShown && (other.isForOneJudge || !this.#inputs.basename);
      if (isUsedUp || at >= surveys.indexOf(survey)) memory.delete(entryOf(other));
    }
    memory.deleteGroup("seen");
  }

  parcelOf(survey: PhaseSurvey, role: string): Parcel | undefined {
    const content = this.#behind.get(survey);
    return content && new OwnParcel(role, content);
  }

  end(survey: PhaseSurvey, parcel: Parcel | void, isFinishedInThisRun: boolean): void {
    const { memory, judge } = this.#side;
    this.#behind.set(survey, undefined);
    if (survey.kind !== "proof" || survey.givesVerdict || !this.#concernsThisSide(survey)) return;
    if (survey.isForOneJudge && isFinishedInThisRun) return;
    // Two copies of a judge's state would each accept the answer to its nonce.
    const lasting = judge === undefined || !survey.isForOneJudge || memory.isLocked;
    const { name, bytes } = parcel instanceof OwnParcel ? parcel : { name: "", bytes: new Uint8Array() };
    memory.setContent(entryOf(survey), { name: this.#bindingOf(survey) + name, bytes }, lasting);
    if (!survey.isForOneJudge) return;
    for (const [seenName, seenBytes] of this.seen) memory.set(`seen/${seenName}`, seenBytes, lasting);
    if (judge !== undefined) memory.set("seen/hello", this.#nonce, lasting);
  }

  #concernsThisSide({ roles, isForOneJudge }: PhaseSurvey): boolean {
    return this.#side.roles.some((role) => roles.has(role)) || (isForOneJudge && this.#side.judge !== undefined);
  }

  #bindingOf({ isForOneJudge }: PhaseSurvey): string {
    const { message, basename } = this.#inputs;
    return idOfParts([...(isForOneJudge ? [this.#nonce, message] : []), ...(basename ? [basename] : [])]);
  }

  #takeUp(needed: PhaseSurvey, { phase }: PhaseSurvey): void {
    const { memory } = this.#side;
    const [left, binding] = [memory.getContent(entryOf(needed)), this.#bindingOf(needed)];
    if (!left?.name.startsWith(binding)) {
      const same = needed.isForOneJudge ? "with the same other side, message and basename" : "under the same basename";
      const reason = `The phase "${phase.name}" needs what "${needed.phase.name}" leaves. Play that first, ${same}.`;
      throw new AttestlabError("OUT_OF_ORDER", reason);
    }
    this.#behind.set(needed, { name: left.name.slice(binding.length), bytes: left.bytes });
    if (!needed.isForOneJudge) return;
    for (const name of memory.group("seen")) this.seen.set(name, memory.get(`seen/${name}`) as Uint8Array);
  }
}
