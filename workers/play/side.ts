// The roles that one party plays, with all that they remember from run to run.
import * as v from "valibot";
import type { Parcel } from "../../schemes/definition.js";
import { localInputs } from "../../schemes/local-inputs.js";
import type { Target } from "../../schemes/targets.js";
import { bigEndian32, joinBytes } from "../../wasm/bindings/bytes.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import type { Outcome } from "../../wasm/bindings/outcome.js";
import { KeptRole, type Venue } from "./kept-role.js";
import { idOf, Memory, type Entries, type StateStore } from "./memory.js";
import { playFlow, type Content, type Stage } from "./side-flow.js";
import { surveyPhases, type PhaseSurvey } from "./survey.js";

/** They hold nothing of one client in particular, so they can serve many. */
export const SERVING_ROLES = ["issuer", "verifier", "reader"];

const ownerSchema = v.object({ target: v.string(), rounds: v.nullable(v.number()), roles: v.array(v.string()) });

/** Whose state it is. */
export type Owner = v.InferOutput<typeof ownerSchema>;

export function readOwner(entries: Entries, storeName: string): Owner | undefined {
  if (entries.size === 0) return undefined;
  try {
    return v.parse(ownerSchema, JSON.parse(new TextDecoder().decode(entries.get("owner"))));
  } catch (cause) {
    throw new AttestlabError("BAD_STATE", `Cannot use "${storeName}": it does not say whose state it is.`, { cause });
  }
}

export function roundsOf({ scheme, choice }: Target): number | null {
  return scheme.facts?.(choice).rounds ?? null;
}

const refuseWire = (): never => {
  throw new Error("there is no other side");
};

export class Side {
  readonly venue: Venue;
  readonly roles: readonly string[];
  readonly memory: Memory;
  readonly surveys: PhaseSurvey[];
  /** The key by which others trust or admit it, if it has one. */
  introduction: Content | undefined;
  readonly #kept: Map<string, KeptRole>;

  private constructor(venue: Venue, roles: string[], memory: Memory, surveys: PhaseSurvey[]) {
    this.venue = venue;
    this.roles = roles;
    this.memory = memory;
    this.surveys = surveys;
    this.#kept = new Map(roles.map((role) => [role, new KeptRole(venue, role, memory)]));
  }

  /** Makes the keys that it lacks, which may take longer than a peer would wait. */
  static async open(venue: Venue, roles: string[], entries: Entries, store: StateStore | undefined): Promise<Side> {
    const holdsPassingSecrets = roles.some((role) => !SERVING_ROLES.includes(role));
    const memory = new Memory(entries, store, holdsPassingSecrets);
    const side = new Side(venue, roles, memory, await surveyPhases(venue.target));
    if (entries.size === 0) {
      const owner: Owner = { target: venue.target.name, rounds: roundsOf(venue.target), roles };
      memory.set("owner", new TextEncoder().encode(JSON.stringify(owner)));
    }
    for (const kept of side.#kept.values()) await kept.start();
    await side.#makeKeys();
    await side.commit();
    return side;
  }

  get target(): Target {
    return this.venue.target;
  }

  /** The issuer's or the card's, whether this side made it or pinned it. */
  get publicKey(): Uint8Array | undefined {
    return this.memory.get("public-key");
  }

  get keyId(): string | null {
    const id = this.memory.get("public-key-id");
    return id ? new TextDecoder().decode(id) : null;
  }

  role(name: string): KeptRole {
    const kept = this.#kept.get(name);
    if (kept) return kept;
    throw new AttestlabError(
      "BAD_ARGUMENT",
      `That is for the ${name}, and this party is the ${this.roles.join(", ")}.`,
    );
  }

  /** A step of the first phase happens once. Given the same inputs again, it gives what it gave then. */
  async callOnce(role: string, step: string, inputs: Uint8Array[]): Promise<Outcome> {
    const entry = `once/${role}.${step}`;
    const digest = idOf(joinBytes(...inputs.flatMap((input) => [bigEndian32(input.length), input])));
    const earlier = this.memory.getContent(entry);
    if (earlier?.name.startsWith(digest)) {
      return { accepted: true, name: earlier.name.slice(digest.length), bytes: earlier.bytes, fields: [] };
    }
    const outcome = await this.role(role).call(step, inputs);
    if (!outcome.accepted) return outcome;
    this.role(role).save();
    this.memory.setContent(entry, { name: digest + outcome.name, bytes: outcome.bytes });
    const publicKey = step === "trust" ? inputs[0] : outcome.name === "public-key" ? outcome.bytes : undefined;
    if (publicKey && !this.publicKey) {
      this.memory.set("public-key", publicKey.slice());
      this.memory.set("public-key-id", new TextEncoder().encode(idOf(publicKey)));
    }
    return outcome;
  }

  /** Runs a flow with no other side. A rejection is then the caller's misuse. */
  playAlone<Result>(
    flow: (actors: never, context: never) => Promise<Result>,
    call: Side["callOnce"],
    onHanded?: Stage["onHanded"],
  ): Promise<Result> {
    const stage: Stage = {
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
    return playFlow(flow as () => Promise<Result>, context, { roles: this.target.scheme.roles, cast, stage });
  }

  /** Settles once every step so far would survive a crash. */
  commit(): Promise<void> {
    for (const kept of this.#kept.values()) kept.save();
    return this.memory.flush();
  }

  /** Every role goes back to what was last committed. */
  restart(): void {
    for (const kept of this.#kept.values()) kept.restart();
  }

  async close(): Promise<void> {
    for (const kept of this.#kept.values()) kept.stop();
    await this.memory.close();
  }

  async #makeKeys(): Promise<void> {
    const flow = this.target.phases[0]?.flow as (actors: never, context: never) => Promise<Parcel | void>;
    await this.playAlone(flow, this.callOnce.bind(this), ({ name, bytes }, step) => {
      if (step === "trust" || (step === "admit" && !this.introduction)) this.introduction = { name, bytes };
    });
  }
}
