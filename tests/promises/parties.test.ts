// Stored state files, operators' documents go on working, and an older wire is refused by name.
import { copyFileSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { MessageChannel } from "node:worker_threads";
import { afterAll, describe, expect, test } from "vitest";
import { parseUserFile } from "../../dist/common/user-file.js";
import { ATTESTATION_FILE, KEY_FILE, REVOCATIONS_FILE } from "../../dist/parties/operator/documents.js";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { scratchFolder } from "../support/child.ts";
import { AUTHORITY, startWorkshop } from "../support/genuine-tpm.ts";
import { meet, openParty, PATIENT, platformOf, refusedAs, settled, spareThePrimeSearch } from "../support/sides.ts";
import { fixturePath, provideFixtures, readFixture, readJsonFixture } from "./stored.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
spareThePrimeSearch();

const NAMED = { basename: "verifier.example" };

const newPath = () => join(mkdtempSync(join(scratch.path, "party")), "state");

/** The file alone says whose it is. */
function openStored(name, path = newPath()) {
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
  const { scheme } = resolveTarget(target);
  const own = platformOf(scheme);
  const roles = { issuer: "issuer", verifier: "verifier", platform: own, revoked: own, waiting: own };
  const [parties, paths] = [{}, {}];
  for (const [name, as] of Object.entries(roles))
    parties[name] = await openParty(target, as, (paths[name] = newPath()));
  const { issuer, verifier, platform, revoked, waiting } = parties;
  await issuer.admitAll([platform, revoked, waiting].map((party) => party.exportKey()));
  for (const party of [platform, revoked]) await meet(issuer.server(PATIENT), party);
  await verifier.trust(issuer.exportKey());
  if (scheme.operator.signedList)
    await issuer.revokeSigner((await meet(verifier.server(PATIENT), revoked))[0].attestation);
  else if (scheme.operator.leak) await issuer.revoke(await revoked.leak());
  if (scheme.operator.leak) await verifier.revoke(issuer.revocationList());
  const [{ attestation }] = await meet(verifier.server({ ...PATIENT, ...NAMED }), platform, NAMED);
  const files = {
    "issuer.json": issuer.exportKey(),
    "tpm.json": platform.exportKey(),
    "attestation.json": attestation,
  };
  if (scheme.operator.leak) files["revocations.json"] = issuer.revocationList();
  for (const [name, party] of Object.entries(parties)) {
    await party.close();
    files[`${name}.state`] = readFileSync(paths[name]);
  }
  return files;
}

/** The folder of each version of the state file. */
const FOLDERS = ["parties", "parties-2"];

const attesting = SCHEMES.filter(({ family }) => family === "daa");
const OF_VERSION_1 = ["ecc-daa", "rsa-daa", "daa-opt", "v-ldaa"];
const cases = FOLDERS.flatMap((folder) =>
  attesting
    .filter(({ binding }) => folder !== "parties" || OF_VERSION_1.includes(binding.scheme))
    .map((scheme) => ({ ...scheme, folder: `${folder}/${scheme.binding.scheme}` })),
);

describe.each(cases)("$folder", ({ binding, quickestSet = binding.sets[0], operator, folder }) => {
  test("keys, members, credentials and lists are all there", async () => {
    await provideFixtures(folder, () => recordAttestation(`${binding.scheme}/${quickestSet}`));
    const names = ["issuer", "verifier", "platform", "revoked", "waiting"];
    const [issuer, verifier, platform, revoked, waiting] = await Promise.all(
      names.map((name) => openStored(`${folder}/${name}.state`)),
    );
    expect(issuer.exportKey()).toEqual(readDocument(KEY_FILE, `${folder}/issuer.json`));
    expect(platform.exportKey()).toEqual(readDocument(KEY_FILE, `${folder}/tpm.json`));
    expect((await issuer.members()).map(({ joined }) => joined)).toEqual([true, true, false]);
    if (operator.leak) {
      const list = readDocument(REVOCATIONS_FILE, `${folder}/revocations.json`);
      expect([issuer.revocationList(), verifier.revocationList(), list.entries.length]).toEqual([list, list, 1]);
      const [, refused] = await meet(verifier.server(PATIENT), revoked);
      expect(refused.rejection.failedCheck).toMatch(/rogue|revoked-signature/);
    }

    const [{ attestation }] = await meet(verifier.server({ ...PATIENT, ...NAMED }), platform, NAMED);
    const earlier = readDocument(ATTESTATION_FILE, `${folder}/attestation.json`);
    expect(await verifier.link(earlier, attestation)).toEqual({ accepted: true, linked: true });
    expect(await meet(issuer.server(PATIENT), waiting)).toMatchObject([{ accepted: true }, { accepted: true }]);
  });

  test("they are all still there once it has been written again", async () => {
    const path = newPath();
    const issuer = await openStored(`${folder}/issuer.state`, path);
    const before = { members: await issuer.members(), list: operator.leak && issuer.revocationList() };
    expect(readFileSync(path)).toEqual(readFixture(`${folder}/issuer.state`));
    await meet(issuer.server(PATIENT), await openStored(`${folder}/waiting.state`));
    await issuer.close();
    const again = await openParty(undefined, undefined, path);
    before.members[2].joined = true;
    expect({ members: await again.members(), list: operator.leak && again.revocationList() }).toEqual(before);
  });
});

test.each(FOLDERS)("a growing state file of %s, as a crash leaves it, has its appended card", async (folder) => {
  await provideFixtures(`${folder}/growing`, async () => {
    const [readerPath, cardPath] = [newPath(), newPath()];
    const reader = await openParty("glp", "reader", readerPath);
    const others = await Promise.all(Array.from({ length: 20 }, () => openParty("glp", "card")));
    await reader.admitAll(others.map((card) => card.exportKey()));
    const card = await openParty("glp", "card", cardPath);
    await reader.admit(card.exportKey());
    await card.close();
    return { "reader.state": readFileSync(readerPath), "card.state": readFileSync(cardPath) };
  });
  expect(readFixture(`${folder}/growing/reader.state`).toString()).toContain('"growing":true');
  const [reader, card] = await Promise.all(
    ["reader", "card"].map((role) => openStored(`${folder}/growing/${role}.state`)),
  );
  expect(await reader.members()).toHaveLength(21);
  expect(await meet(reader.server(PATIENT), card)).toMatchObject([{ accepted: true }, { accepted: true }]);
});

test("an issuer still has its roots, and a verifier its expected values", async () => {
  await provideFixtures("parties-2/boot-state", async () => {
    const [workshop, issuerPath, verifierPath] = [startWorkshop(), newPath(), newPath()];
    const roots = workshop.certify("root", { extensions: AUTHORITY });
    await workshop.close();
    await (await openParty("ecdaa", "issuer", issuerPath, { roots })).close();
    await (await openParty("ecdaa", "verifier", verifierPath, { expectedPcrs: { 7: "ff".repeat(32) } })).close();
    return { "issuer.state": readFileSync(issuerPath), "verifier.state": readFileSync(verifierPath) };
  });
  const [issuer, verifier] = await Promise.all(
    ["issuer", "verifier"].map((role) => openStored(`parties-2/boot-state/${role}.state`)),
  );
  expect(await meet(issuer, await openParty("ecdaa", "tpm,host"))).toMatchObject(refusedAs("endorsement-certificate"));
  await verifier.trust(readDocument(KEY_FILE, "parties-2/ecdaa/issuer.json"));
  const platform = await openStored("parties-2/ecdaa/platform.state");
  expect(await meet(verifier, platform, {}, { pcrs: [7] })).toMatchObject(refusedAs("pcr-values"));
});

test.each(["ml-dsa", "ecdsa"])("a card and a reader of %s that were stored by JavaScript go on in C", async (name) => {
  const [reader, card] = await Promise.all(
    ["reader", "card"].map((role) => openStored(`parties/${name}/${role}.state`)),
  );
  expect(card.exportKey()).toEqual(readDocument(KEY_FILE, `parties/${name}/card.json`));
  expect(await meet(reader.server(PATIENT), card)).toMatchObject([{ accepted: true }, { accepted: true }]);
});

test.each([
  ["card", "reader"],
  ["reader", "card"],
  ["reader-rejects", "card"],
  ["reader-fails", "card"],
])("version 1 of the wire is refused by name: %s.bin", async (name, role) => {
  const { port1, port2 } = new MessageChannel();
  const playing = settled((await openParty("cve-sig/toy", role)).play(port1, PATIENT));
  port2.postMessage(new Uint8Array(readFixture(`wire/${name}.bin`)));
  expect(await playing).toMatchObject({ code: "MISMATCH", message: expect.stringContaining("speaks version 1") });
});
