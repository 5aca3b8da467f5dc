/** @module-tag full */
// Long lists: they fit, they open again, and searching one holds nobody up.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { MessageChannel } from "node:worker_threads";
import { Issuer, Verifier as EccVerifier } from "attestlab/ecc-daa";
import { openStateFile } from "attestlab/play";
import { Verifier } from "attestlab/v-ldaa";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Helpers } from "../../dist/parties/pool/helpers.js";
import { Instance } from "../../dist/parties/pool/pool.js";
import { unwrapState, wrapState } from "../../dist/wasm/bindings/saved-state.js";
import { randomLeaks, strangersKeys } from "../../scripts/play/strangers.mjs";
import { LONG } from "../support/builds.ts";
import { bigEndian, join as joinBytes } from "../support/bytes.ts";
import { cli, scratchFolder, startCli } from "../support/child.ts";
import { caught } from "../support/play.ts";
import {
  ACCEPTED,
  dial,
  frame,
  helloOf,
  joinedParties,
  meet,
  openParty,
  PATIENT,
  PREAMBLE,
  refusedAs,
  settled,
  spareThePrimeSearch,
  startListening,
  storeOver,
} from "../support/sides.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
spareThePrimeSearch();

const at = (name) => join(scratch.path, name);
const [ECC, OPT, VL] = ["ecc-daa/bn-p256", "daa-opt/bn-p256", "v-ldaa/toy"];
const [SHOP, QUIET] = [{ basename: "shop" }, { onWarning() {} }];

const revokeRandom = async (party, count) =>
  party.revoke({ ...party.revocationList(), entries: await randomLeaks(party.target, count) });

/** Version 1 of the state file, written again from its description. */
function writeVersion1(path, entries) {
  const lines = [...entries].map(([name, bytes]) => {
    const put = bytes.length > 0 ? [[0, Buffer.from(bytes).toString("base64")]] : [];
    return `${JSON.stringify({ name, length: bytes.length, tail: 0, put })}\n`;
  });
  const sha256 = createHash("sha256").update(lines.join("")).digest("hex");
  const header = JSON.stringify({ format: "attestlab-party/1", records: lines.length, growing: false, sha256 });
  writeFileSync(path, `${header.padEnd(159)}\n${lines.join("")}`);
}

describe("a typed role", () => {
  test.runIf(LONG)("saves and loads 1,000,000 members and 100,000 revoked keys, and takes no more", async () => {
    const issuer = await Issuer.create({ set: "bn-p256", ...QUIET });
    issuer.generateKey();
    const [first, second] = await strangersKeys({ target: ECC, hex: "00".repeat(33) }, 2);
    const { owner, state } = unwrapState(issuer.save());
    // A state is trusted, so counters can stand for all but the last of each list.
    const listOf = (count, bytes) => {
      const records = Buffer.alloc(4 + count * bytes);
      records.writeUInt32BE(count * bytes);
      for (let index = 0; index < count; index++) records.writeUInt32BE(index, 8 + index * bytes);
      return records;
    };
    const nearlyFull = joinBytes(state.subarray(0, -8), listOf(999_999, 66), listOf(99_999, 32));
    const loaded = await Issuer.load(wrapState(owner, nearlyFull), QUIET);
    expect([loaded.admit(Buffer.from(first.hex, "hex")), loaded.revoke(bigEndian(1, 32))]).toMatchObject(ACCEPTED);

    const full = await Issuer.load(loaded.save(), QUIET);
    expect(full.request(Buffer.from(first.hex, "hex")).accepted).toBe(true);
    expect(caught(() => full.admit(Buffer.from(second.hex, "hex"))).message).toContain("at most 1,000,000");
    expect(caught(() => full.revoke(bigEndian(2, 32))).message).toContain("at most 100,000");
  });

  test("lists its members across pages", async () => {
    const issuer = await Issuer.create({ set: "bn-p256", ...QUIET });
    const keys = await strangersKeys({ target: ECC, hex: "00".repeat(33) }, 8193);
    for (const { hex } of keys) issuer.admit(Buffer.from(hex, "hex"));
    const { bytes, fields } = issuer.members();
    const last = createHash("sha3-256").update(keys.at(-1).hex, "hex").digest();
    expect([Buffer.from(bytes.subarray(-33, -1)), fields.at(-1).end]).toEqual([last, 8193 * 33]);
  });

  test.runIf(LONG)("of V-LDAA saves and loads 20,000 keys of its largest set", async () => {
    const verifier = await Verifier.create(QUIET);
    verifier.revokeRandom(20_000);
    const saved = verifier.save();
    expect(Buffer.compare((await Verifier.load(saved, QUIET)).save(), saved)).toBe(0);
  });

  test.each([-1, 1])("refuses a long state that is %i bytes off", async (change) => {
    const verifier = await EccVerifier.create(QUIET);
    verifier.revokeRandom(60_000);
    const { owner, state } = unwrapState(verifier.save());
    const damaged = change < 0 ? state.subarray(0, change) : joinBytes(state, new Uint8Array(change));
    await expect(EccVerifier.load(wrapState(owner, damaged), QUIET)).rejects.toMatchObject({ code: "BAD_STATE" });
  });
});

describe("a party", () => {
  test("opens a state of version 1 whose lists had outgrown a role's 4 MiB", async () => {
    const { issuer, platform, verifier } = await joinedParties("v-ldaa/sound");
    const entries = [...(await randomLeaks(issuer.target, 3840)), ...(await platform.leak()).entries];
    const typed = await Verifier.create(QUIET);
    const publicKey = Buffer.from(issuer.exportKey().hex, "hex");
    typed.trust(publicKey);
    for (const { parts } of entries) typed.revoke(Buffer.from(parts[0], "hex"));
    const { state } = unwrapState(typed.save());
    expect(state.length).toBeGreaterThan(4 * 1024 * 1024);
    writeVersion1(at("outgrown"), [
      ["owner", Buffer.from(JSON.stringify({ target: issuer.target, rounds: null, roles: ["verifier"] }))],
      ["role/verifier", state],
      ["public-key", publicKey],
      ["public-key-id", Buffer.from(verifier.keyId)],
      ...entries.map((entry, index) => [`revoked/${index}`, Buffer.from(JSON.stringify(entry))]),
    ]);
    const opened = await openParty(undefined, undefined, at("outgrown"));
    expect(opened.revocationList().entries).toEqual(entries);
    expect(await meet(opened, platform)).toMatchObject(refusedAs("rogue"));
  });

  test("takes all of a list or none of it at the limit, and can make room again", async () => {
    const [issuer, verifier] = [await openParty(VL, "issuer"), await openParty(VL, "verifier", at("full"))];
    await verifier.trust(issuer.exportKey());
    const entries = await randomLeaks(VL, 20_010);
    const listOf = (...range) => ({ ...issuer.revocationList(), entries: entries.slice(...range) });
    await verifier.revoke(listOf(0, 19_990));
    await expect(verifier.revoke(listOf(19_990))).rejects.toMatchObject({ code: "LIMIT" });
    await verifier.close();
    const reopened = await openParty(undefined, undefined, at("full"));
    expect(reopened.revocationList().entries).toHaveLength(19_990);
    expect(await reopened.remove(listOf(0, 10))).toMatchObject({ revocations: 10 });
    expect(await reopened.revoke(listOf(19_990))).toEqual({ accepted: true, added: 20, listed: 20_000 });
  });

  test("of V-LDAA never gives a tag out twice, although its role is lent no tags", async () => {
    const state = storeOver();
    const issuer = await openParty(VL, "issuer", undefined, { state });
    const { step } = Instance.prototype;
    let drawn;
    // The first draw of the second join is made to look like the first join's tag.
    const spy = vi.spyOn(Instance.prototype, "step").mockImplementation(async function (...call) {
      const report = await step.apply(this, call);
      const tag = report.lookups.find(({ shape }) => shape.name === "tags");
      if (tag && drawn?.length === 1) tag.key = drawn[0];
      if (tag) (drawn ??= []).push(tag.key);
      return report;
    });
    onTestFinished(() => spy.mockRestore());
    for (let joins = 0; joins < 2; joins++) {
      expect(await meet(issuer, await openParty(VL, "tpm,host"), { admitAnyone: true }, {})).toMatchObject(ACCEPTED);
    }
    expect(drawn).toHaveLength(3);
    expect(state.entries.get("tags/0")).toEqual(joinBytes(drawn[0], drawn[2]));
  });
});

describe("a long revocation list", () => {
  function countSteps() {
    const spy = vi.spyOn(Helpers.prototype, "step");
    onTestFinished(() => spy.mockRestore());
    return () => spy.mock.calls.splice(0).length;
  }

  test.each([ECC, OPT, ...(LONG ? ["rsa-daa/2048"] : [])])(
    "%s: under a basename the check is a look-up",
    async (target) => {
      const onStepProgress = vi.fn();
      const { issuer, platform, verifier } = await joinedParties(target, { verifier: { onStepProgress } });
      const [server, newSteps] = [verifier.server({ ...PATIENT, ...SHOP }), countSteps()];
      if (target !== "rsa-daa/2048") await revokeRandom(verifier, 200);
      const leak = await platform.leak();
      await verifier.revoke(leak);
      expect(onStepProgress).toHaveBeenLastCalledWith(1, 1);
      newSteps();
      expect(await meet(server, platform, SHOP)).toMatchObject(refusedAs("rogue"));
      await verifier.remove(leak);
      expect(await meet(server, platform, SHOP)).toMatchObject(ACCEPTED);
      expect(newSteps()).toBe(0);

      if (target === OPT) return; // its issuer never sees the platform's key
      await issuer.revoke(leak);
      expect(await meet(issuer, platform, { phases: "join" })).toMatchObject(refusedAs("rogue"));
    },
  );

  test.each([ECC, OPT, VL])("%s: without one, every batch is searched", async (target) => {
    const { platform, verifier } = await joinedParties(target);
    const server = verifier.server(PATIENT);
    await revokeRandom(verifier, 300);
    expect(await meet(server, platform)).toMatchObject(ACCEPTED);
    await verifier.revoke(await platform.leak());
    expect(await meet(server, platform)).toMatchObject(refusedAs("rogue"));
  });

  /** A verifier whose search waits until it is let go. */
  async function heldInSearch() {
    const parties = await joinedParties(OPT);
    const other = await openParty(OPT, "tpm,host");
    await meet(parties.issuer, other, { admitAnyone: true }, {});
    await revokeRandom(parties.verifier, 10);
    const { step } = Helpers.prototype;
    const events = new EventTarget();
    const when = (name) => new Promise((resolve) => events.addEventListener(name, resolve));
    const [searching, released] = [when("searching"), when("released")];
    const spy = vi.spyOn(Helpers.prototype, "step").mockImplementationOnce(async function (...call) {
      events.dispatchEvent(new Event("searching"));
      await released;
      return step.apply(this, call);
    });
    const release = () => events.dispatchEvent(new Event("released"));
    onTestFinished(() => void (spy.mockRestore(), release()));
    return { ...parties, other, server: parties.verifier.server(PATIENT), searching, release };
  }

  test("holds up no other client, and progress holds off the timeout of the one that waits", async () => {
    const { platform, other, server, searching, release } = await heldInSearch();
    const waiting = meet(server, platform, { timeout: 2 });
    await searching;
    expect(await meet(server, other)).toMatchObject(ACCEPTED);
    await new Promise((resolve) => setTimeout(resolve, 2500));
    release();
    expect(await waiting).toMatchObject(ACCEPTED);
  });

  test("does not end in acceptance once the platform has given up", async () => {
    const { platform, server, searching } = await heldInSearch();
    const abort = new AbortController();
    void searching.then(() => abort.abort());
    expect(await meet(server, platform, { signal: abort.signal })).toMatchObject([
      { code: "DISCONNECTED" },
      { code: "CANCELLED" },
    ]);
  });

  test("progress holds a prover for 120 timeouts, and no longer", async () => {
    const card = await openParty("schnorr", "card");
    const { port1, port2 } = new MessageChannel();
    const hello = helloOf(card.target, ["reader"], { follows: ["identify"], nonce: "00".repeat(32) });
    const progress = new Uint8Array(frame(6, { done: 0, total: 0 }));
    port2.postMessage(new Uint8Array(Buffer.concat([PREAMBLE, frame(1, hello)])));
    const reporting = setInterval(() => port2.postMessage(progress), 1);
    onTestFinished(() => clearInterval(reporting));
    expect(await settled(card.play(port1, { timeout: 0.025 }))).toMatchObject({ code: "TIMEOUT" });
  });
});

describe("a server", () => {
  test("gives two clients a worker each", async () => {
    const reader = await openParty("schnorr", "reader", undefined, { workers: 2 });
    const threads = new Set();
    const { step } = Instance.prototype;
    const spy = vi.spyOn(Instance.prototype, "step").mockImplementation(function (name, ...rest) {
      if (name === "challenge") threads.add(this.thread);
      return step.call(this, name, ...rest);
    });
    onTestFinished(() => spy.mockRestore());
    const server = reader.server({ ...PATIENT, admitAnyone: true });
    const cards = await Promise.all([0, 1, 2, 3, 4].map(() => openParty("schnorr", "card")));
    expect(await Promise.all(cards.map((card) => meet(server, card)))).toMatchObject(cards.map(() => ACCEPTED));
    expect(threads.size).toBe(2);
  });

  test("serves a card past 800 silent connections and 128 that stall after their hello", async () => {
    const { port } = await startListening(["schnorr", "--as", "reader", "--serve", "--admit-anyone"]);
    const hello = frame(1, helloOf("schnorr/bn-p256", ["card"], { runs: [["keygen", "identify"]] }));
    for (let opened = 0; opened < 928; opened++) {
      const socket = dial(port).on("error", () => {});
      onTestFinished(() => void socket.destroy());
      await new Promise((resolve) => socket.on("connect", resolve));
      if (opened < 128) socket.write(Buffer.concat([PREAMBLE, hello]));
    }
    expect(await (await openParty("schnorr", "card")).play(dial(port), PATIENT)).toMatchObject({ accepted: true });
  });

  test("ends on a signal in the middle of a search, and leaves a state that opens", async () => {
    const target = "daa-opt/bn-p638";
    const { platform, verifier } = await joinedParties(target, {
      verifier: { state: await openStateFile(at("busy")) },
    });
    const listed = LONG ? 50_000 : 10_000;
    await revokeRandom(verifier, listed);
    await verifier.close();
    const { child, ended, port } = await startListening([target, "--as", "verifier", "--state", at("busy"), "--serve"]);
    const onMessage = ({ name }) => name === "signature" && setTimeout(() => child.kill("SIGTERM"), 500);
    expect(await settled(platform.play(dial(port), { ...PATIENT, onMessage }))).toMatchObject({ code: "PEER_FAILED" });
    expect(await ended).toMatchObject({ status: 0, stdout: expect.stringContaining("CANCELLED") });
    expect((await cli("revocations", "--state", at("busy"), "--out", at("list.json"))).stdout).toContain(
      listed.toLocaleString("en"),
    );
  });
});

test.runIf(process.platform !== "win32")(
  "init rsa-daa ends on Ctrl-C in its search for primes, and makes no file",
  async () => {
    const { child, ended, prints } = startCli(["init", "rsa-daa", "--as", "issuer", "--state", at("primes")]);
    await prints("stderr", /warning/);
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ status: 130 });
    await expect(openStateFile(at("primes"), { readOnly: true })).rejects.toThrow("no such file");
  },
);
