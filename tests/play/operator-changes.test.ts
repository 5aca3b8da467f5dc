// The operator's changes take effect whole, also beside other jobs and in runs that are open.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { addPlugin } from "attestlab";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/child.ts";
import { writeInto } from "../support/plugins.ts";
import { relayed } from "../support/relay.ts";
import { ACCEPTED, joinedParties, meet, openParty, PATIENT, refusedAs, storeOver } from "../support/sides.ts";

const [ECC, VL] = ["ecc-daa/bn-p256", "v-ldaa/toy"];
const SHOP = { basename: "shop" };

describe("the operator's jobs", () => {
  test("that are started together all take effect", async () => {
    const [reader, ...cards] = await Promise.all(
      ["reader", "card", "card", "card"].map((as) => openParty("schnorr", as)),
    );
    const [pinned, removed, added] = cards.map((card) => card.exportKey());
    await Promise.all([reader.trust(pinned), reader.admit(removed)]);
    await Promise.all([reader.remove(pinned), reader.remove(removed), reader.admit(added)]);
    expect(await reader.members()).toEqual([{ id: cards[2].keyId, joined: true }]);
  });

  test("change no role if their write fails", async () => {
    let isFull = false;
    const state = () => storeOver(new Map(), { write: () => (isFull ? Promise.reject(new Error("full")) : undefined) });
    const { issuer, platform, verifier } = await joinedParties(VL, { "tpm,host": { state: state() } });
    const blank = await openParty(VL, "verifier", undefined, { state: state() });
    await issuer.revokeSigner((await meet(verifier, platform, SHOP))[0].attestation);
    isFull = true;
    await expect(blank.trust(issuer.exportKey())).rejects.toThrow("full");
    await expect(platform.revoke(issuer.revocationList())).rejects.toThrow("full");
    isFull = false;
    expect([blank.keyId, platform.revocationList().entries]).toEqual([null, []]);
    expect(await blank.trust((await openParty(VL, "issuer")).exportKey())).toMatchObject({ accepted: true });
    expect(await meet(verifier, platform)).toMatchObject(ACCEPTED);
  });
});

describe("the operator's change holds for a run that is open", () => {
  /** Holds the prover's frames back once `name` has crossed the wire, until the job is done. */
  function meetAround(judge, prover, name, job) {
    let done;
    return relayed(judge, prover, async (bytes) => {
      if (bytes.includes(`\0${name}\0`)) await (done ??= job());
      return bytes;
    });
  }

  test("a card that is removed is refused", async () => {
    const [reader, card] = [await openParty("schnorr", "reader"), await openParty("schnorr", "card")];
    await reader.admit(card.exportKey());
    const results = await meetAround(reader.server(PATIENT), card, "response", () => reader.remove(card.exportKey()));
    expect(results).toMatchObject(refusedAs("pinned-key"));
  });

  test("a stranger cannot finish its join once the issuer has a list", async () => {
    const [issuer, stranger, member] = await Promise.all(
      ["issuer", "tpm,host", "tpm,host"].map((as) => openParty(ECC, as)),
    );
    const results = await meetAround(issuer, stranger, "join-response", () => issuer.admit(member.exportKey()));
    expect(results.map(({ accepted }) => accepted)).toEqual([false, false]);
    expect(await issuer.members()).toHaveLength(1);
  });
});

describe("orders", () => {
  const REVOKE = { ...SHOP, phases: "create,revoke" };

  test("taking one proves nothing", async () => {
    const { issuer, platform, verifier } = await joinedParties(VL);
    await issuer.revokeSigner((await meet(verifier, platform, SHOP))[0].attestation);
    const server = issuer.server({ ...PATIENT, ...SHOP, phases: "join,create,revoke" });
    expect(await meet(server, platform, REVOKE)).toMatchObject([
      { accepted: false, proved: false, rejection: { failedCheck: "nothing-proved" } },
      { accepted: true, proved: false },
    ]);
  });

  test("an issuer delivers only its operator's", async () => {
    const { issuer, platform, verifier } = await joinedParties(VL);
    const [{ attestation }] = await meet(verifier, platform, SHOP);
    const server = issuer.server({ ...PATIENT, ...REVOKE });
    expect(await meet(server, platform, REVOKE)).toMatchObject(refusedAs("ordered"));
    expect(issuer.revocationList().entries).toEqual([]);

    expect(await issuer.revokeSigner(attestation)).toEqual({ accepted: true, added: 1, listed: 1 });
    const delivered = [];
    const onMessage = ({ name, bytes }) => name === "order" && delivered.push(Buffer.from(bytes).toString("hex"));
    expect(await meet(server, platform, { ...REVOKE, onMessage })).toMatchObject(ACCEPTED);
    expect(delivered).toEqual(issuer.revocationList().entries[0].parts);
  });

  test("one that no verifier can enforce says so, and a verifier that lists one must choose its basename", async () => {
    const { issuer, platform, verifier } = await joinedParties(VL);
    const [{ attestation }] = await meet(verifier, platform);
    expect(await issuer.revokeSigner(attestation)).toMatchObject({ accepted: true, enforceable: false });
    await verifier.revoke(issuer.revocationList());
    for (const side of [verifier, verifier.server(PATIENT)]) {
      const [refused] = await meet(side, platform);
      expect(refused).toMatchObject({ code: "BAD_ARGUMENT", message: expect.stringContaining("--no-basename") });
    }
    expect(await meet(verifier, platform, { basename: null })).toMatchObject(ACCEPTED);
  });
});

describe("remove", () => {
  test("leaves a BBS platform with the key that it then hands out", async () => {
    const [first, next, platform] = await Promise.all(["issuer", "issuer", "host"].map((as) => openParty("bbs", as)));
    await platform.trust(first.exportKey());
    await platform.remove(first.exportKey());
    await next.admit(platform.exportKey());
    expect(await meet(next, platform)).toMatchObject(ACCEPTED);
  });

  test("does not claim to have removed a member of a plug-in's issuer", async () => {
    const scratch = scratchFolder();
    onTestFinished(scratch.remove);
    const source = `export default {
      name: "club", family: "daa", implementation: "test",
      roles: {
        issuer: () => ({ members: () => ({ name: "members", fields: { listed: new Uint8Array(33).fill(1) } }) }),
        host: () => ({ take() {} }),
      },
      phases: [{ name: "list", repeats: true, flow: async ({ issuer, host }) => host.take(await issuer.members()) }],
    };`;
    writeInto(scratch.path, "club.mjs", source);
    const issuer = await openParty(await addPlugin(pathToFileURL(join(scratch.path, "club.mjs"))), "issuer");
    const [{ id }] = await issuer.members();
    await expect(issuer.remove(id)).rejects.toThrow("Nothing was removed: a plug-in's issuer");
  });
});
