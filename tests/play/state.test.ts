import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openStateFile, Party, play } from "attestlab/play";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { applyPatch, makePatch } from "../../dist/node/state/patch.js";
import { strangersKeys } from "../../scripts/play/strangers.mjs";
import { LONG } from "../support/builds.ts";
import { cli, scratchFolder } from "../support/child.ts";
import { dial, meet, openParty, PATIENT, seededRandom, settled, startListening } from "../support/sides.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const at = (name) => join(scratch.path, name);

const DAA = "daa-opt/bn-p256";
const entriesOf = async (path) => (await openStateFile(path, { readOnly: true })).read();

async function issuerWith(path, members) {
  const issuer = await openParty(DAA, "issuer", path);
  const platform = await openParty(DAA, "tpm,host");
  await issuer.admitAll([...(await strangersKeys(platform.exportKey(), members - 1)), platform.exportKey()]);
  return { issuer, platform };
}

test("a patch turns any version into any other", () => {
  const bytes = fc.uint8Array({ maxLength: 400, max: 2, size: "max" });
  const property = fc.property(bytes, bytes, bytes, bytes, (start, removed, added, end) => {
    const [before, after] = [removed, added].map((middle) => new Uint8Array(Buffer.concat([start, middle, end])));
    const patch = makePatch(before, after);
    expect(patch ? applyPatch(before.slice(), patch) : before).toEqual(after);
  });
  fc.assert(property, { seed: 9, numRuns: 100 });
});

describe("a state file", () => {
  async function goodText() {
    await (await openParty("schnorr", "card", at("good"))).close();
    return fs.readFileSync(at("good"), "utf8");
  }

  test.each([
    ["empty", () => "", "it is empty"],
    ["cut inside a line", (text) => text.slice(0, -20), "damaged or cut short"],
    ["cut between lines", (text) => text.replace(/[^\n]*\n$/, ""), "cut short"],
    ["altered", (text) => text.replace('"length":', '"length":1'), "damaged"],
    ["extended", (text) => `${text}more\n`, "lines added"],
    ["newer", (text) => text.replace("party/2", "party/3"), "format version 3"],
    ["of another kind", () => '{"format":"attestlab-results/1"}', "attestlab-results/1"],
    ["binary", () => Buffer.alloc(9000, 0xc3), "other kind of file"],
  ])("that is %s is refused and left untouched", async (name, damage, words) => {
    const content = Buffer.from(damage(await goodText()));
    fs.writeFileSync(at(name), content);
    await expect(openStateFile(at(name))).rejects.toMatchObject({
      code: "BAD_STATE",
      message: expect.stringContaining(words),
    });
    expect(fs.readFileSync(at(name))).toEqual(content);
    expect(fs.existsSync(at(`${name}.lock`))).toBe(false);
  });

  test("never reads as another state after one changed bit", async () => {
    const good = Buffer.from(await goodText());
    const expected = await entriesOf(at("good"));
    for (let index = 0; index < good.length; index += LONG ? 1 : 11) {
      fs.writeFileSync(at("flipped"), good.with(index, good[index] ^ (1 << (index % 7))));
      const result = await settled(entriesOf(at("flipped")));
      if (result.code !== "BAD_STATE") expect(result).toEqual(expected);
    }
  });

  test("takes no entry that it could not read back, and may lose its last one", async () => {
    const store = await openStateFile(at("bare"));
    const write = (bytes) => store.write(new Map([["entry", bytes]]), { erase: false });
    write(Uint8Array.of(1));
    expect(() => write(new Uint8Array(50 * 1024 * 1024))).toThrow("too large to read back");
    write(new Uint8Array());
    store.close();
    expect(await entriesOf(at("bare"))).toEqual(new Map());
  });

  test("survives other line ends and a byte order mark", async () => {
    fs.writeFileSync(at("windows"), `\ufeff${(await goodText()).replaceAll("\n", "\r\n")}`, "utf16le");
    expect(await entriesOf(at("windows"))).toEqual(await entriesOf(at("good")));
  });

  test("of another party is refused by name, and left unlocked", async () => {
    const before = await goodText();
    await expect(openParty("schnorr", "reader", at("good"))).rejects.toThrow("belongs to the card of schnorr/bn-p256");
    await expect(openParty("stern", "card", at("good"))).rejects.toThrow("not the card of stern/modern-1280");
    expect(await goodText()).toBe(before);
  });

  test("is locked against a second opener and a second process, under any of its names", async () => {
    const issuer = await openParty(DAA, "issuer", at("locked"));
    await expect(openStateFile(at("locked"))).rejects.toMatchObject({ code: "LOCKED" });
    if (process.platform !== "win32") {
      fs.symlinkSync(at("locked"), at("alias"));
      await expect(openStateFile(at("alias"))).rejects.toMatchObject({ code: "LOCKED" });
    }
    const second = await cli("init", DAA, "--as", "issuer", "--state", at("locked"));
    expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining(`in use by process ${process.pid}`) });
    await issuer.close();
    const racing = await Promise.all([0, 1, 2].map(() => settled(openStateFile(at("locked")))));
    expect(racing.map(({ code }) => code).sort()).toEqual(["LOCKED", "LOCKED", undefined]);
  });

  test("ignores a record that a crash left unfinished, and no more than that", async () => {
    const { issuer, platform } = await issuerWith(at("growing"), 1000);
    await meet(issuer, platform, { phases: "setup,join" });
    const live = fs.readFileSync(at("growing"), "utf8");
    expect(live).toContain('"growing":true');
    fs.writeFileSync(at("torn"), `${live}{"name":"role/iss`);
    expect((await (await openParty(DAA, "issuer", at("torn"))).members()).at(-1).joined).toBe(true);
    fs.writeFileSync(at("lost"), live.replace(/[^\n]*\n$/, ""));
    await expect(entriesOf(at("lost"))).rejects.toThrow("cut short");
    await issuer.close();
    expect(fs.readFileSync(at("growing"), "utf8")).toContain('"growing":false');
  });

  const members = LONG ? 10_000 : 1000;

  test(`takes under 1,000 bytes for a join with ${members} members, in the same file`, async () => {
    const { issuer, platform } = await issuerWith(at("large"), members);
    const before = fs.statSync(at("large"));
    expect(await meet(issuer, platform)).toMatchObject([{ accepted: true }, { accepted: true }]);
    const after = fs.statSync(at("large"));
    expect(after.ino).toBe(before.ino);
    expect(after.size - before.size).toBeGreaterThan(0);
    expect(after.size - before.size).toBeLessThan(1000);
    await issuer.close();
    expect(await (await openParty(DAA, "issuer", at("large"))).members()).toHaveLength(members);
  });
});

test("a credential leaves only once its member is stored, and not at all if that fails", async () => {
  const events = [];
  let isFull = false;
  async function write(entries) {
    await sleep(5);
    const marksMember = entries.get("members/0")?.at(-1) === 1; // the last member's flag
    if (isFull && marksMember) throw new Error("The disk at /secret/place is full.");
    if (marksMember) events.push("stored");
  }
  const issuer = await Party.open(DAA, {
    as: "issuer",
    state: { read: () => new Map(), write, close() {} },
    onWarning() {},
  });
  const onMessage = ({ name }) => name === "credential" && events.push("sent");
  await meet(issuer, await openParty(DAA, "tpm,host"), { onMessage, admitAnyone: true }, {});
  expect(events).toEqual(["stored", "sent"]);

  isFull = true;
  const [failed, told] = await meet(issuer, await openParty(DAA, "tpm,host"), { onMessage, admitAnyone: true }, {});
  expect(events).toHaveLength(2);
  expect(failed.message).toContain("is full");
  expect(told).toMatchObject({ code: "PEER_FAILED", message: expect.not.stringContaining("secret") });
});

const kills = LONG ? 100 : 4;

test(
  `an issuer killed at ${kills} random moments reopens, and has forgotten nobody`,
  { timeout: 900_000 },
  async () => {
    const random = seededRandom(9);
    // The small file is replaced at each write, and the large one is appended to.
    const files = [1, 1000].map((members) => ({ members, path: at(`killed ${members}`), given: [] }));
    for (const { path, members } of files) await (await issuerWith(path, members)).issuer.close();

    for (let kill = 0; kill < kills; kill++) {
      const { path, given } = files[kill % 2];
      const { child, ended, port } = await startListening([
        DAA,
        "--as",
        "issuer",
        "--state",
        path,
        "--serve",
        "--admit-anyone",
      ]);
      const firstCredential = new EventTarget();
      async function keepJoining() {
        while (child.signalCode === null) {
          const platform = await Party.open(DAA, { as: "tpm,host", onWarning() {} });
          const onMessage = ({ name }) => {
            if (name !== "credential") return;
            given.push(platform.exportKey());
            firstCredential.dispatchEvent(new Event("given"));
          };
          await settled(platform.play(dial(port), { ...PATIENT, onMessage }));
        }
      }
      const joining = Promise.all([keepJoining(), keepJoining(), keepJoining()]);
      await once(firstCredential, "given");
      await sleep(60 * random());
      child.kill("SIGKILL");
      expect(await ended).toMatchObject({ signal: "SIGKILL" });
      await joining;

      const issuer = await openParty(DAA, "issuer", path);
      const joined = new Set((await issuer.members()).flatMap(({ id, joined }) => (joined ? [id] : [])));
      const ids = given.map(({ hex }) => createHash("sha3-256").update(hex, "hex").digest("hex"));
      expect(ids.filter((id) => !joined.has(id))).toEqual([]);
      await issuer.close();
    }
  },
);

test.each([
  ["Party.open", (state) => Party.open("schnorr", { as: "card", state, round: 3 })],
  ["play", (state) => play("schnorr", { as: "card", state, over: null })],
])("%s gives the lock back when it refuses an option", async (name, refused) => {
  await expect(refused(await openStateFile(at(name)))).rejects.toMatchObject({ code: "BAD_ARGUMENT" });
  await (await openStateFile(at(name))).close();
});
