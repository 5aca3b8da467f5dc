// The library's face of `play`: a party, its runs, and its operator's jobs.
import { AttestlabError, refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { TaskQueue } from "../common/queue.js";
import type { Names } from "./identity.js";
import { closingOnFailure, openSide, PARTY_OPTIONS, type PartyOptions } from "./opening.js";
import type { AttestationRecord, PartyKey, RevocationList } from "./operator/documents.js";
import * as operator from "./operator/keys.js";
import { remove, type Removable, type Removed } from "./operator/removal.js";
import * as revocations from "./operator/revocations.js";
import type { PlayResult } from "./play/result.js";
import { SideRun } from "./play/session.js";
import { checkBasename, checkLoneTpm, settingsOf, SIDE_OPTIONS, type SideOptions } from "./play/side-options.js";
import { startServer, type PlayServer, type ServerOptions } from "./server.js";
import { MEMBERS } from "./state/issuer-lists.js";
import type { Side } from "./state/side.js";
import type { Connection } from "./wire/channel.js";
import { Peer, withPeer } from "./wire/peer.js";

export type { PartyOptions, PlayServer, ServerOptions, SideOptions };

function runOf(side: Side, peer: Peer, options: SideOptions, takeSlot?: () => Promise<void>): SideRun {
  checkBasename(side, options);
  checkLoneTpm(side, options);
  return new SideRun(side, peer, { ...settingsOf(side, options, takeSlot !== undefined), takeSlot });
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
      peer.cancelOn(options.signal);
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
    checkLoneTpm(side, options);
    if (settingsOf(side, options, false).phases?.[0] !== side.target.phases[0]?.name) side.requireIssuerKey();
  }

  /** Lets an issuer, a verifier or a reader play with many clients at once. `phases` are those that it allows. */
  server(options: ServerOptions = {}): PlayServer {
    return startServer(this.#side, options, this.#serverWorkers, (peer, own, takeSlot) => {
      if (this.#isPlayingAlone) throw new AttestlabError("BUSY", "The party is in another run. Try again later.");
      return this.#run(peer, runOf(this.#side, peer, own, takeSlot));
    });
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
    if (!(Symbol.iterator in Object(keys)))
      refuseArgument("admitAll takes a list of keys. For one key there is admit.");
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

  /** Has this issuer revoke whoever made an attestation, with no leaked key. That needs orders or a signed list. */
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
  const check = (): void => opt.check({ ...PARTY_OPTIONS, ...SIDE_OPTIONS, over: opt.unchecked() }, options);
  const peer = await closingOnFailure(options, () => {
    if (options?.over === undefined) check(); // a misspelt name says more than a missing connection
    return new Peer(options.over, options);
  });
  return withPeer(peer, async () => {
    await closingOnFailure(options, check);
    peer.cancelOn(options.signal);
    const side = await closingOnFailure(options, () => openSide(target, options));
    try {
      return await runOf(side, peer, options).play();
    } finally {
      await side.close();
    }
  });
}
