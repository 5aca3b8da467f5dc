// Decides which instance of a role takes each step of one run.
import type { Phase } from "../../schemes/definition.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import type { Copy } from "./kept-role.js";
import { idOf } from "./memory.js";
import type { Side } from "./side.js";

const MOST_CARDS = 20_000;

const NOTHING: Outcome = { accepted: true, name: "", bytes: new Uint8Array(), fields: [] };
const CHANGED_KEY: Outcome = { accepted: false, failedCheck: "pinned-key" };

export interface Admission {
  serves: boolean;
  admitAnyone: boolean;
}

/** A reader pins one key, so each further card's is kept beside it. */
export function admitCard({ memory }: Side, publicKey: Uint8Array): void {
  const entry = `card/${idOf(publicKey)}`;
  if (memory.get(entry)) return;
  if (memory.group("card").size >= MOST_CARDS) {
    throw new AttestlabError("LIMIT", "A reader admits at most 20,000 cards.");
  }
  memory.set(entry, publicKey.slice());
}

export class RunRoles {
  readonly #side: Side;
  readonly #admission: Admission;
  readonly #copies = new Map<string, Copy>();
  /** Set if the run is with a card other than the reader's pinned one. A new card's key comes in the run. */
  #guest: { id: string; publicKey: Uint8Array | undefined } | undefined;

  constructor(side: Side, admission: Admission) {
    this.#side = side;
    this.#admission = admission;
  }

  /** Names the public key that this run's roles check against. */
  get keyId(): string | null {
    return this.#guest ? this.#guest.id : this.#side.keyId;
  }

  /** False if this side has pinned a key, and the other side's is neither that nor an admitted one. */
  acceptsKey(id: string | null): boolean {
    const side = this.#side;
    if (id === null || id === side.keyId) return true;
    const publicKey = side.memory.get(`card/${id}`);
    if (side.roles.includes("reader") && (publicKey || this.#admission.admitAnyone)) this.#guest = { id, publicKey };
    return this.#guest !== undefined || this.#isOpenToAnyKey;
  }

  get #isOpenToAnyKey(): boolean {
    return this.#side.keyId === null && this.#side.memory.group("card").size === 0;
  }

  async call(phase: Phase, role: string, step: string, inputs: Uint8Array[], isFromWire: boolean): Promise<Outcome> {
    const side = this.#side;
    if (this.#guest) return this.#callForGuest(this.#guest, role, step, inputs);
    if (phase === side.target.phases[0]) {
      if (step === "admit" && isFromWire) {
        return this.#admission.admitAnyone ? side.role(role).call(step, inputs) : NOTHING;
      }
      if (step === "trust" && side.keyId === null && !this.#isOpenToAnyKey) return CHANGED_KEY;
      return side.callOnce(role, step, inputs);
    }
    // Runs share the instance that holds the members. A nonce or an open round needs one of its own.
    if (!this.#admission.serves || !phase.repeats || phase.onRequest) return side.role(role).call(step, inputs);
    const copy = this.#copies.get(role) ?? (await side.role(role).borrow());
    this.#copies.set(role, copy);
    return copy.instance.call(step, inputs);
  }

  /** Call it before the last verdict leaves. */
  keepGuest(): void {
    if (this.#guest?.publicKey) admitCard(this.#side, this.#guest.publicKey);
  }

  release(accepted: boolean): void {
    for (const [role, copy] of this.#copies) {
      if (accepted) this.#side.role(role).giveBack(copy);
      else copy.instance.stop();
    }
  }

  async #callForGuest(
    guest: { id: string; publicKey: Uint8Array | undefined },
    role: string,
    step: string,
    inputs: Uint8Array[],
  ): Promise<Outcome> {
    const copy = this.#copies.get(role) ?? (await this.#side.role(role).borrowFor(guest.id));
    this.#copies.set(role, copy);
    const offered = step === "trust" ? inputs[0] : undefined;
    if (offered && idOf(offered) !== guest.id) return CHANGED_KEY;
    guest.publicKey ??= offered;
    if (guest.publicKey && copy.label !== guest.id) {
      const pinned = copy.instance.call("trust", [guest.publicKey]);
      if (!pinned.accepted) return pinned;
      copy.label = guest.id;
    }
    return offered ? NOTHING : copy.instance.call(step, inputs);
  }
}
