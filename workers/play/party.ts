// The library's face of `play`: a party, its runs, and its operator's jobs.
import { localInputs, type InputOptions } from "../../schemes/local-inputs.js";
import type { GivenSettings } from "../../schemes/settings.js";
import type { StepProgress } from "../../wasm/bindings/core.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { countSetting } from "../../wasm/bindings/setting.js";
import { checkOptionNames } from "../../wasm/bindings/spelling.js";
import type { Connection } from "./channel.js";
import type { AttestationRecord, PartyKey, RevocationList } from "./documents.js";
import { identify, pickNames, type Names } from "./identity.js";
import type { StateStore } from "./memory.js";
import * as operator from "./operator.js";
import { checkTimeout, Peer, type PeerOptions } from "./peer.js";
import * as revocations from "./revocations.js";
import { Session, type PlayResult, type SessionSettings } from "./session.js";
import { readOwner, SERVING_ROLES, Side } from "./side.js";

export const DEFAULT_MAX_PENDING = 128;
export const MAX_PENDING = countSetting("maxPending", "how many runs may be open at once", 1, 1024);

/** What all clients of a server may have sent that no step has read yet. */
const SERVER_UNREAD_BYTES = 64 * 1024 * 1024;

export interface PartyOptions extends Pick<GivenSettings, "rounds" | "soundness"> {
  /** Its roles, as a list or with commas. A state that is not new supplies them. */
  as?: Names | undefined;
  /** Without one it remembers only for as long as it is open. The party closes it. */
  state?: StateStore | undefined;
  /** False picks the scalar build. */
  simd?: boolean | undefined;
  /** Told of a weak choice. The default is `console.warn`. */
  onWarning?: ((message: string) => void) | undefined;
  /** Called during a long step, such as a search for primes. */
  onStepProgress?: StepProgress | undefined;
}

export interface SideOptions extends InputOptions, PeerOptions {
  /** The default is every phase that the two sides can play, and have not been through for good. */
  phases?: Names | undefined;
  /** Whether a key that arrives in the run is admitted. By default only an issuer that plays one run does so. */
  admitAnyone?: boolean | undefined;
  /** Hears of each message that crosses the wire. */
  onMessage?: SessionSettings["onMessage"];
}

export interface ServerOptions extends SideOptions {
  /** More clients than this at once are refused as BUSY. The default is 128. */
  maxPending?: number | string | undefined;
}

export interface PlayServer {
  /** The runs that are open. */
  readonly pending: number;
  /** Plays one client's run, and closes its connection. A failure concerns that client alone. */
  accept(connection: Connection, inputs?: InputOptions): Promise<PlayResult>;
}

const PARTY_OPTIONS = ["as", "state", "rounds", "soundness", "simd", "onWarning", "onStepProgress"];
const SIDE_OPTIONS = ["phases", "message", "basename", "timeout", "signal", "admitAnyone", "onMessage"];

/** Tells the other side how it ended, whatever happens. */
async function withPeer(peer: Peer, work: () => Promise<PlayResult>): Promise<PlayResult> {
  try {
    return await work();
  } catch (error) {
    peer.close(error);
    throw error;
  } finally {
    peer.close();
  }
}

function settingsOf({ target, roles }: Side, options: SideOptions, serves: boolean): SessionSettings {
  const known = target.phases.map(({ name }) => name);
  return {
    serves,
    phases: options.phases === undefined ? null : pickNames(options.phases, known, "phase", target.name),
    inputs: localInputs(options),
    admitAnyone: (options.admitAnyone ?? (!serves && roles.includes("issuer"))) === true,
    onMessage: options.onMessage,
  };
}

/** The state is the party's to close, also if it never opens. */
async function closingOnFailure<T>(options: PartyOptions | undefined, open: () => T | Promise<T>): Promise<T> {
  try {
    return await open();
  } catch (error) {
    if (typeof options?.state?.close === "function") await options.state.close();
    throw error;
  }
}

async function openSide(name: string | undefined, options: PartyOptions): Promise<Side> {
  const { state, onWarning = console.warn } = options;
  if (state !== undefined && typeof state?.read !== "function") {
    throw new AttestlabError("BAD_ARGUMENT", 'state must be a store, such as openStateFile of "attestlab/play" gives.');
  }
  const entries = (await state?.read()) ?? new Map<string, Uint8Array>();
  const owner = state && readOwner(entries, state.name);
  const { target, roles } = identify(name, options, owner && { owner, storeName: state.name });
  const warning = target.scheme.binding.warning(target.choice) ?? target.scheme.strength(target.choice)?.warning;
  if (warning) onWarning(`${target.name}: ${warning}`);
  const venue = { target, build: chooseBuild(options.simd), onProgress: options.onStepProgress };
  return Side.open(venue, roles, entries, state);
}

/** Some roles of one target, with their keys and lists. Its steps run in the caller's thread. */
export class Party {
  readonly #opened: Side;
  readonly #runs = new Map<Peer, Promise<unknown>>();
  #isPlayingAlone = false;
  #closing: Promise<void> | undefined;

  private constructor(side: Side) {
    this.#opened = side;
  }

  /** Makes its keys, unless its state has them. With such a state the target may be undefined. */
  static async open(target: string | undefined, options: PartyOptions): Promise<Party> {
    return closingOnFailure(options, async () => {
      checkOptionNames(options, PARTY_OPTIONS);
      return new Party(await openSide(target, options));
    });
  }

  /** Its full name, such as `scheme/set+option`. */
  get target(): string {
    return this.#opened.target.name;
  }

  get roles(): string[] {
    return [...this.#opened.roles];
  }

  /** SHA3-256 of the issuer's or the card's public key, which it made or pinned. */
  get keyId(): string | null {
    return this.#opened.keyId;
  }

  /** The phases that a platform has been through for good, such as its join. */
  get completed(): string[] {
    return [...this.#opened.memory.group("done")];
  }

  /** Plays one run, and closes the connection. A rejection is a result, and a broken run an error. */
  async play(connection: Connection, options: SideOptions = {}): Promise<PlayResult> {
    checkOptionNames(options, SIDE_OPTIONS);
    const peer = new Peer(connection, options);
    return withPeer(peer, async () => {
      if (this.#runs.size > 0) throw new AttestlabError("OUT_OF_ORDER", "The party is in another run.");
      this.#isPlayingAlone = true;
      return this.#run(peer, settingsOf(this.#side, options, false)).finally(() => (this.#isPlayingAlone = false));
    });
  }

  /** For an issuer, a verifier or a reader: plays with many clients at once. `phases` are those that it allows. */
  server(options: ServerOptions = {}): PlayServer {
    checkOptionNames(options, [...SIDE_OPTIONS, "maxPending"]);
    checkTimeout(options);
    if (!this.roles.every((role) => SERVING_ROLES.includes(role))) {
      throw new AttestlabError("BAD_ARGUMENT", "Only an issuer, a verifier or a reader can serve many clients.");
    }
    const settings = settingsOf(this.#side, options, true);
    const most = MAX_PENDING.parse(options.maxPending ?? DEFAULT_MAX_PENDING);
    const allowance = { leftBytes: SERVER_UNREAD_BYTES };
    const runs = this.#runs;
    options.signal?.addEventListener("abort", () => runs.forEach((_, peer) => peer.cancel()), { once: true });
    const accept: PlayServer["accept"] = async (connection, inputs = {}) => {
      const peer = new Peer(connection, { timeout: options.timeout }, allowance);
      if (options.signal?.aborted) peer.cancel();
      return withPeer(peer, async () => {
        checkOptionNames(inputs, ["message", "basename"]);
        if (runs.size >= most || this.#isPlayingAlone) {
          throw new AttestlabError("BUSY", "The server has as many runs open as it takes. Try again later.");
        }
        return this.#run(peer, { ...settings, inputs: localInputs({ ...options, ...inputs }) });
      });
    };
    return {
      accept,
      get pending() {
        return runs.size;
      },
    };
  }

  /** The key that others `trust` or `admit`: an issuer's or a card's public key, or a TPM's endorsement key. */
  exportKey(): PartyKey {
    return operator.exportKey(this.#side);
  }

  /** Pins an issuer's or a card's public key. Any other is refused from then on. */
  async trust(key: PartyKey): Promise<operator.KeyTaken> {
    return operator.trust(this.#side, key);
  }

  /** Lets a TPM join this issuer, or a card identify itself to this reader. */
  async admit(key: PartyKey): Promise<operator.KeyTaken> {
    return (await this.admitAll([key]))[0] as operator.KeyTaken;
  }

  /** The same for many keys, with one write of the state. */
  async admitAll(keys: Iterable<PartyKey>): Promise<operator.KeyTaken[]> {
    return operator.admit(this.#side, [...keys]);
  }

  async members(): Promise<operator.Member[]> {
    return operator.members(this.#side);
  }

  /** Whether one platform made both. It is rejected unless both verify. */
  async link(first: AttestationRecord, second: AttestationRecord): Promise<operator.Linked> {
    return operator.link(this.#side, first, second);
  }

  /** Gives out a platform's secret, as one that was broken open would: a list that revokes it. */
  async leak(): Promise<RevocationList> {
    return revocations.leak(this.#side);
  }

  /** Adds a leak, or another party's list, to this issuer's or verifier's. Runs that start later refuse them. */
  async revoke(list: RevocationList): Promise<revocations.Revoked> {
    return revocations.revoke(this.#side, list);
  }

  /** In a scheme with orders: has this issuer revoke whoever made an attestation, with no leaked key. */
  async revokeSigner(attestation: AttestationRecord): Promise<revocations.Revoked> {
    return revocations.revokeSigner(this.#side, attestation);
  }

  revocationList(): RevocationList {
    return revocations.revocationList(this.#side);
  }

  /** Cancels its runs, wipes its roles and closes its state. A second call does nothing more. */
  close(): Promise<void> {
    for (const peer of this.#runs.keys()) peer.cancel();
    return (this.#closing ??= Promise.allSettled(this.#runs.values()).then(() => this.#opened.close()));
  }

  get #side(): Side {
    if (this.#closing) throw new AttestlabError("DESTROYED", "The party is closed.");
    return this.#opened;
  }

  async #run(peer: Peer, settings: SessionSettings): Promise<PlayResult> {
    const playing = new Session(this.#side, peer, settings).play();
    this.#runs.set(peer, playing);
    return playing.finally(() => this.#runs.delete(peer));
  }
}

export interface PlayOptions extends PartyOptions, SideOptions {
  as: Names;
  /** Leads to the other side. The run closes it. */
  over: Connection;
}

/** Plays one side of a target against another process, page or worker. */
export async function play(target: string, options: PlayOptions): Promise<PlayResult> {
  const peer = await closingOnFailure(options, () => {
    checkOptionNames(options, ["over", ...PARTY_OPTIONS, ...SIDE_OPTIONS]);
    return new Peer(options.over, options);
  });
  const ofParty = Object.fromEntries(Object.entries(options).filter(([name]) => PARTY_OPTIONS.includes(name)));
  return withPeer(peer, async () => {
    const side = await closingOnFailure(options, () => openSide(target, ofParty));
    try {
      return await new Session(side, peer, settingsOf(side, options, false)).play();
    } finally {
      await side.close();
    }
  });
}
