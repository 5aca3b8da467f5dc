// Two sides of `play` in this process, and a wire to put between processes.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { MessageChannel } from "node:worker_threads";
import { openStateFile, Party } from "attestlab/play";
import { expect, onTestFinished, vi } from "vitest";
import { KeptRole } from "../../dist/parties/state/kept-role.js";
import { FIXTURE_PRIMES } from "../../dist/schemes/rsa-daa/fixture.js";
import { LONG } from "./builds.ts";
import { startCli } from "./child.ts";

/** No test may fail because the machine is busy. */
export const PATIENT = { timeout: 170 };

export const ACCEPTED = [{ accepted: true }, { accepted: true }];
export const refusedAs = (failedCheck) => [0, 1].map(() => ({ accepted: false, rejection: { failedCheck } }));
export const mismatch = (words) => [0, 1].map(() => ({ code: "MISMATCH", message: expect.stringContaining(words) }));

export const SERVING = ["issuer", "verifier", "reader"];

export async function openParty(target, as, path?, options = {}) {
  const state = path === undefined ? undefined : await openStateFile(path);
  const party = await Party.open(target, { as, state, onWarning() {}, ...options });
  onTestFinished(() => party.close());
  return party;
}

/** But for the long tests, an RSA issuer made in this process is slipped known primes, to spare it the search. */
export function spareThePrimeSearch() {
  if (LONG) return;
  const { call } = KeptRole.prototype;
  vi.spyOn(KeptRole.prototype, "call").mockImplementation(async function (step, inputs) {
    if (step !== "generateKey" || inputs.length !== 1) return call.call(this, step, inputs);
    const short = await call.call(this, step, [...inputs, FIXTURE_PRIMES[2048]]);
    return short.accepted ? short : call.call(this, step, [...inputs, FIXTURE_PRIMES[3072]]);
  });
}

export const settled = (promise) => promise.catch((error) => error);

/** Each side is a party or a server. Gives both results, with an error in place of one that threw. */
export function meet(first, second, options = {}, secondOptions = options) {
  const { port1, port2 } = new MessageChannel();
  const begin = (side, port, own) => (side.accept ? side.accept(port) : side.play(port, { ...PATIENT, ...own }));
  return Promise.all([begin(first, port1, options), begin(second, port2, secondOptions)].map(settled));
}

/** Numbers from 0 up to 1, by a linear congruential generator. */
export function seededRandom(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export async function listenOnLoopback(onSocket) {
  const sockets = [];
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
    sockets.push(socket.on("error", () => {}));
    onSocket(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

export const dial = (port) => connect({ host: "127.0.0.1", port, allowHalfOpen: true, noDelay: true });

/** Holds bytes back so that frames run together, and lets them go in pieces that end anywhere. */
async function chop(from, to, random, heard) {
  const nextTurn = () => new Promise((resolve) => setTimeout(resolve, 0));
  try {
    for await (const joined of from.iterator({ destroyOnReturn: false })) {
      heard.push(joined);
      for (let at = 0; at < joined.length;) {
        const length = 1 + Math.floor(random() * (random() < 0.4 ? 6 : 2 * joined.length));
        to.write(joined.subarray(at, (at += length)));
        await nextTurn();
      }
    }
  } catch {
    // A reset ends it as well.
  }
  to.end();
}

/** A relay in front of `port`. `heard` gathers the bytes in each direction. */
export async function choppingRelay(port, seed) {
  const random = seededRandom(seed);
  const heard = { fromClient: [], fromServer: [] };
  const relayPort = await listenOnLoopback((client) => {
    const server = dial(port).on("error", () => {});
    chop(client, server, random, heard.fromClient);
    chop(server, client, random, heard.fromServer);
  });
  return { port: relayPort, heard };
}

export const PREAMBLE = Buffer.from("attestlab\x02");

/** The framing, written again from its description in the manual. */
export function frame(type, body, length?) {
  const bytes = Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body));
  const header = Buffer.alloc(5, type);
  header.writeUInt32BE(length ?? bytes.length, 1);
  return Buffer.concat([header, bytes]);
}

/** A hello as the manual describes it. */
export const helloOf = (target, roles, changes = {}) => ({
  ...{ target, rounds: null, roles, runs: [], follows: [], nonce: null, key: null },
  ...changes,
});

/** A store in memory. `entries` is what a restart would find. */
export function storeOver(entries = new Map(), more = {}) {
  const write = (changed) => changed.forEach((bytes, name) => entries.set(name, bytes));
  return { name: "memory", locked: true, entries, read: () => new Map(entries), write, close() {}, ...more };
}

/** An issuer, a verifier that trusts it, and a platform that has joined. */
export async function joinedParties(target, options = {}) {
  const [issuer, platform, verifier] = await Promise.all(
    ["issuer", "tpm,host", "verifier"].map((as) => openParty(target, as, undefined, options[as])),
  );
  await verifier.trust(issuer.exportKey());
  expect(await meet(issuer, platform)).toMatchObject(ACCEPTED);
  return { issuer, platform, verifier };
}

export function readFrames(pieces) {
  const bytes = Buffer.concat(pieces);
  if (!bytes.subarray(0, PREAMBLE.length).equals(PREAMBLE)) throw new Error("There is no preamble.");
  const frames = [];
  for (let at = PREAMBLE.length; at < bytes.length;) {
    const type = bytes[at];
    const body = bytes.subarray(at + 5, (at += 5 + bytes.readUInt32BE(at + 1)));
    const [from, to, name] = body.toString("latin1").split("\0", 3);
    const size = body.length - `${from} ${to} ${name} `.length;
    if (type === 6) continue; // progress comes only when the machine is slow
    frames.push(type === 2 ? { type, from, to, name, size } : { type, ...JSON.parse(body) });
  }
  return frames;
}

/** The command, listening on a free port. It is killed when the test ends. */
export async function startListening(args, options?) {
  const started = startCli(["play", ...args, "--listen", "0", "--timeout", "170"], options);
  onTestFinished(() => void started.child.kill("SIGKILL"));
  const line = await started.prints("stderr", /Listening on \S+(?= )/);
  return { ...started, port: Number(line.split(":").at(-1)) };
}

/** Gives the roles of an attestation scheme's platform. */
export const platformOf = ({ roles }) => roles.filter((role) => !SERVING.includes(role)).join();
