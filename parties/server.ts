// Lets one side play with many clients at once, within bounds on their number and on the bytes that they send ahead.
import { describePlatform } from "#platform";
import { refuseArgument } from "../common/errors.js";
import * as opt from "../common/options.js";
import { readCount } from "../common/setting.js";
import { INPUT_OPTIONS, type InputOptions } from "../schemes/shared/local-inputs.js";
import type { PlayResult } from "./play/result.js";
import { settingsOf, SIDE_OPTIONS, type SideOptions } from "./play/side-options.js";
import { isServing } from "./play/survey.js";
import type { Side } from "./state/side.js";
import type { Connection } from "./wire/channel.js";
import { Peer, withPeer } from "./wire/peer.js";
import { Slots } from "./wire/slots.js";

const DEFAULT_MAX_PENDING = 128;
export const readMaxPending = (given: number | string = DEFAULT_MAX_PENDING): number =>
  readCount("maxPending", given, 1, 1024);

/** All clients of a server together may have sent this much that no step has read yet. */
const SERVER_UNREAD_BYTES = 64 * 1024 * 1024;

const SERVER_OPTIONS = {
  ...SIDE_OPTIONS,
  /** At most this many runs are open, by default 128. A further client replaces a stalled one, or is refused as BUSY. */
  maxPending: opt.unchecked<number | string>(),
};

export type ServerOptions = opt.OptionsOf<typeof SERVER_OPTIONS>;

export interface PlayServer {
  /** Counts this server's open runs. */
  readonly pending: number;
  /** Settles once the revocation list is prepared for look-ups. A run that comes earlier waits for that. */
  readonly ready: Promise<void>;
  /** Plays one client's run, and closes its connection. A failure concerns that client alone. */
  accept(connection: Connection, inputs?: InputOptions): Promise<PlayResult>;
}

/** Begins one client's run, which calls `takeSlot` once the hellos fit. It throws at once if the run cannot begin. */
type BeginRun = (peer: Peer, options: SideOptions, takeSlot: () => Promise<void>) => Promise<PlayResult>;

export function startServer(
  side: Side,
  options: ServerOptions,
  workers: number | undefined,
  begin: BeginRun,
): PlayServer {
  opt.check(SERVER_OPTIONS, options);
  if (!side.roles.every(isServing)) refuseArgument("Only an issuer, a verifier or a reader can serve many clients.");
  const { inputs: ownInputs } = settingsOf(side, options, true);
  const slots = new Slots(readMaxPending(options.maxPending));
  const allowance = { leftBytes: SERVER_UNREAD_BYTES };
  let pending = 0;
  const accept: PlayServer["accept"] = async (connection, inputs = {}) => {
    const peer = new Peer(connection, options, allowance);
    peer.cancelOn(options.signal);
    return withPeer(peer, async () => {
      opt.check(INPUT_OPTIONS, inputs);
      const given = Object.fromEntries(Object.entries(inputs).filter(([, value]) => value !== undefined));
      const playing = begin(peer, { ...options, ...given }, () => slots.take(peer));
      slots.enter(peer);
      pending++;
      return playing.finally(() => {
        slots.leave(peer);
        pending--;
      });
    });
  };

  side.pool.width = workers ?? describePlatform().cores ?? 1;
  side.lists.buildIndexes();
  const bases = side.roles.flatMap((role) => side.baseOf(role, ownInputs) ?? []);
  const preparing = bases.map((base) => side.screening.prepare(base, side.pool.source.onProgress));
  const ready = Promise.all(preparing).then(() => undefined);
  ready.catch(() => undefined); // each run that needs it reports that
  return {
    accept,
    ready,
    get pending() {
      return pending;
    },
  };
}
