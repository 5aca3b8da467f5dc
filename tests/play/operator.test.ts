// The operator's jobs in every attestation scheme, with each party restarted from its file before each use.
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { MessageChannel } from "node:worker_threads";
import { bench, run } from "attestlab";
import { openStateFile } from "attestlab/play";
import { afterAll, describe, expect, test } from "vitest";
import { SideRun } from "../../dist/parties/play/session.js";
import { Side } from "../../dist/parties/state/side.js";
import { Peer } from "../../dist/parties/wire/peer.js";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { quickestSetOf, resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { localInputs } from "../../dist/schemes/shared/local-inputs.js";
import { bigEndian, text } from "../support/bytes.ts";
import { scratchFolder } from "../support/child.ts";
import { meet, openParty, PATIENT, platformOf, SERVING, settled, spareThePrimeSearch } from "../support/sides.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
spareThePrimeSearch();

/** Where a host can ask its TPM for another key: the step, and how its inputs then look. */
const NEXT_KEY = {
  "ecc-daa": ["forwardRequest", ([request]) => [request, text("issuer"), bigEndian(1, 4)]],
  "rsa-daa": ["startJoin", ([name]) => [name, bigEndian(1, 4)]],
};

const idOf = ({ hex }) => createHash("sha3-256").update(hex, "hex").digest("hex");
const failedChecks = (results) => results.map((result) => result.rejection?.failedCheck ?? result);

// The tests of a scheme are one story, and run in order.
describe.each(SCHEMES.filter(({ family }) => family === "daa"))("$binding.scheme", (scheme) => {
  const target = `${scheme.binding.scheme}/${quickestSetOf(scheme)}`;
  const pathOf = (name) => join(scratch.path, scheme.binding.scheme, name);
  const keys = {};
  const signed = {};

  async function using(names, work) {
    const parties = [];
    for (const name of [names].flat())
      parties.push(await openParty(target, SERVING.includes(name) ? name : platformOf(scheme), pathOf(name)));
    const result = await work(...parties);
    for (const party of parties) await party.close();
    return result;
  }

  const serve = (server, client, options = {}) =>
    using([server, client], (serving, asking) =>
      meet(serving.server({ ...PATIENT, basename: options.basename }), asking, options),
    );

  test("an issuer refuses a TPM until its key is admitted", async () => {
    mkdirSync(pathOf(""));
    for (const name of ["issuer", "alice", "bob"]) keys[name] = await using(name, (party) => party.exportKey());
    expect(failedChecks(await serve("issuer", "alice"))).toEqual(["admitted", "admitted"]);
    copyFileSync(pathOf("alice"), pathOf("alice before"));

    const taken = await using("issuer", (issuer) => issuer.admitAll([keys.alice, keys.bob, keys.alice]));
    expect(taken).toEqual([keys.alice, keys.bob, keys.alice].map((key) => ({ accepted: true, id: idOf(key) })));
    expect(await serve("issuer", "alice")).toMatchObject([{ accepted: true }, { phases: ["setup", "join"] }]);
    expect(await using("issuer", (issuer) => issuer.members())).toEqual([
      { id: idOf(keys.alice), joined: true },
      { id: idOf(keys.bob), joined: false },
    ]);
    expect(await serve("issuer", "bob")).toMatchObject([{ accepted: true }, { accepted: true }]);
  });

  test("keys of the wrong kind, target or shape are refused", () =>
    using("issuer", async (issuer) => {
      await expect(issuer.admit(keys.issuer)).rejects.toThrow("That is a public key");
      await expect(issuer.admit({ ...keys.bob, target: "other/set" })).rejects.toThrow("is for other/set");
      await expect(issuer.admit({ ...keys.bob, hex: "0g" })).rejects.toThrow('"hex" is missing or wrong');
      expect(await issuer.admit({ ...keys.bob, hex: "00" })).toEqual({ accepted: false, failedCheck: "length" });
      expect(await issuer.members()).toHaveLength(2);
    }));

  // Such a host has no say in the key. tests/play/boot-state.test.ts has a TPM with two.
  test.skipIf(scheme.provesBootState || ["epid", "bbs"].includes(scheme.binding.scheme))(
    "after a restart, the issuer still refuses a second identity for one TPM",
    async () => {
      const honest = resolveTarget(target);
      const [step, alter] = NEXT_KEY[scheme.binding.scheme] ?? [];
      const cheating = (host) =>
        new Proxy({}, { get: (_, name) => (name === step ? (...inputs) => host[name](...alter(inputs)) : host[name]) });
      const phases = honest.phases.map((phase) => ({
        ...phase,
        flow: (actors, context) => phase.flow({ ...actors, host: cheating(actors.host) }, context),
      }));
      const entries = (await openStateFile(pathOf("alice before"), { readOnly: true })).read();
      const side = await Side.open({
        source: { target: { ...honest, phases }, build: "simd" },
        roles: ["tpm", "host"],
        entries,
      });

      const { port1, port2 } = new MessageChannel();
      const peer = new Peer(port2, PATIENT);
      const session = new SideRun(side, peer, { serves: false, phases: ["join"], inputs: localInputs({}) });
      const [served] = await using("issuer", (issuer) =>
        Promise.all([issuer.server(PATIENT).accept(port1), session.play()]),
      );
      peer.close();
      expect(served.rejection).toMatchObject({ role: "issuer", failedCheck: expect.stringMatching(/^one-/) });
    },
  );

  test("a verifier pins the issuer's key, and links signatures under one basename", async () => {
    expect(await using("verifier", (verifier) => verifier.trust(keys.issuer))).toEqual({
      accepted: true,
      id: idOf(keys.issuer),
    });
    for (const [name, platform, basename] of [
      ["first", "alice", "shop"],
      ["second", "alice", "shop"],
      ["bob", "bob", "shop"],
      ["elsewhere", "alice", "x"],
    ]) {
      const [checked, own] = await serve("verifier", platform, { basename });
      expect(checked).toMatchObject({ accepted: true, keyId: idOf(keys.issuer), attestation: own.attestation });
      signed[name] = checked.attestation;
    }
    await using("verifier", async (verifier) => {
      expect(await verifier.link(signed.first, signed.second)).toEqual({ accepted: true, linked: true });
      expect(await verifier.link(signed.first, signed.bob)).toEqual({ accepted: true, linked: false });
      expect(await verifier.link(signed.first, { ...signed.second, signed: "00" })).toMatchObject({ accepted: false });
      await expect(verifier.link(signed.first, signed.elsewhere)).rejects.toThrow("different basenames");
    });
  });

  test("a join that is broken off leaves the old credential", async () => {
    await using(["issuer", "bob"], async (issuer, bob) => {
      const abort = new AbortController();
      const onMessage = ({ to }) => to === "issuer" && abort.abort();
      await meet(issuer.server(PATIENT), bob, { phases: "join", onMessage, signal: abort.signal });
    });
    expect(await serve("verifier", "bob")).toMatchObject([{ accepted: true }, { accepted: true }]);
  });

  test.runIf(scheme.operator.leak)(
    "a leaked key goes from the issuer's list to the verifier, which refuses it after a restart",
    async () => {
      const leak = await using("alice", (alice) => alice.leak());
      expect(await using("issuer", (issuer) => issuer.revoke(leak))).toEqual({ accepted: true, added: 1, listed: 1 });
      const list = await using("issuer", (issuer) => issuer.revocationList());
      await using("verifier", async (verifier) => {
        const [entry] = list.entries;
        const withFalseEntry = { ...list, entries: [entry, { ...entry, parts: entry.parts.map(() => "00") }] };
        expect(await verifier.revoke(withFalseEntry)).toEqual({ accepted: false, failedCheck: "length" });
        expect(await verifier.revoke({ ...list, issuer: idOf(keys.bob) })).toMatchObject({ failedCheck: "pinned-key" });
        expect(verifier.revocationList().entries).toEqual([]);
        expect(await verifier.revoke(list)).toEqual({ accepted: true, added: 1, listed: 1 });
        expect(await verifier.revoke(list)).toEqual({ accepted: true, added: 0, listed: 1 });
      });
      expect(failedChecks(await serve("verifier", "alice", { basename: "new" }))).toEqual(["rogue", "rogue"]);
      expect(await serve("verifier", "bob")).toMatchObject([{ accepted: true }, { accepted: true }]);
    },
  );

  if (scheme.operator.order)
    test("an order stops the TPM that it names, for good", async () => {
      const [unasked] = await serve("issuer", "bob", { phases: "revoke" });
      expect(unasked).toMatchObject({ code: "MISMATCH" });

      copyFileSync(pathOf("bob"), pathOf("bob's clone"));
      copyFileSync(pathOf("bob"), pathOf("bob offline"));
      expect(await using("issuer", (issuer) => issuer.revokeSigner(signed.bob))).toMatchObject({ added: 1 });
      const list = await using("issuer", (issuer) => issuer.revocationList());
      for (const name of ["verifier", "bob offline"]) await using(name, (party) => party.revoke(list));
      const [refused] = await serve("verifier", "bob's clone", { basename: "shop" });
      expect(refused.rejection).toMatchObject({ role: "verifier" });

      const ordered = await using(["issuer", "bob"], (issuer, bob) =>
        meet(issuer, bob, { phases: "create,revoke", basename: "shop" }),
      );
      expect(ordered).toMatchObject([{ accepted: true }, { accepted: true }]);
      for (const name of ["bob", "bob offline"]) {
        const results = await serve("verifier", name, { basename: "new" });
        expect(results).toMatchObject([{ rejection: { failedCheck: "withheld" } }, { rejection: { role: "tpm" } }]);
      }
    });

  test.runIf(!scheme.operator.leak)("every job on revocations is refused by name", async () => {
    const list = { format: "attestlab-revocations/1", target, issuer: idOf(keys.issuer), entries: [] };
    const jobs = [
      ["alice", (party) => party.leak()],
      ["verifier", (party) => party.revoke(list)],
      ["issuer", (party) => party.revokeSigner(signed.bob)],
      ["issuer", async (party) => party.revocationList()],
    ];
    for (const [name, job] of jobs) {
      expect((await using(name, (party) => settled(job(party)))).message).toContain(
        `${scheme.binding.scheme} has no revocation`,
      );
    }
    for (const start of [run, bench]) await expect(start(target, { revoked: 5 })).rejects.toThrow("has no revocation");
  });

  test.runIf(scheme.operator.signedList)(
    "a signature revokes its signer, until the issuer takes that back",
    async () => {
      const passOn = async () => {
        const list = await using("issuer", (issuer) => issuer.revocationList());
        return [list, await using("verifier", (verifier) => verifier.revoke(list))];
      };
      await using("issuer", async (issuer) => {
        expect(await issuer.revokeSigner({ ...signed.bob, signed: "00" })).toMatchObject({
          failedCheck: "signature-proof",
        });
        expect(await issuer.revokeSigner(signed.bob)).toEqual({ accepted: true, added: 1, listed: 2 });
        expect(await issuer.revokeSigner(signed.bob)).toEqual({ accepted: true, added: 0, listed: 2 });
      });
      copyFileSync(pathOf("verifier"), pathOf("verifier before"));
      const [older, taken] = await passOn();
      expect(taken).toEqual({ accepted: true, added: 1, listed: 2 });
      for (const basename of [undefined, "new"]) {
        expect(failedChecks(await serve("verifier", "bob", { basename }))).toEqual(["withheld", "revoked-signature"]);
      }
      await expect(
        using("verifier", (verifier) => settled(verifier.remove({ ...older, entries: older.entries.slice(-1) }))),
      ).resolves.toMatchObject({
        code: "BAD_ARGUMENT",
      });

      expect(await using("issuer", (issuer) => issuer.remove(signed.bob))).toEqual({
        pins: 0,
        members: 0,
        revocations: 1,
      });
      expect((await passOn())[1]).toEqual({ accepted: true, added: 0, listed: 1 });
      expect(await using("verifier", (verifier) => verifier.revoke(older))).toEqual({
        accepted: false,
        failedCheck: "list-version",
      });
      expect(await serve("verifier", "bob")).toMatchObject([{ accepted: true }, { accepted: true }]);

      // The platform remembers the newest version, so a verifier cannot go back.
      copyFileSync(pathOf("verifier before"), pathOf("verifier"));
      expect(failedChecks(await serve("verifier", "bob"))[1]).toBe("list-version");
    },
  );

  if (scheme.operator.leak && !scheme.operator.order && !scheme.operator.signedList)
    test("it has no orders", async () => {
      const error = await using("issuer", (issuer) => settled(issuer.revokeSigner(signed.bob)));
      expect(error.message).toContain("revokes only a leaked key");
    });
});
