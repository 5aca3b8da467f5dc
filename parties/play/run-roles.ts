// Decides which instance of a role takes each step of one run, and whom the run lets in.
import { startsWith } from "../../common/bytes.js";
import type { LocalInputs } from "../../schemes/shared/definition.js";
import type { Outcome, Rejected } from "../../wasm/bindings/outcome.js";
import { deliverOrder, listEvidence } from "../operator/revocations.js";
import type { Suspect } from "../pool/instances.js";
import type { Watcher } from "../pool/screening.js";
import type { Copy } from "../state/kept-role.js";
import { idOf } from "../state/memory.js";
import { CHANGED_KEY, NOTHING, type Side } from "../state/side.js";
import { LentRecords } from "./lent-records.js";
import { isServing, type PhaseSurvey } from "./survey.js";

export interface Admission {
  serves: boolean;
  /** This side named these phases, or none if they are null. */
  phases: string[] | null;
  /** If this is undefined, a stranger is let in only by a side that plays one run and has never known anyone. */
  admitAnyone: boolean | undefined;
}

export interface StepCall {
  role: string;
  step: string;
  inputs: Uint8Array[];
  isFromWire: boolean;
}

/** A guest is a card other than the reader's pinned one. A stranger's key comes in the run. */
interface Guest {
  id: string;
  publicKey: Uint8Array | undefined;
  isStranger: boolean;
}

export class RunRoles {
  readonly #side: Side;
  readonly #admission: Admission;
  readonly #inputs: LocalInputs;
  readonly #watcher: Watcher;
  readonly #lent: LentRecords;
  readonly #copies = new Map<string, Copy>();
  #guest: Guest | undefined;

  constructor(side: Side, admission: Admission, inputs: LocalInputs, watcher: Watcher) {
    this.#side = side;
    this.#admission = admission;
    this.#inputs = inputs;
    this.#watcher = watcher;
    this.#lent = new LentRecords(side.memory, side.lists, () => this.#letsStrangersIn(side.lists.hasAdmitted));
  }

  /** Names the public key that this run's roles check against. */
  get keyId(): string | null {
    return this.#guest ? this.#guest.id : this.#side.keyId;
  }

  /** Accepts only the pinned key, an admitted one, or one that this side's settings let in. */
  acceptsKey(id: string): boolean {
    const { keyId, cardJudge, cards } = this.#side;
    if (id === keyId) return true;
    if (cardJudge === undefined) return keyId === null;
    const publicKey = cards.keyOf(id);
    if (publicKey || this.#letsStrangersIn(cards.hasKnownAny)) this.#guest = { id, publicKey, isStranger: !publicKey };
    return this.#guest !== undefined;
  }

  async call(survey: PhaseSurvey, call: StepCall): Promise<Outcome> {
    const side = this.#side;
    const { role, step, inputs, isFromWire } = call;
    if (role === side.cardJudge) {
      const offered = step === "trust" ? inputs[0] : undefined;
      if (offered && !this.#guest && !this.acceptsKey(idOf(offered))) return CHANGED_KEY;
      if (this.#guest) return this.#callForGuest(this.#guest, call);
      if (side.keyId === null && survey.kind !== "first") return CHANGED_KEY;
    }
    if (survey.kind === "first") {
      return step === "admit" && isFromWire ? this.#admit(call) : side.callOnce(role, step, inputs);
    }
    const refusal = role === "tpm" ? this.#guardTpm(call) : undefined;
    if (refusal) return { accepted: false, failedCheck: refusal };
    const { gate } = side.bootState;
    if (gate && role === "issuer") {
      return gate.step(step, inputs, (step, inputs) => this.#callWithLists({ ...call, step, inputs }));
    }
    // A join names its TPM again, so one that is let in needs no first phase, unless this side has left that out.
    const { admitAnyone, phases } = this.#admission;
    const namesTpm = role === "issuer" && step === "request" && side.target.scheme.operator;
    if (namesTpm && (admitAnyone ?? phases === null))
      await this.#admit({ ...call, step: "admit", inputs: inputs.slice(0, 1) });
    if (side.target.scheme.operator && isServing(role)) return this.#callWithLists(call);
    // A run that fails puts its roles back, and a platform must not forget a list's version that way.
    if (step === "takeList" && side.target.scheme.operator?.signedList) {
      return side
        .role(role)
        .call(step, inputs)
        .finally(() => side.role(role).save());
    }
    // A plug-in's issuer holds its members itself, so runs share it. A nonce or an open round needs a copy of its own.
    if (!this.#admission.serves || survey.kind !== "proof") return side.role(role).call(step, inputs);
    return (await (await this.#copyOf(role)).instance.step(step, inputs)).outcome;
  }

  /**
   * Keeps the stranger that the run let in. Call it once every check has passed, before the last verdict leaves. Returns
   * false if the operator has meanwhile admitted another card or removed this one.
   */
  async keepNewcomer(run: PhaseSurvey[]): Promise<boolean> {
    const side = this.#side;
    const { admitAnyone, phases, serves } = this.#admission;
    if (phases && !serves && !run.some(({ kind }) => kind === "enrolment")) await this.#lent.admitNewcomer();
    const { id = "", publicKey, isStranger } = this.#guest ?? {};
    if (!publicKey || side.cardJudge === undefined || id === side.keyId) return true;
    if (!isStranger) return side.cards.admitted.has(id);
    if (admitAnyone) await side.memory.change(() => side.cards.admit(publicKey));
    else if (side.cards.hasKnownAny) return side.cards.admitted.has(id);
    else await side.callOnce(side.cardJudge, "trust", [publicKey]);
    return true;
  }

  acknowledgeCredential(): Promise<void> {
    return this.#lent.acknowledge();
  }

  release(accepted: boolean): void {
    for (const [role, copy] of this.#copies) this.#side.role(role).giveBack(copy, accepted && copy.label !== "");
  }

  /** The other side may ask a TPM for more than this side's settings reveal. Gives the name of the failed check. */
  #guardTpm({ step, inputs: [command] }: StepCall): string | undefined {
    if (step === "endorse" && this.#side.bootState.tpm && !this.#admission.phases) return "named-join";
    const mask = this.#inputs.quote?.mask;
    if (step === "quote" && mask && !(command && startsWith(command.subarray(-mask.length), mask)))
      return "pcr-selection";
    return undefined;
  }

  #letsStrangersIn(hasKnownAny: boolean): boolean {
    const { admitAnyone, serves } = this.#admission;
    return !this.#side.bootState.gate && (admitAnyone ?? (!serves && !hasKnownAny));
  }

  async #admit({ role, step, inputs }: StepCall): Promise<Outcome> {
    const side = this.#side;
    if (!this.#letsStrangersIn(side.lists.hasAdmitted)) return NOTHING;
    if (!side.target.scheme.operator) return side.admitToPlugin(role, inputs);
    const { outcome, writes } = await side.helpers.step(role, step, inputs);
    this.#lent.newcomer = writes[0];
    return outcome;
  }

  async #copyOf(role: string, keyId?: string): Promise<Copy> {
    const kept = this.#side.role(role);
    const copy = this.#copies.get(role) ?? (await (keyId === undefined ? kept.borrow() : kept.borrowFor(keyId)));
    this.#copies.set(role, copy);
    return copy;
  }

  async #callWithLists({ role, step, inputs }: StepCall): Promise<Outcome> {
    const side = this.#side;
    const { order, listing = {} } = side.target.scheme.operator ?? {};
    if (role === "issuer" && step === order?.step) return deliverOrder(side, step, inputs);
    const kind = Object.keys(listing).find((each) => listing[each]?.[role] === step);
    if (kind !== undefined) {
      const listed = await listEvidence(side, [{ kind, parts: inputs }]);
      return listed.accepted ? NOTHING : listed;
    }
    // A verifier that plays one run keeps the certificates that it has checked.
    const isKept = role === side.judge && !this.#admission.serves;
    const instance = isKept ? side.role(role) : (await this.#copyOf(role)).instance;
    return this.#lent.run(
      (lent) => instance.step(step, inputs, lent),
      (suspect) => this.#screen(role, suspect),
    );
  }

  #screen(role: string, suspect: Suspect): Promise<Rejected | undefined> {
    const base = this.#side.baseOf(role, this.#inputs);
    const { screening } = this.#side;
    return base ? screening.lookUp(base, suspect, this.#watcher) : screening.scan(suspect, this.#watcher);
  }

  async #callForGuest(guest: Guest, { role, step, inputs }: StepCall): Promise<Outcome> {
    const offered = step === "trust" ? inputs[0] : undefined;
    if (offered && idOf(offered) !== guest.id) return CHANGED_KEY;
    guest.publicKey ??= offered;
    if (!guest.publicKey) return CHANGED_KEY;
    const copy = await this.#copyOf(role, guest.id);
    if (copy.label !== guest.id) {
      const { outcome } = await copy.instance.step("trust", [guest.publicKey]);
      if (!outcome.accepted) return outcome;
      copy.label = guest.id;
    }
    return offered ? NOTHING : (await copy.instance.step(step, inputs)).outcome;
  }
}
