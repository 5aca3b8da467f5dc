// Stored state files, operators' documents and bytes from the wire go on working.
import { copyFileSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { MessageChannel } from "node:worker_threads";
import { afterAll, describe, expect, test } from "vitest";
import { ATTESTATION_FILE, KEY_FILE, REVOCATIONS_FILE } from "../../dist/node/play/documents.js";
import { parseUserFile } from "../../dist/bench/user-file.js";
import { SCHEMES } from "../../dist/schemes/list.js";
import { scratchFolder } from "../support/child.ts";
import { meet, openParty, PATIENT, settled, spareThePrimeSearch } from "../support/sides.ts";
import { fixturePath, provideFixtures, readFixture, readJsonFixture } from "./stored.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
spareThePrimeSearch();

const newPath = () => join(mkdtempSync(join(scratch.path, "party")), "state");

/** The file alone says whose it is. */
function openStored(name) {
  const path = newPath();
  copyFileSync(fixturePath(name), path);
  return openParty(undefined, undefined, path);
}

function readDocument(kind, name) {
  const content = parseUserFile(kind, name, readFixture(name));
  expect(content).toEqual(readJsonFixture(name));
  return content;
}

/** An issuer with three members: one that attests, one that is revoked, and one that has not joined. */
async function recordAttestation(target) {
  const roles = {
    issuer: "issuer",
    verifier: "verifier",
    platform: "tpm,host",
    revoked: "tpm,host",
    waiting: "tpm,host",
  };
  const [parties, paths] = [{}, {}];
  for (const [name, as] of Object.entries(roles))
    parties[name] = await openParty(target, as, (paths[name] = newPath()));
  const { issuer, verifier, platform, revoked, waiting } = parties;
  await issuer.admitAll([platform, revoked, waiting].map((party) => party.exportKey()));
  for (const party of [platform, revoked]) await meet(issuer.server(PATIENT), party);
  await verifier.trust(issuer.exportKey());
  await issuer.revoke(await revoked.leak());
  await verifier.revoke(issuer.revocationList());
  const [{ attestation }] = await meet(verifier.server(PATIENT), platform);
  const files = {
    "issuer.json": issuer.exportKey(),
    "tpm.json": platform.exportKey(),
    "attestation.json": attestation,
  };
  files["revocations.json"] = issuer.revocationList();
  for (const [name, party] of Object.entries(parties)) {
    await party.close();
    files[`${name}.state`] = readFileSync(paths[name]);
  }
  return files;
}

describe.each(SCHEMES.filter(({ family }) => family === "daa"))("$binding.scheme", ({ binding, quickestSet }) => {
  const folder = `parties/${binding.scheme}`;

  test("keys, members, credentials and lists are all there", async () => {
    await provideFixtures(folder, () => recordAttestation(`${binding.scheme}/${quickestSet}`));
    const names = ["issuer", "verifier", "platform", "revoked", "waiting"];
    const [issuer, verifier, platform, revoked, waiting] = await Promise.all(
      names.map((name) => openStored(`${folder}/${name}.state`)),
    );
    expect(issuer.exportKey()).toEqual(readDocument(KEY_FILE, `${folder}/issuer.json`));
    expect(platform.exportKey()).toEqual(readDocument(KEY_FILE, `${folder}/tpm.json`));
    expect((await issuer.members()).map(({ joined }) => joined)).toEqual([true, true, false]);
    const list = readDocument(REVOCATIONS_FILE, `${folder}/revocations.json`);
    expect([issuer.revocationList(), verifier.revocationList(), list.entries.length]).toEqual([list, list, 1]);

    const [{ attestation }] = await meet(verifier.server(PATIENT), platform);
    const earlier = readDocument(ATTESTATION_FILE, `${folder}/attestation.json`);
    expect(await verifier.link(earlier, attestation)).toEqual({ accepted: true, linked: true });
    expect((await meet(verifier.server(PATIENT), revoked))[0].rejection.failedCheck).toMatch(/rogue/);
    expect(await meet(issuer.server(PATIENT), waiting)).toMatchObject([{ accepted: true }, { accepted: true }]);
  });
});

test("a growing state file, as a crash leaves it, has its appended card", async () => {
  await provideFixtures("parties/growing", async () => {
    const [readerPath, cardPath] = [newPath(), newPath()];
    const reader = await openParty("glp", "reader", readerPath);
    const others = await Promise.all(Array.from({ length: 20 }, () => openParty("glp", "card")));
    await reader.admitAll(others.map((card) => card.exportKey()));
    const card = await openParty("glp", "card", cardPath);
    await reader.admit(card.exportKey());
    await card.close();
    return { "reader.state": readFileSync(readerPath), "card.state": readFileSync(cardPath) };
  });
  expect(readFixture("parties/growing/reader.state").toString()).toContain('"growing":true');
  const [reader, card] = await Promise.all(
    ["reader", "card"].map((role) => openStored(`parties/growing/${role}.state`)),
  );
  expect(await reader.members()).toHaveLength(21);
  expect(await meet(reader.server(PATIENT), card)).toMatchObject([{ accepted: true }, { accepted: true }]);
});

describe("the wire", () => {
  // A signature has no challenge, so what a card once sent is a whole run for any new reader.
  const TARGET = "cve-sig/toy";

  /** Gives the result, and all that the party sent. */
  async function playAgainst(party, incoming, options = {}) {
    const { port1, port2 } = new MessageChannel();
    const sent = [];
    port2.on("message", (bytes) => sent.push(Buffer.from(bytes)));
    const closed = new Promise((resolve) => port2.on("close", resolve));
    const playing = settled(party.play(port1, { ...PATIENT, ...options }));
    port2.postMessage(new Uint8Array(incoming));
    const [result] = await Promise.all([playing, closed]);
    return { result, sent: Buffer.concat(sent) };
  }

  async function recordWire() {
    const [toCard, toReader] = [new MessageChannel(), new MessageChannel()];
    const heard = { card: [], reader: [] };
    toCard.port2.on("message", (bytes) => (heard.card.push(Buffer.from(bytes)), toReader.port2.postMessage(bytes)));
    toReader.port2.on("message", (bytes) => (heard.reader.push(Buffer.from(bytes)), toCard.port2.postMessage(bytes)));
    const [card, reader] = [await openParty(TARGET, "card"), await openParty(TARGET, "reader")];
    await Promise.all([card.play(toCard.port1, PATIENT), reader.play(toReader.port1, PATIENT)]);
    const fromCard = Buffer.concat(heard.card);
    const answer = async (target, bytes, options?) =>
      (await playAgainst(await openParty(target, "reader"), bytes, options)).sent;
    return {
      "card.bin": fromCard,
      "reader.bin": Buffer.concat(heard.reader),
      "reader-rejects.bin": await answer(TARGET, fromCard, { message: "another" }),
      "reader-fails.bin": await answer(TARGET, Buffer.from("no preamble")),
    };
  }

  const stored = (name) => readFixture(`wire/${name}.bin`);

  test("a reader accepts what a card sent, and answers with the same bytes", async () => {
    await provideFixtures("wire", recordWire);
    const { result, sent } = await playAgainst(await openParty(TARGET, "reader"), stored("card"));
    expect(result).toMatchObject({ accepted: true, phases: ["keygen", "sign", "verify"] });
    expect(sent.toString("latin1")).toBe(stored("reader").toString("latin1"));
  });

  test.each([
    ["reader", { accepted: true }],
    ["reader-rejects", { accepted: false, rejection: { phase: "verify", role: "reader" } }],
    ["reader-fails", { code: "PEER_FAILED", message: expect.stringContaining("BAD_FRAME") }],
  ])("a card understands %s.bin", async (name, expected) => {
    expect((await playAgainst(await openParty(TARGET, "card"), stored(name))).result).toMatchObject(expected);
  });
});
