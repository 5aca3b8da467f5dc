// The roles that one party plays, with all that they remember from run to run.
import * as v from "valibot";
import { onAbort } from "../../common/abort.js";
import { joinBytes } from "../../common/bytes.js";
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import type { Target } from "../../schemes/catalog/targets.js";
import type { LocalInputs, Parcel } from "../../schemes/shared/definition.js";
import { localInputs } from "../../schemes/shared/local-inputs.js";
import { isJudge } from "../../wasm/bindings/binding.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import { playFlow, type Content, type FlowHandler } from "../play/side-flow.js";
import { isServing, surveyPhases, type PhaseSurvey, type Route } from "../play/survey.js";
import { Helpers } from "../pool/helpers.js";
import { Pool, type RoleSource } from "../pool/pool.js";
import { Screening, type Base } from "../pool/screening.js";
import { BootState, type BootStateOptions } from "./boot-state.js";
import { Cards } from "./cards.js";
import { IssuerLists } from "./issuer-lists.js";
import { KeptRole } from "./kept-role.js";
import { idOf, idOfParts, Memory, type Entries, type StateStore } from "./memory.js";
import { RevocationStore } from "./revocation-store.js";

/** This versions the entries' layout, whatever store holds them. */
const LAYOUT_VERSION = 2;

/** This entry holds the newest signed list that the operator has made or given. */
export const SIGNED_LIST = "signed-list";

export const NOTHING: Outcome = { accepted: true, name: "", bytes: new Uint8Array(), fields: [] };
export const CHANGED_KEY: Outcome = { accepted: false, failedCheck: "pinned-key" };

const ownerSchema = v.object({
  target: v.string(),
  rounds: v.nullable(v.number()),
  roles: v.array(v.string()),
  version: v.optional(v.picklist([1, LAYOUT_VERSION]), 1),
});

/** The owner entry says whose state it is. */
export type Owner = v.InferOutput<typeof ownerSchema>;

export function readOwner(entries: Entries, storeName: string): Owner | undefined {
  if (entries.size === 0) return undefined;
  try {
    return v.parse(ownerSchema, JSON.parse(new TextDecoder().decode(entries.get("owner"))));
  } catch (cause) {
    const reason = "it does not say whose state it is, or a newer attestlab wrote it";
    throw new AttestlabError("BAD_STATE", `Cannot use "${storeName}": ${reason}.`, { cause });
  }
}

export function roundsOf({ scheme, choice }: Target): number | null {
  return scheme.facts?.(choice).rounds ?? null;
}

const refuseWire = (): never => {
  throw new Error("there is no other side");
};

export interface Opening extends BootStateOptions {
  source: RoleSource;
  roles: string[];
  entries: Entries;
  store?: StateStore | undefined;
  workers?: number | undefined;
  signal?: AbortSignal | undefined;
  /** Brings entries of version 1 up to date. */
  migrate?: (side: Side, entries: Entries) => Promise<void>;
}

export class Side {
  readonly roles: readonly string[];
  readonly surveys: PhaseSurvey[];
  readonly memory: Memory;
  readonly pool: Pool;
  readonly helpers: Helpers;
  readonly lists: IssuerLists;
  readonly cards: Cards;
  readonly revocations: RevocationStore;
  readonly screening: Screening;
  readonly bootState: BootState;
  /** Others trust or admit the side by this key, if it has one. */
  ownKey: Content | undefined;
  /** Counts how often a pinned key was removed. */
  unpinnings = 0;
  readonly #kept: Map<string, KeptRole>;

  private constructor({ source, roles, entries, store, workers = 0, ...rest }: Opening, surveys: PhaseSurvey[]) {
    this.roles = roles;
    this.surveys = surveys;
    this.memory = new Memory(entries, store, !roles.every(isServing));
    this.pool = new Pool(source, workers);
    this.helpers = new Helpers(this.pool, this.memory);
    this.lists = new IssuerLists(this.memory);
    this.cards = new Cards(this.memory);
    this.revocations = new RevocationStore(this.memory);
    this.screening = new Screening(this.revocations, this.helpers);
    const { tpm } = (this.bootState = new BootState(source.target, roles, this.memory, rest));
    const keep = (role: string): KeptRole =>
      new KeptRole(this.pool, role, this.memory, role === "tpm" ? tpm : undefined);
    this.#kept = new Map(roles.map((role) => [role, keep(role)]));
  }

  /** Makes the keys that it lacks, which may take longer than a peer would wait. Only then does it write. */
  static async open(opening: Opening): Promise<Side> {
    const { source, roles, entries, store, signal } = opening;
    const side = new Side(opening, await surveyPhases(source.target));
    const stopWatching = onAbort(signal, () => void side.pool.stop());
    try {
      if (signal?.aborted) await side.pool.stop();
      const stored = readOwner(entries, store?.name ?? "");
      for (const kept of side.#kept.values()) await kept.start();
      if (stored?.version === 1) await opening.migrate?.(side, entries);
      if (stored?.version !== LAYOUT_VERSION) {
        const owner = { target: source.target.name, rounds: roundsOf(source.target), roles, ...stored };
        side.memory.set("owner", new TextEncoder().encode(JSON.stringify({ ...owner, version: LAYOUT_VERSION })));
      }
      await side.#makeKeys();
      if (!stored || side.bootState.hasChanged) await side.commit();
      return side;
    } catch (error) {
      await side.pool.stop();
      throw error;
    } finally {
      stopWatching();
    }
  }

  get target(): Target {
    return this.pool.source.target;
  }

  /** This names the issuer's or the card's public key, whether this side made it or pinned it. */
  get keyId(): string | null {
    const id = this.memory.get("public-key-id");
    return id ? new TextDecoder().decode(id) : null;
  }

  /** A side's judge is its verifier or its reader. */
  get judge(): string | undefined {
    return this.roles.find(isJudge);
  }

  /** Another side's public key comes to be pinned here by these routes. */
  get pinRoutes(): Route[] {
    const isPin = ({ from, to, step }: Route): boolean =>
      step === "trust" && this.roles.includes(to) && !this.roles.includes(from);
    return this.surveys[0]?.routes.filter(isPin) ?? [];
  }

  /** Gives the judge if it knows each prover by the prover's own key, as a reader knows a card. */
  get cardJudge(): string | undefined {
    return this.pinRoutes.find(({ from, to }) => isJudge(to) && !isServing(from))?.to;
  }

  /** A verifier gets the issuer's key from its operator, or from an issuer in a first phase that it asks for. */
  requireIssuerKey(): void {
    const needsOne = this.roles.every(isServing) && this.cardJudge === undefined && this.pinRoutes.length > 0;
    if (!needsOne || this.keyId !== null) return;
    throw new AttestlabError("OUT_OF_ORDER", `The ${this.judge} trusts no issuer's key yet. Give it one with "trust".`);
  }

  /** Gives undefined if the role's pseudonyms cannot be computed ahead, so that each must be searched for. */
  baseOf(role: string, { basename, quote }: LocalInputs): Base | undefined {
    const { listing, pseudonyms, quotePseudonyms } = this.target.scheme.operator ?? {};
    if (pseudonyms !== "equal" || !listing?.["leaked-key"]?.[role]) return undefined;
    if (role === "issuer") return { role, step: "pseudonyms", inputs: [] };
    return basename && { role, step: (quote && quotePseudonyms) ?? "pseudonyms", inputs: [basename] };
  }

  role(name: string): KeptRole {
    const kept = this.#kept.get(name);
    return kept ?? refuseArgument(`That is for the ${name}, and this party is the ${this.roles.join(", ")}.`);
  }

  /** A step of the first phase happens once. Given the same inputs again, it gives what it gave then. */
  async callOnce(role: string, step: string, inputs: Uint8Array[]): Promise<Outcome> {
    const entry = `once/${role}.${step}`;
    const digest = idOfParts(inputs);
    const earlier = this.memory.getContent(entry);
    if (earlier?.name.startsWith(digest)) {
      return { accepted: true, name: earlier.name.slice(digest.length), bytes: earlier.bytes, fields: [] };
    }
    if (step === "trust" && this.keyId !== null && idOf(joinBytes(...inputs)) !== this.keyId) return CHANGED_KEY;
    const outcome = await (step === "admit" ? this.#admitOwn(role, inputs) : this.role(role).call(step, inputs));
    if (!outcome.accepted) return outcome;
    await this.role(role).save();
    this.memory.setContent(entry, { name: digest + outcome.name, bytes: outcome.bytes });
    const publicKey = step === "trust" ? inputs[0] : outcome.name === "public-key" ? outcome.bytes : undefined;
    if (publicKey && !this.memory.get("public-key")) {
      this.memory.set("public-key", publicKey.slice());
      this.memory.set("public-key-id", new TextEncoder().encode(idOf(publicKey)));
    }
    return outcome;
  }

  /** A plug-in's issuer keeps its members in its own state. */
  async admitToPlugin(role: string, inputs: Uint8Array[]): Promise<Outcome> {
    const outcome = await this.role(role).call("admit", inputs);
    if (outcome.accepted) this.lists.noteAdmission();
    return outcome;
  }

  /** Runs a flow with no other side. A rejection is then the caller's misuse. */
  playAlone<Result>(
    flow: (actors: never, context: never) => Promise<Result>,
    call: Side["callOnce"],
    onHanded?: FlowHandler["onHanded"],
  ): Promise<Result> {
    const handler: FlowHandler = {
      async call(role, step, inputs) {
        const outcome = await call(role, step, inputs);
        if (outcome.accepted) return outcome;
        const reason = `The ${role} refused the step "${step}" by the check "${outcome.failedCheck}".`;
        throw new AttestlabError("BAD_STATE", reason, { role, step });
      },
      ...(onHanded && { onHanded }),
      send: refuseWire,
      receive: refuseWire,
      nextName: refuseWire,
    };
    const context = { ...localInputs({}), previous: undefined };
    const cast = { own: this.roles, other: [] };
    return playFlow(flow as () => Promise<Result>, context, { roles: this.target.scheme.roles, cast, handler });
  }

  async saveRoles(): Promise<void> {
    for (const kept of this.#kept.values()) await kept.save();
  }

  /** Settles once every step so far would survive a crash. */
  async commit(): Promise<void> {
    await this.saveRoles();
    await this.memory.flush();
  }

  /** Returns a function that puts the roles and their pins back to where they are now. */
  async checkpoint(): Promise<() => void> {
    await this.saveRoles();
    const ofRoles = (): [string, Uint8Array][] =>
      [...this.memory.entries].filter(([name]) => /^(role\/|once\/|public-key)/.test(name) || name === SIGNED_LIST);
    const before = new Map(ofRoles());
    return () => {
      for (const [name] of ofRoles()) if (!before.has(name)) this.memory.delete(name);
      for (const [name, bytes] of before) if (this.memory.get(name) !== bytes) this.memory.set(name, bytes);
      this.restart();
    };
  }

  /** Runs a job that takes steps on the roles. Unless it is accepted and stored, they go back to where they were. */
  async allOrNothing<T extends { accepted: boolean }>(job: () => Promise<T>): Promise<T> {
    const goBack = await this.checkpoint();
    let isStored = false;
    try {
      const result = await job();
      if (result.accepted) await this.commit();
      isStored = result.accepted;
      return result;
    } finally {
      if (!isStored) goBack();
    }
  }

  /** Every role goes back to what was last committed. */
  restart(): void {
    for (const kept of this.#kept.values()) kept.restart();
  }

  /** Call this when the pinned key has been removed. */
  forgetInstances(): void {
    for (const kept of this.#kept.values()) kept.reset();
    this.helpers.reset();
    this.screening.reset();
  }

  async close(): Promise<void> {
    await this.pool.stop();
    await this.memory.close();
  }

  /** An issuer admits the TPM that is on its own side. */
  async #admitOwn(role: string, inputs: Uint8Array[]): Promise<Outcome> {
    if (!this.target.scheme.operator) return this.admitToPlugin(role, inputs);
    const { outcome, writes } = await this.role(role).step("admit", inputs);
    this.lists.put(writes.filter(({ shape, record }) => !this.lists.find(shape, record)));
    return outcome;
  }

  async #makeKeys(): Promise<void> {
    const flow = this.target.phases[0]?.flow as (actors: never, context: never) => Promise<Parcel | void>;
    await this.playAlone(flow, this.callOnce.bind(this), ({ name, bytes }, step) => {
      if (step === "trust" || (step === "admit" && !this.ownKey)) this.ownKey = { name, bytes };
    });
  }
}
