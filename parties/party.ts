// The library's face of `play`: a party, its runs, and its operator's jobs.
import { describePlatform } from "#platform";
import { AttestlabError, refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { readCount } from "../common/setting.js";
import { KEY_OPTIONS } from "../schemes/catalog/settings.js";
import { INPUT_OPTIONS, type InputOptions } from "../schemes/shared/local-inputs.js";
import { readPcrValues, resettableWarning } from "../schemes/shared/tpm2/pcrs.js";
import type { StepProgress } from "../wasm/bindings/core.js";
import { isJudge, warningFor } from "../wasm/bindings/binding.js";
import { chooseBuild } from "../wasm/bindings/loader.js";
import { identify, type Names } from "./identity.js";
import type { AttestationRecord, PartyKey, RevocationList } from "./operator/documents.js";
import * as operator from "./operator/keys.js";
import { remove, type Removable, type Removed } from "./operator/removal.js";
import * as revocations from "./operator/revocations.js";
import type { PlayResult } from "./play/result.js";
import { SideRun } from "./play/session.js";
import { checkBasename, checkLoneTpm, settingsOf, SIDE_OPTIONS, type SideOptions } from "./play/side-options.js";
import { isServing } from "./play/survey.js";
import { TaskQueue } from "../common/queue.js";
import { BOOT_STATE_OPTIONS } from "./state/boot-state.js";
import { MEMBERS } from "./state/issuer-lists.js";
import type { StateStore } from "./state/memory.js";
import { migrate } from "./state/migration.js";
import { readOwner, Side } from "./state/side.js";
import type { Connection } from "./wire/channel.js";
import { Peer } from "./wire/peer.js";
import { Slots } from "./wire/slots.js";

const DEFAULT_MAX_PENDING = 128;
export const readMaxPending = (given: number | string = DEFAULT_MAX_PENDING): number =>
  readCount("maxPending", given, 1, 1024);

/** All clients of a server together may have sent this much that no step has read yet. */
const SERVER_UNREAD_BYTES = 64 * 1024 * 1024;

const PARTY_OPTIONS = {
  ...KEY_OPTIONS,
  ...BOOT_STATE_OPTIONS,
  /** The party plays these roles, given as a list or with commas. A state that is not new supplies them. */
  as: opt.unchecked<Names>(),
  /** Without a store, the party remembers only for as long as it is open. The party closes the store. */
  state: opt.unchecked<StateStore>(),
  /** False picks the scalar build. */
  simd: opt.flag,
  /** This callback is told of a weak choice. The default is `console.warn`. */
  onWarning: opt.callback<(message: string) => void>(),
  /** This callback is called during a long step, such as a search for primes. */
  onStepProgress: opt.callback<StepProgress>(),
  /** At most this many workers take the steps. By default a server has one for each core, and any other party none. */
  workers: opt.unchecked<number>(),
  /** Cancels the making of its keys. Only a party with workers can stop in the middle of a step. */
  signal: opt.signal,
};

const SERVER_OPTIONS = {
  ...SIDE_OPTIONS,
  /** At most this many runs are open, by default 128. A further client replaces a stalled one, or is refused as BUSY. */
  maxPending: opt.unchecked<number | string>(),
};

export type PartyOptions = opt.OptionsOf<typeof PARTY_OPTIONS>;
export type { SideOptions };
export type ServerOptions = opt.OptionsOf<typeof SERVER_OPTIONS>;

export interface PlayServer {
  /** Counts the runs that are open. */
  readonly pending: number;
  /** Settles once the revocation list is prepared for look-ups. A run that comes earlier waits for that. */
  readonly ready: Promise<void>;
  /** Plays one client's run, and closes its connection. A failure concerns that client alone. */
  accept(connection: Connection, inputs?: InputOptions): Promise<PlayResult>;
}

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

function runOf(side: Side, peer: Peer, options: SideOptions, takeSlot?: () => Promise<void>): SideRun {
  checkBasename(side, options);
  checkLoneTpm(side, options);
  return new SideRun(side, peer, { ...settingsOf(side, options, takeSlot !== undefined), takeSlot });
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
  const { state, signal, onWarning = console.warn } = options;
  const workers = readCount("workers", options.workers ?? 0, 0, 1024);
  if (state !== undefined && typeof state?.read !== "function") {
    refuseArgument('state must be a store, such as openStateFile of "attestlab/play" gives.');
  }
  const entries = (await state?.read()) ?? new Map<string, Uint8Array>();
  const owner = state && readOwner(entries, state.name);
  const { target, roles } = identify(name, options, owner && { owner, storeName: state.name });
  const { scheme, choice } = target;
  const weakness = scheme.binding.warning(choice) ?? scheme.strength(choice)?.warning ?? undefined;
  const warning = warningFor(scheme.binding, choice, !owner && !roles.every(isJudge), weakness);
  if (warning) onWarning(warning);
  const ofRegisters = options.expectedPcrs && resettableWarning(readPcrValues(options.expectedPcrs));
  if (ofRegisters) onWarning(ofRegisters);
  const source = { target, build: chooseBuild(options.simd), onProgress: options.onStepProgress };
  return Side.open({
    source,
    roles,
    entries,
    store: state,
    workers,
    signal,
    migrate,
    ...opt.pick(BOOT_STATE_OPTIONS, options),
  });
}

/** A party plays some roles of one target, and holds their keys and lists. */
export class Party {
  readonly #opened: Side;
  readonly #runs = new Map<Peer, Promise<unknown>>();
  readonly #serverWorkers: number | undefined;
  readonly #jobs = new TaskQueue();
  #isPlayingAlone = false;
  #closing: Promise<void> | undefined;

  private constructor(side: Side, serverWorkers: number | undefined) {
    this.#opened = side;
    this.#serverWorkers = serverWorkers;
  }

  /** Makes its keys, unless its state has them. With such a state the target may be undefined. */
  static async open(target: string | undefined, options: PartyOptions): Promise<Party> {
    return closingOnFailure(options, async () => {
      opt.check(PARTY_OPTIONS, options);
      return new Party(await openSide(target, options), options.workers);
    });
  }

  /** Gives the target's full name, such as `scheme/set+option`. */
  get target(): string {
    return this.#opened.target.name;
  }

  get roles(): string[] {
    return [...this.#opened.roles];
  }

  /** Gives the SHA3-256 of the issuer's or the card's public key, which the party made or pinned. */
  get keyId(): string | null {
    return this.#opened.keyId;
  }

  /** Names the phases that a platform has been through for good, such as its join. */
  get completed(): string[] {
    return [...this.#opened.memory.group("done")];
  }

  /** @internal Counts the keys that a reader or a built-in issuer has admitted. An issuer with roots and any other party give undefined. */
  get admitted(): number | undefined {
    const { bootState, cardJudge, cards, keyId, lists, roles, target } = this.#opened;
    if (bootState.gate) return undefined;
    if (cardJudge !== undefined) return cards.admitted.size + Number(keyId !== null);
    return roles.includes("issuer") && target.scheme.operator ? (lists.list(MEMBERS)?.size ?? 0) : undefined;
  }

  /** @internal Tells whether a run with these options would have a quote in place of a signature. */
  quotes({ pcrs }: SideOptions): boolean {
    return this.#side.bootState.quoteFor(pcrs) !== undefined;
  }

  /** Plays one run, and closes the connection. A rejection is a result, and a broken run an error. */
  async play(connection: Connection, options: SideOptions = {}): Promise<PlayResult> {
    const peer = new Peer(connection, options ?? {});
    return withPeer(peer, async () => {
      opt.check(SIDE_OPTIONS, options);
      if (this.#runs.size > 0) throw new AttestlabError("OUT_OF_ORDER", "The party is in another run.");
      const session = runOf(this.#side, peer, options);
      this.#isPlayingAlone = true;
      return this.#run(peer, session).finally(() => (this.#isPlayingAlone = false));
    });
  }

  /** @internal Throws what every run with these options would throw, without a connection. */
  check(options: SideOptions = {}): void {
    opt.check(SIDE_OPTIONS, options);
    const side = this.#side;
    checkBasename(side, options);
    if (settingsOf(side, options, false).phases?.[0] !== side.target.phases[0]?.name) side.requireIssuerKey();
  }

  /** Lets an issuer, a verifier or a reader play with many clients at once. `phases` are those that it allows. */
  server(options: ServerOptions = {}): PlayServer {
    opt.check(SERVER_OPTIONS, options);
    if (!this.roles.every(isServing)) {
      refuseArgument("Only an issuer, a verifier or a reader can serve many clients.");
    }
    const side = this.#side;
    const { inputs: ownInputs } = settingsOf(side, options, true);
    const slots = new Slots(readMaxPending(options.maxPending));
    const allowance = { leftBytes: SERVER_UNREAD_BYTES };
    const runs = this.#runs;
    options.signal?.addEventListener("abort", () => runs.forEach((_, peer) => peer.cancel()), { once: true });
    const accept: PlayServer["accept"] = async (connection, inputs = {}) => {
      const peer = new Peer(connection, { timeout: options.timeout }, allowance);
      if (options.signal?.aborted) peer.cancel();
      return withPeer(peer, async () => {
        opt.check(INPUT_OPTIONS, inputs);
        if (this.#isPlayingAlone) throw new AttestlabError("BUSY", "The party is in another run. Try again later.");
        const given = Object.fromEntries(Object.entries(inputs).filter(([, value]) => value !== undefined));
        const session = runOf(this.#side, peer, { ...options, ...given }, () => slots.take(peer));
        slots.enter(peer);
        return this.#run(peer, session).finally(() => slots.leave(peer));
      });
    };

    side.pool.width = this.#serverWorkers ?? describePlatform().cores ?? 1;
    side.lists.buildIndexes();
    const bases = side.roles.flatMap((role) => side.baseOf(role, ownInputs) ?? []);
    const preparing = bases.map((base) => side.screening.prepare(base, side.pool.source.onProgress));
    const ready = Promise.all(preparing).then(() => undefined);
    ready.catch(() => undefined); // each run that needs it reports that
    return {
      accept,
      ready,
      get pending() {
        return runs.size;
      },
    };
  }

  /** Gives the key that others `trust` or `admit`: an issuer's or a card's public key, or a TPM's endorsement key. */
  exportKey(): PartyKey {
    return operator.exportKey(this.#side);
  }

  /** Pins an issuer's or a card's public key. Any other is refused from then on. */
  async trust(key: PartyKey): Promise<operator.KeyTaken> {
    return this.#inTurn((side) => operator.trust(side, key));
  }

  /** Lets a TPM join this issuer, or a card identify itself to this reader. */
  async admit(key: PartyKey): Promise<operator.KeyTaken> {
    return (await this.admitAll([key]))[0] as operator.KeyTaken;
  }

  /** Admits many keys, with one write of the state. */
  async admitAll(keys: Iterable<PartyKey>): Promise<operator.KeyTaken[]> {
    const all = [...keys];
    return this.#inTurn((side) => operator.admit(side, all));
  }

  async members(): Promise<operator.Member[]> {
    return this.#inTurn(operator.members);
  }

  /** Tells whether one platform made both attestations. The outcome is a rejection unless both verify. */
  async link(first: AttestationRecord, second: AttestationRecord): Promise<operator.Linked> {
    return operator.link(this.#side, first, second);
  }

  /** Gives out a platform's secret, as one that was broken open would: a list that revokes it. */
  async leak(): Promise<RevocationList> {
    return revocations.leak(this.#side);
  }

  /** Adds a leak, or another party's list, to this issuer's or verifier's. Runs that start later refuse them. */
  async revoke(list: RevocationList): Promise<revocations.Revoked> {
    return this.#inTurn((side) => revocations.revoke(side, list));
  }

  /** Has this issuer revoke whoever made an attestation, with no leaked key. Only a scheme with orders can. */
  async revokeSigner(attestation: AttestationRecord): Promise<revocations.Revoked> {
    return this.#inTurn((side) => revocations.revokeSigner(side, attestation));
  }

  revocationList(): RevocationList {
    return revocations.revocationList(this.#side);
  }

  /**
   * Takes back pinned keys, admitted keys and revocations: all that are named, or none. Removing a pin that a
   * credential or a revocation list depends on discards those too, and needs `force`.
   */
  async remove(items: Removable | readonly Removable[], options: { force?: boolean } = {}): Promise<Removed> {
    opt.check({ force: opt.flag }, options);
    if (this.#isPlayingAlone) throw new AttestlabError("OUT_OF_ORDER", "The party is in a run.");
    return this.#inTurn((side) => remove(side, [items].flat(), options.force === true));
  }

  /** Cancels its runs, wipes its roles and closes its state. A second call does nothing more. */
  close(): Promise<void> {
    for (const peer of this.#runs.keys()) peer.cancel();
    const side = this.#opened;
    // Stopping the pool first ends the steps that the runs are waiting for.
    return (this.#closing ??= Promise.allSettled([side.pool.stop(), this.#jobs.idle, ...this.#runs.values()]).then(() =>
      side.close(),
    ));
  }

  get #side(): Side {
    if (this.#closing) throw new AttestlabError("DESTROYED", "The party is closed.");
    return this.#opened;
  }

  /** A job reads the lists and changes them later, so no other may come between. */
  #inTurn<T>(job: (side: Side) => Promise<T>): Promise<T> {
    const side = this.#side;
    return this.#jobs.add(() => job(side));
  }

  async #run(peer: Peer, session: SideRun): Promise<PlayResult> {
    const playing = session.play();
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
    opt.check({ ...PARTY_OPTIONS, ...SIDE_OPTIONS, over: opt.unchecked() }, options);
    return new Peer(options.over, options);
  });
  return withPeer(peer, async () => {
    const side = await closingOnFailure(options, () => openSide(target, options));
    try {
      return await runOf(side, peer, options).play();
    } finally {
      await side.close();
    }
  });
}
