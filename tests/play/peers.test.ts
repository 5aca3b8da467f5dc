// A side against a peer that misbehaves, on sockets of this test's own.
import { getEventListeners, once } from "node:events";
import { PassThrough, Duplex } from "node:stream";
import { MessageChannel } from "node:worker_threads";
import { Party, play, run } from "attestlab";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { encodeFrame } from "../../dist/parties/wire/frames.js";
import { Inbox } from "../../dist/parties/wire/inbox.js";
import { caught } from "../support/play.ts";
import {
  dial,
  frame,
  helloOf,
  listenOnLoopback,
  meet,
  openParty,
  PATIENT,
  PREAMBLE,
  readFrames,
  settled,
} from "../support/sides.ts";

const TARGET = "schnorr/bn-p256";
const MIB = 1024 * 1024;

const HELLO = helloOf(TARGET, ["card"], { runs: [["keygen", "identify"]] });
const greeting = (changes = {}) => Buffer.concat([PREAMBLE, frame(1, { ...HELLO, ...changes })]);
const afterHello = (...frames) => Buffer.concat([greeting(), ...frames]);
const message = (names, length) => frame(2, Buffer.concat([Buffer.from(names), Buffer.alloc(length)]));

/** A reader on a socket. Each call of `visit` sends bytes, and gives how the reader's run ended. */
async function servingReader(options = {}) {
  const [reader, card] = [await openParty(TARGET, "reader"), await openParty(TARGET, "card")];
  await reader.trust(card.exportKey());
  const server = reader.server({ ...PATIENT, ...options });
  const arrivals = [];
  const port = await listenOnLoopback((socket) => arrivals.shift()({ ended: settled(server.accept(socket)) }));

  async function visit(bytes?) {
    const arrival = new Promise((resolve) => arrivals.push(resolve));
    const socket = dial(port).on("error", () => {});
    onTestFinished(() => void socket.destroy());
    if (bytes) socket.write(bytes);
    return { socket, ...(await arrival) };
  }
  const identify = async () => settled(card.play((await visit()).socket, PATIENT));
  return { server, visit, identify };
}

describe("a server names what is wrong, and goes on serving", () => {
  test.each([
    ["another protocol", Buffer.from("G"), "BAD_FRAME", "not attestlab's framing"],
    ["a newer framing", Buffer.from("attestlab\x03"), "MISMATCH", "version 3"],
    ["another target", greeting({ target: "stern/toy" }), "MISMATCH", "the other stern/toy"],
    ["other rounds", greeting({ rounds: 1 }), "MISMATCH", "in 1 rounds"],
    ["the same role", greeting({ roles: ["reader"] }), "MISMATCH", "Both sides play the reader"],
    ["a role of no scheme", greeting({ roles: ["forger"] }), "MISMATCH", "forger"],
    ["a run that proves nothing", greeting({ runs: [["keygen"]] }), "MISMATCH", 'end before "identify"'],
    ["an escape in a name", greeting({ target: "\x1b[2J" }), "BAD_FRAME", "malformed"],
    ["a hello that is no JSON", Buffer.concat([PREAMBLE, frame(1, Buffer.from("{"))]), "BAD_FRAME", "malformed"],
    ["no hello", Buffer.concat([PREAMBLE, frame(2, Buffer.alloc(0), MIB)]), "BAD_FRAME", "before its hello"],
    ["a second hello", afterHello(frame(1, HELLO)), "BAD_FRAME", "second hello"],
    ["a huge hello", Buffer.concat([PREAMBLE, frame(1, Buffer.alloc(0), 4097)]), "LIMIT", "4097 bytes"],
    ["a huge length", afterHello(frame(2, Buffer.alloc(0), 2 ** 32 - 1)), "LIMIT", "4294967295 bytes"],
    ["an unknown type", afterHello(frame(9, {})), "BAD_FRAME", "type 9"],
    ["a message with no names", afterHello(message("card", 0)), "BAD_FRAME", "three names"],
    ["a message from another role", afterHello(message("tpm\0reader\0x\0", 33)), "BAD_FRAME", "in place of"],
    ["a verdict in place of a message", afterHello(frame(3, { phase: "keygen" })), "BAD_FRAME", "in place of"],
    ["an error", afterHello(frame(5, { code: "TRAPPED", message: "" })), "PEER_FAILED", "TRAPPED"],
  ])("%s", async (_, bytes, code, words) => {
    const { visit, identify, server } = await servingReader();
    const { socket, ended } = await visit(bytes);
    const heard = socket.toArray();
    expect(await ended).toMatchObject({ name: "AttestlabError", code, message: expect.stringContaining(words) });
    expect(readFrames(await heard).at(-1)).toMatchObject({ type: 5, code });
    expect(server.pending).toBe(0);
    expect(await identify()).toMatchObject({ accepted: true });
  });

  test("a hang-up at any byte", async () => {
    const { visit, identify } = await servingReader();
    const bytes = afterHello(message("card\0reader\0public-key\0", 33));
    for (const length of [0, 4, 12, 40, bytes.length - 20, bytes.length - 1]) {
      const { socket, ended } = await visit(bytes.subarray(0, length));
      socket.end();
      expect(await ended).toMatchObject({ code: "DISCONNECTED" });
    }
    expect(await identify()).toMatchObject({ accepted: true });
  });

  test("a stall, even with a trickle of bytes", async () => {
    const { visit } = await servingReader({ timeout: 0.2 });
    const [silent, trickling] = [await visit(), await visit(afterHello(frame(2, Buffer.alloc(0), MIB)))];
    const trickle = setInterval(() => trickling.socket.write("a"), 10);
    onTestFinished(() => clearInterval(trickle));
    expect(await silent.ended).toMatchObject({ code: "TIMEOUT", message: expect.stringContaining("its hello") });
    expect(await trickling.ended).toMatchObject({ code: "TIMEOUT" });
  });

  test("stalled clients hold up nobody: when they fill the bound, the one that stalled longest gives way", async () => {
    const { visit, identify, server } = await servingReader({ maxPending: 2 });
    const stalled = [await visit(greeting())];
    expect(await identify()).toMatchObject({ accepted: true });
    stalled.push(await visit(greeting()));
    expect(await identify()).toMatchObject({ accepted: true });
    expect(await stalled[0].ended).toMatchObject({ code: "BUSY" });
    await expect.poll(() => server.pending, { timeout: 60_000 }).toBe(1);
  });

  test("a client cannot hold off a server's timeout by reporting progress", async () => {
    const { visit } = await servingReader({ timeout: 0.3 });
    const { socket, ended } = await visit(greeting());
    const reporting = setInterval(() => socket.write(frame(6, { done: 1, total: 2 })), 10);
    onTestFinished(() => clearInterval(reporting));
    expect(await ended).toMatchObject({ code: "TIMEOUT", message: expect.stringContaining("within 0.3 s") });
  });

  test("large frames share 64 MiB, and small runs go on when that is used up", async () => {
    const { server, identify } = await servingReader();
    const endings = Array.from({ length: 20 }, () => {
      const [toServer, ignored] = [new PassThrough(), new PassThrough().resume()];
      toServer.write(afterHello(frame(2, Buffer.alloc(0), 4 * MIB - 4096)));
      return settled(server.accept(Duplex.from({ readable: toServer, writable: ignored })));
    });
    expect((await Promise.all(endings.slice(16))).map(({ code }) => code)).toEqual(Array(4).fill("BUSY"));
    expect(await identify()).toMatchObject({ accepted: true });
    await expect.poll(() => server.pending, { timeout: 60_000 }).toBe(16);
  });
});

describe("the inbox", () => {
  test("gives the same frames however the bytes are cut", () => {
    const payloads = fc.array(fc.uint8Array({ maxLength: 40 }), { maxLength: 5 });
    const cuts = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 });
    const property = fc.property(payloads, cuts, (bodies, lengths) => {
      const frames = bodies.map((bytes) => ({ type: "message", from: "a", to: "b", name: "", bytes }));
      const bytes = afterHello(...frames.map(encodeFrame));
      const inbox = new Inbox();
      for (let at = 0, turn = 0; at < bytes.length; turn++)
        inbox.add(bytes.subarray(at, (at += lengths[turn % lengths.length])));
      for (const expected of [{ type: "hello", ...HELLO }, ...frames, undefined]) {
        expect(inbox.first).toEqual(expected);
        inbox.dropFirst();
      }
    });
    fc.assert(property, { seed: 9 });
  });

  test.each([0, 3 * MIB])("refuses a flood of %i-byte messages, and gives all of its memory back", (length) => {
    const shared = { leftBytes: 64 * MIB };
    const inbox = new Inbox(shared);
    const bytes = message("a\0b\0c\0", length);
    inbox.add(greeting());
    const flood = () => Array.from({ length: 20_000 }, () => inbox.add(bytes));
    expect(caught(flood)).toMatchObject({ code: "LIMIT", message: expect.stringContaining("ahead of the flow") });
    expect(shared.leftBytes).toBeGreaterThanOrEqual(56 * MIB);
    inbox.clear();
    expect(shared.leftBytes).toBe(64 * MIB);
  });
});

describe("connections", () => {
  const side = (as, over, options = {}) => play(TARGET, { as, over, onWarning() {}, ...PATIENT, ...options });

  async function webSockets() {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    onTestFinished(() => server.close());
    await once(server, "listening");
    const arriving = new Promise((resolve) => server.once("connection", (socket) => resolve(side("reader", socket))));
    return [arriving, side("card", new WebSocket(`ws://127.0.0.1:${server.address().port}`))];
  }

  function webStreams() {
    const [there, back] = [new TransformStream(), new TransformStream()];
    return [
      side("reader", { readable: there.readable, writable: back.writable }),
      side("card", { readable: back.readable, writable: there.writable }),
    ];
  }

  function ports() {
    const { port1, port2 } = new MessageChannel();
    return [side("reader", port1), side("card", port2)];
  }

  test.each([webSockets, webStreams, ports].map((start) => [start.name, start]))("%s", async (_, start) => {
    const [reader, card] = await Promise.all(await start());
    expect(reader).toMatchObject({ accepted: true, phases: ["keygen", "identify"], keyId: card.keyId });
    expect(card.messages.map(({ size }) => size)).toEqual([33, 33, 32, 32]);
  });

  test("something else, text on a port, and a signal", async () => {
    await expect(side("card", 7001)).rejects.toMatchObject({ code: "BAD_ARGUMENT" });
    const { port1, port2 } = new MessageChannel();
    port2.postMessage("hello");
    await expect(side("card", port1)).rejects.toMatchObject({ code: "BAD_FRAME" });
    const signal = AbortSignal.timeout(20);
    await expect(side("card", new MessageChannel().port1, { signal })).rejects.toMatchObject({ code: "CANCELLED" });
  });

  test("runs that share a signal add one listener to it, since Node warns of more than ten", async () => {
    const abort = new AbortController();
    const runs = [0, 1].map(() => settled(side("card", new MessageChannel().port1, { signal: abort.signal })));
    await new Promise(setImmediate);
    expect(getEventListeners(abort.signal, "abort")).toHaveLength(1);
    abort.abort();
    expect(await Promise.all(runs)).toMatchObject([{ code: "CANCELLED" }, { code: "CANCELLED" }]);
  });

  test("a server counts and cancels only its own runs", async () => {
    const reader = await openParty(TARGET, "reader", undefined, { workers: 0 });
    const card = await openParty(TARGET, "card");
    const abort = new AbortController();
    const servers = [{ signal: abort.signal }, { admitAnyone: true }].map((own) =>
      reader.server({ ...PATIENT, ...own }),
    );
    const runs = [settled(servers[0].accept(new MessageChannel().port1)), meet(servers[1], card)];
    expect(servers.map(({ pending }) => pending)).toEqual([1, 1]);
    abort.abort();
    expect(await Promise.all(runs)).toMatchObject([{ code: "CANCELLED" }, [{ accepted: true }, { accepted: true }]]);
  });

  test("a side with a misspelt option does not leave the other waiting", async () => {
    const { port1, port2 } = new MessageChannel();
    const ended = await Promise.all([side("card", port1, { timeuot: 5 }), side("reader", port2)].map(settled));
    expect(ended).toMatchObject([{ code: "BAD_ARGUMENT" }, { code: "PEER_FAILED" }]);
  });

  test("a signal, a store or a list of keys of the wrong kind is refused by name", async () => {
    const reader = await openParty(TARGET, "reader");
    const signal = new AbortController();
    const misuses = [
      [() => run(TARGET, { signal }), "signal must be an AbortSignal"],
      [() => reader.play(new MessageChannel().port1, { signal }), "signal must be an AbortSignal"],
      [
        () => Party.open(TARGET, { as: "card", state: { name: "half", read: () => new Map() } }),
        "read, write and close",
      ],
      [() => reader.admitAll({}), "a list of keys"],
    ] as const;
    for (const [misuse, words] of misuses) {
      await expect(misuse()).rejects.toMatchObject({ code: "BAD_ARGUMENT", message: expect.stringContaining(words) });
    }
  });

  test("a party that was cut off in the middle of an attempt plays again", async () => {
    const [reader, card] = [await openParty("bliss", "reader"), await openParty("bliss", "card")];
    const abort = new AbortController();
    const onMessage = ({ name }) => name === "commitment" && abort.abort();
    const broken = await meet(reader, card, {}, { signal: abort.signal, onMessage });
    expect(broken.map(({ code }) => code)).toEqual(["PEER_FAILED", "CANCELLED"]);
    expect(await meet(reader, card)).toMatchObject([{ accepted: true }, { accepted: true }]);
  });
});
