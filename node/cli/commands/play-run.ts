// What the `play` command does.
import { once } from "node:events";
import { AttestlabError, messageOf } from "../../../common/errors.js";
import { pickNames } from "../../../parties/identity.js";
import type { Party, SideOptions } from "../../../parties/party.js";
import type { PlayResult } from "../../../parties/play/result.js";
import { readMaxPending } from "../../../parties/server.js";
import type { BootStateOptions } from "../../../parties/state/boot-state.js";
import type { Connection } from "../../../parties/wire/channel.js";
import { DEFAULT_TIMEOUT_SECONDS } from "../../../parties/wire/peer.js";
import { MOST_IN_BACKLOG } from "../../../parties/wire/slots.js";
import { describeVerdict, playSheet } from "../../../report/tables/play.js";
import { resolveTarget } from "../../../schemes/catalog/targets.js";
import { isLoopback, LOOPBACK } from "../../sockets/addresses.js";
import { listen, withConnection, type Address, type Listener } from "../../sockets/connections.js";
import { openParty, type OpenParty } from "../open-party.js";
import { checkDocumentOutput, writeDocument } from "../party-files.js";
import type { PartyFlags } from "../party-flags.js";
import { playOptions, type PlayFlags } from "../shared-options.js";
import { printResult, type OutputFlags } from "../sheet-output.js";
import { EXIT, log, printable, printJson, tell, warn } from "../terminal.js";
import { bootStateOptions, withTpmFlag } from "../tpm-flags.js";

/** The listener also holds the clients in the backlog, and connections that are being opened or closed. */
const SPARE_CONNECTIONS = MOST_IN_BACKLOG + 256;

export interface SideFlags extends PartyFlags, PlayFlags, OutputFlags {
  listen?: number;
  connect?: Address;
  host?: string;
  websocket?: true;
  origin?: string[];
  serve?: true;
  maxPending?: string;
  admitAnyone?: true;
  phase?: string;
  timeout?: number;
  attestation?: string;
}

type Start = (connection: Connection) => Promise<PlayResult>;

function announce({ address, host }: Listener, { roles, target }: Party): void {
  if (!isLoopback(host)) warn("other machines can reach this port, and play encrypts nothing.");
  tell(`Listening on ${address} as the ${roles.join(" and ")} of ${target}.`);
}

/** Refuses all that can be refused before a key is made or a port is taken. */
function checkFlags(name: string, flags: SideFlags): SideOptions {
  if (flags.listen === undefined && flags.connect === undefined) throw new Error("Give --listen or --connect.");
  if (flags.maxPending !== undefined && !flags.serve) throw new Error("--max-pending goes with --serve.");
  if (flags.origin !== undefined && !flags.websocket) throw new Error("--origin goes with --websocket.");
  if (flags.serve && (flags.format ?? flags.out) !== undefined)
    throw new Error("--serve writes a log, and takes neither --format nor --out.");
  const target = resolveTarget(name);
  const { scheme } = target.scheme.binding;
  const known = target.phases.map((phase) => phase.name);
  const phases = flags.phase === undefined ? undefined : pickNames(flags.phase, known, "phase", scheme);
  if (flags.attestation !== undefined && !target.scheme.operator) {
    throw new Error(`${scheme} makes no attestation for --attestation to keep.`);
  }
  checkDocumentOutput(flags.attestation);
  const { message, basename } = playOptions(flags, [target]);
  return { phases, message, basename, timeout: flags.timeout, admitAnyone: flags.admitAnyone };
}

async function firstClient(listener: Listener, signal: AbortSignal, play: Start): Promise<PlayResult> {
  signal.throwIfAborted();
  return new Promise((settle, reject) => {
    signal.addEventListener("abort", () => reject(new AttestlabError("CANCELLED", "Listening was cancelled.")));
    const take = (connection: Connection): void => {
      listener.close();
      settle(play(connection));
    };
    listener.start(take).catch(reject);
  });
}

function warnOfAdmission(party: Party, admitAnyone: boolean): void {
  if (party.admitted === undefined) return;
  if (admitAnyone) warn("any client that offers a key is admitted.");
  else if (party.admitted === 0)
    warn('nobody is admitted, so every client is refused. See "admit" and --admit-anyone.');
}

/** An error may quote a client, whose words must not pass for a line of the log or for a verdict. */
const forLog = (message: string): string => printable(message).replace(/\s+/g, " ").replaceAll("Accepted", "accepted");

/** Prints a line for each run, until a signal stops the server. */
async function serveClients(
  { party, showing }: OpenParty,
  listener: Listener,
  flags: SideFlags,
  { signal, ...ofRuns }: SideOptions & { signal: AbortSignal },
): Promise<void> {
  const server = party.server({ ...ofRuns, maxPending: flags.maxPending });
  await showing("Preparing the revocation list", () => server.ready);
  const print = (client: string, json: object, text: string): void =>
    flags.json ? console.log(JSON.stringify({ client, ...json })) : log(`${client}  ${text}`);
  warnOfAdmission(party, flags.admitAnyone === true);
  await listener.start((connection, client) => {
    server.accept(connection).then(
      (result) => print(client, result, describeVerdict(result)),
      (error: unknown) => {
        const [code, message] = [error instanceof AttestlabError ? error.code : "FAILED", messageOf(error)];
        print(client, { accepted: false, error: { code, message } }, `${code}: ${forLog(message)}`);
      },
    );
  });
  if (signal.aborted) return;
  announce(listener, party);
  await once(signal, "abort");
}

async function report(playing: Promise<PlayResult>, flags: SideFlags): Promise<void> {
  const result = await playing.catch((error: unknown) => {
    // With --json, a broken run is data too.
    if (flags.json && error instanceof AttestlabError) {
      printJson({ accepted: false, error: { code: error.code, message: error.message } });
    }
    throw error;
  });
  process.exitCode = result.accepted ? EXIT.yes : EXIT.rejected;
  await printResult(flags, result, () => playSheet(result));
  if (flags.attestation === undefined) return;
  if (result.attestation) writeDocument(flags.attestation, result.attestation);
  else warn(`this side saw no accepted attestation, so "${printable(flags.attestation)}" was not written.`);
}

async function playSide(
  name: string,
  flags: SideFlags,
  options: SideOptions & { signal: AbortSignal },
  bootState: BootStateOptions,
): Promise<void> {
  const { signal } = options;
  const timeoutMs = 1000 * (flags.timeout ?? DEFAULT_TIMEOUT_SECONDS);
  const mostConnections = readMaxPending(flags.maxPending) + SPARE_CONNECTIONS;
  const origins = flags.websocket ? (flags.origin ?? []) : undefined;
  // The port comes first, so that a client can wait at it while the keys are made.
  const listener =
    flags.listen === undefined
      ? undefined
      : await listen({ host: flags.host || LOOPBACK, port: flags.listen, origins, mostConnections, timeoutMs });
  let opened: OpenParty | undefined;
  try {
    const { party, showing } = (opened = await openParty(name, flags, signal, bootState));
    party.check(options);
    if (flags.attestation !== undefined && party.quotes(options)) {
      throw new Error("--attestation keeps a signature, and not a quote. To link quotes, compare their pseudonyms.");
    }
    const play: Start = (connection) => showing("Checking the revocation list", () => party.play(connection, options));
    if (flags.connect) {
      await report(withConnection(flags.connect, { timeoutMs, signal }, play), flags);
    } else if (listener && flags.serve) {
      await serveClients(opened, listener, flags, options);
    } else if (listener) {
      announce(listener, party);
      await report(firstClient(listener, signal, play), flags);
    }
  } finally {
    listener?.close();
    await opened?.party.close();
  }
}

export async function playCommand(name: string, flags: SideFlags, signal: AbortSignal): Promise<void> {
  const options = checkFlags(name, flags);
  const { pcrs, ...kept } = await bootStateOptions(flags, signal);
  await withTpmFlag(flags, [resolveTarget(name)], signal, ({ standIn }) =>
    playSide(name, flags, { ...options, pcrs, signal }, { ...kept, standIn }),
  );
}
