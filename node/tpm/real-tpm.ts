// attestlab/real-tpm. It needs Node, so the main entry does not import it.
import { onAbort } from "../../common/abort.js";
import { viewBytes, viewBytesOrText, type Bytes, type BytesOrText } from "../../common/bytes.js";
import { AttestlabError, refuseArgument, refuseValue } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import { readKind, type EndorsementKeyKind } from "../../schemes/shared/tpm2/endorsement.js";
import type { Pcrs } from "../../schemes/shared/tpm2/pcrs.js";
import type { RealTpmRole } from "../../schemes/shared/tpm2/roles.js";
import { viewReceived, type Accepted, type Outcome, type Received } from "../../wasm/bindings/outcome.js";
import { standInPlayers, type Player, type StandIn } from "../../workers/player.js";
import { parseTpmAddress } from "./address.js";
import { TpmConnection } from "./connection.js";
import { openLink, socketLink, type TpmLink } from "./link.js";
import { RealTpmPlayer } from "./player.js";
import { identify, readPcrValues, readPublic } from "./reading.js";
import { Swtpm } from "./swtpm.js";

export type { RealTpmRole, StandIn };

const DEFAULT_PATIENCE_MS = 15_000;
const MOST_PASSWORD_BYTES = 64;

const REAL_TPM_OPTIONS = {
  /** The TPM may take this long over one command. The default is 15 s. */
  patienceMs: opt.above0(2 ** 31 - 1),
  /** Cancels the opening. Give it to `run` or `bench` as well. */
  signal: opt.signal,
  /** The password of the key's hierarchy, in which "hex:" starts bytes. The default is ATTESTLAB_TPM_PASSWORD, or none. */
  password: opt.unchecked<BytesOrText>(),
  /** Joins with this kind of endorsement key. By default it is the one that the issuer names, or the first with a certificate. */
  endorsementKey: opt.unchecked<EndorsementKeyKind>(),
};

const ROLE_OPTIONS = {
  /** Each name gives another key. The default is none. */
  keyName: opt.text,
  /** What `publicKey` returned before. If the TPM now has another key, each step says so. */
  publicKey: opt.unchecked<Bytes>(),
};

export type RealTpmOptions = opt.OptionsOf<typeof REAL_TPM_OPTIONS>;
export type RealTpmRoleOptions = opt.OptionsOf<typeof ROLE_OPTIONS>;

/** `run`, `bench`, `play` and `Party` take it as `standIn`. */
export interface RealTpm extends StandIn {
  /** Gives the typed role, with a key to keep. */
  typedRole(target: string, options?: RealTpmRoleOptions): RealTpmRole;
  /** Gives the registers' present values, in hex. */
  readPcrs(pcrs: Pcrs): Promise<Record<number, string>>;
  /** Gives the public area of the key at a handle. */
  readPublic(handle: number): Promise<Uint8Array>;
  /** Flushes what is loaded, and removes a private swtpm. */
  close(): Promise<void>;
}

function readPassword(given: BytesOrText = process.env.ATTESTLAB_TPM_PASSWORD ?? ""): Uint8Array {
  const [, digits] = typeof given === "string" ? (/^hex:(?:0x)?(.*)$/s.exec(given) ?? []) : [];
  if (digits !== undefined && !/^([0-9a-f]{2})*$/i.test(digits))
    refuseArgument('After "hex:", a password must be in hex.');
  const plain = typeof given === "string" ? given.replace(/^str:/, "") : given;
  const bytes = digits === undefined ? viewBytesOrText(plain, "password").slice() : Buffer.from(digits, "hex");
  if (bytes.length > MOST_PASSWORD_BYTES) refuseArgument(`A TPM's password has at most ${MOST_PASSWORD_BYTES} bytes.`);
  return bytes;
}

function unlessCancelled<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => {
      reject(new AttestlabError("CANCELLED", "The tpm was cancelled.", { role: "tpm", cause: signal?.reason }));
    };
    if (signal?.aborted) cancel();
    void work.then(resolve, reject).finally(onAbort(signal, cancel));
  });
}

function typedRoleOf(player: Player): RealTpmRole {
  const step =
    (name: string) =>
    async (input?: Received): Promise<Outcome> =>
      (await player.call(name, input === undefined ? [] : [viewReceived(input)])).outcome;
  return {
    generateKey: step("generateKey") as () => Promise<Accepted>,
    publicKey: step("publicKey") as () => Promise<Accepted>,
    ...{ commit: step("commit"), hash: step("hash"), sign: step("sign") },
    ...{ quote: step("quote"), certify: step("certify"), endorse: step("endorse"), activate: step("activate") },
  };
}

function realTpmOn(
  connection: TpmConnection,
  own: Pick<RealTpm, "label" | "isTemporary" | "close">,
  endorsementKey: string | undefined,
): RealTpm {
  const tpm: RealTpm = {
    role: "tpm",
    ...own,
    playerFor({ scheme, choice }, kept) {
      const key = scheme.realTpmKey?.(choice);
      return key && new RealTpmPlayer(connection, key, kept, endorsementKey);
    },
    typedRole(target, options = {}) {
      opt.check(ROLE_OPTIONS, options);
      const publicKey = options.publicKey && viewBytes(options.publicKey, "publicKey").slice();
      const [player] = standInPlayers(tpm, [resolveTarget(target)], { keyName: options.keyName, publicKey });
      return typedRoleOf(player as Player);
    },
    readPcrs: (pcrs) => connection.inTurn(() => readPcrValues(connection, pcrs)),
    async readPublic(handle) {
      if (handle >>> 0 !== handle) refuseValue("handle", "a number such as 0x81000001", handle);
      return connection.inTurn(() => readPublic(connection, handle));
    },
  };
  return tpm;
}

/** `where` is "swtpm", which starts a private one, or the path of a socket or a device, or a TCTI of tpm2-tools. */
export async function openRealTpm(where: string, options: RealTpmOptions = {}): Promise<RealTpm> {
  opt.check(REAL_TPM_OPTIONS, options);
  const { patienceMs = DEFAULT_PATIENCE_MS, signal } = options;
  const endorsementKey = readKind(options.endorsementKey ?? "any");
  const [address, password] = [parseTpmAddress(where), readPassword(options.password)];

  let swtpm: Swtpm | undefined;
  let connection: TpmConnection | undefined;
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= Promise.resolve(connection?.close()).finally(() => swtpm?.stop()));
  try {
    const link: TpmLink = address.kind === "private" ? socketLink((swtpm = new Swtpm()).socket) : openLink(address);
    await swtpm?.waitUntilReady(patienceMs, signal);
    // A new swtpm has no password, whatever the environment says of another TPM.
    const opened = (connection = new TpmConnection(link, patienceMs, swtpm ? new Uint8Array() : password));
    const identity = await unlessCancelled(
      opened.inTurn(() => identify(opened)),
      signal,
    );
    const label = [swtpm ? `swtpm, as ${identity}` : identity, link.overhead].filter(Boolean).join(", ");
    return realTpmOn(opened, { label, isTemporary: swtpm !== undefined, close }, endorsementKey);
  } catch (error) {
    await close().catch(() => undefined); // the first failure names the cause
    throw error;
  }
}

/** Opens a TPM for `work`, and closes it however that ends. */
export async function withRealTpm<T>(
  where: string,
  work: (standIn: RealTpm) => Promise<T>,
  options: RealTpmOptions = {},
): Promise<T> {
  const tpm = await openRealTpm(where, options);
  let result: T;
  try {
    result = await work(tpm);
  } catch (error) {
    await tpm.close().catch(() => undefined); // the first failure names the cause
    throw error;
  }
  await tpm.close();
  return result;
}
