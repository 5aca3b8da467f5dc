// Several platforms against one issuer and one verifier, each role in a worker that lives as long as the fleet.
import { toHex } from "../common/bytes.js";
import { entryOf } from "../common/collections.js";
import type { Target } from "../schemes/catalog/targets.js";
import type { Actor, Having, LocalInputs, Parcel, Phase } from "../schemes/shared/definition.js";
import { localInputs } from "../schemes/shared/local-inputs.js";
import { chooseBuild } from "../wasm/bindings/loader.js";
import type { Reply } from "../wasm/bindings/outcome.js";
import { programOf, setupOf } from "../workers/cast.js";
import { Conductor, type Played, type Rejection } from "../workers/conductor.js";
import type { Player } from "../workers/player.js";
import { WorkerPlayer } from "../workers/worker-player.js";
import { BASENAMES, type Action } from "./fleet-actions.js";

const SHARED_ROLES = ["issuer", "verifier"];
const PSEUDONYM_BYTES = 4;

/** A verifier links only under a basename. If no signature has one, it refuses them under this. */
const ANY_BASENAME = new TextEncoder().encode("any");

export interface Happening {
  action: Action;
  rejection: Pick<Rejection, "role" | "failedCheck"> | undefined;
  /** An accepted signature has a pseudonym, and these are its last bytes. */
  pseudonym?: string | undefined;
  linked?: boolean;
}

type ActionResult = Omit<Happening, "action">;
type Performed = Played & { inputs: LocalInputs };

export class Fleet {
  readonly history: Happening[] = [];
  readonly #target: Target;
  readonly #seed: string;
  readonly #workers = new Map<string, WorkerPlayer>();
  /** Each signature is kept under the number of its action. */
  readonly #signatures = new Map<number, Performed>();
  #issuerKey: Promise<Reply> | undefined;
  #lastVerified: Reply | undefined;
  #trusted: Uint8Array[] = [];

  constructor(target: Target, seed: string) {
    this.#target = target;
    this.#seed = seed;
  }

  async perform(action: Action): Promise<void> {
    this.history.push({ action, ...(await this.#resultOf(action)) });
  }

  stop(): void {
    for (const worker of this.#workers.values()) worker.stop();
  }

  async #resultOf(action: Action): Promise<ActionResult> {
    if (action.kind === "link") return this.#link(action.first, action.second);
    if (action.kind === "sign") return this.#sign(action.platform, BASENAMES[action.basename]);
    if (action.kind === "ban") return this.#ban(action.signature);
    const { phases } = this.#target;
    const firstRecurring = phases.findIndex(({ repeats }) => repeats);
    const wanted = action.kind === "join" ? phases.slice(0, firstRecurring) : [this.#revoking()];
    return { rejection: (await this.#play(action.platform, wanted)).rejection };
  }

  #revoking(): Phase {
    const { operator } = this.#target.scheme;
    async function flow(actors: { verifier: Actor<Record<string, unknown>> }): Promise<void> {
      const step = operator?.listing["leaked-key"]?.verifier ?? "";
      await actors.verifier[step]?.(...((await operator?.leak?.(actors as never)) ?? []));
    }
    return { name: "revoke", repeats: false, flow };
  }

  async #sign(platform: number, basename: string | null): Promise<ActionResult> {
    const recurring = this.#target.phases.filter(({ repeats }) => repeats);
    const played = await this.#play(platform, recurring, basename);
    this.#signatures.set(this.history.length, played);
    const outcome = played.rejection ? undefined : this.#lastVerified?.outcome;
    const bytes = outcome?.accepted ? outcome.bytes.slice(-PSEUDONYM_BYTES) : undefined;
    return { rejection: played.rejection, pseudonym: bytes && toHex(bytes) };
  }

  /** The issuer lists a signature, and the verifier takes the new list. */
  async #ban(number: number): Promise<ActionResult> {
    const signed = this.#signatures.get(number) as Performed;
    const { basename } = signed.inputs;
    const inputs = [...this.#attestationIn(signed), ...(basename ? [basename] : [])];
    const flow = async ({
      issuer,
      verifier,
    }: Having<{ issuer: "revokeSigner"; verifier: "takeList" }>): Promise<Parcel> =>
      verifier.takeList(await issuer.revokeSigner(...inputs));
    return { rejection: (await this.#play(0, [{ name: "ban", repeats: false, flow }])).rejection };
  }

  #attestationIn({ messages, inputs }: Performed): Uint8Array[] {
    const names = this.#target.scheme.operator?.attestation ?? [];
    const sent = names.map((name) => messages.findLast((message) => message.name === name)?.bytes ?? new Uint8Array());
    return [...sent, inputs.message];
  }

  /** A verifier with no lists is asked, so that a revoked signer stays linked. It takes the first basename that there is. */
  async #link(...numbers: number[]): Promise<ActionResult> {
    const signatures = numbers.flatMap((number) => this.#signatures.get(number) ?? []);
    const attestations = signatures.flatMap((signed) => this.#attestationIn(signed));
    const basename = signatures.find(({ inputs }) => inputs.basename)?.inputs.basename ?? ANY_BASENAME;
    const linker = this.#worker("verifier", `${this.#seed}, linking`);
    await linker.call("trust", this.#trusted);
    const { outcome } = await linker.call("link", [...attestations, basename]);
    if (outcome.accepted) return { rejection: undefined, linked: outcome.bytes[0] === 1 };
    return { rejection: { role: "verifier", failedCheck: outcome.failedCheck } };
  }

  async #play(platform: number, phases: Phase[], basename: string | null = null): Promise<Performed> {
    const inputs = localInputs({ message: `message ${this.history.length + 1}`, basename });
    const players = Object.fromEntries(this.#target.scheme.roles.map((role) => [role, this.#player(platform, role)]));
    return { ...(await new Conductor(players, inputs).play(phases)), inputs };
  }

  #worker(role: string, seed: string): WorkerPlayer {
    const start = (): WorkerPlayer =>
      new WorkerPlayer(programOf(this.#target, chooseBuild()), setupOf(this.#target, role, seed));
    return entryOf(this.#workers, `${role} ${seed}`, start);
  }

  #player(platform: number, role: string): Player {
    const worker = this.#worker(role, SHARED_ROLES.includes(role) ? this.#seed : `${this.#seed}, platform ${platform}`);
    return {
      call: async (step, inputs) => {
        // Every platform goes through the set-up, but the issuer makes its key only for the first.
        if (role === "issuer" && step === "generateKey") return (this.#issuerKey ??= worker.call(step, inputs));
        if (role === "verifier" && step === "trust") this.#trusted = inputs;
        const reply = await worker.call(step, inputs);
        if (role === "verifier" && step === "verify") this.#lastVerified = reply;
        return reply;
      },
    };
  }
}
