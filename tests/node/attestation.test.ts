/** @module-tag full */
// attestlab/service against swtpm: who can join, and the whole way from a join to a quote. quotes.test.ts has the quotes.
import { createHash, X509Certificate } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { run } from "attestlab";
import { withRealTpm } from "attestlab/real-tpm";
import { describe, expect, test, vi } from "vitest";
import { ENDORSEMENT_NOTES } from "../../dist/schemes/shared/tpm2/notes.js";
import { sized, splitSized } from "../../dist/schemes/shared/tpm2/structures.js";
import { LONG } from "../support/builds.ts";
import { counting, flipBit, join } from "../support/bytes.ts";
import { start } from "../support/child.ts";
import { ecdaaParties } from "../support/daa-parties.ts";
import { AUTHORITY, FOR_ENDORSEMENT, HAS_TPM_TOOLS } from "../support/genuine-tpm.ts";
import { SHOP, useTpms } from "../support/service.ts";

describe.runIf(HAS_TPM_TOOLS)("with swtpm", () => {
  let workshop, chip, other, good, startService;
  useTpms((tpms) => ({ workshop, chip, other, good, startService } = tpms));

  test.each([
    ["bn-p256", "rsa"],
    ["bn-p638", "p384"],
  ])("on %s a TPM joins by its %s key, and has one pseudonym across reboots", async (set, endorsementKey) => {
    const service = await startService({ set, endorsementKey });
    const [verifier, device] = [await service.verifierWith(), await service.member(chip, { endorsementKey })];
    const first = await verifier.verifyQuote(await device.quote(verifier.challenge(), SHOP));
    expect(first).toEqual({ accepted: true, pseudonym: expect.any(String) });

    await chip.reboot();
    chip.tool("createprimary", "-G", "ecc"); // it takes the handle that the key had
    const again = await service.deviceOn(chip, { state: device.state });
    expect(await verifier.verifyQuote(await again.quote(verifier.challenge(), SHOP))).toEqual(first);
    expect(await verifier.verifyQuote(await device.quote(verifier.challenge(), SHOP))).toEqual(first);
    chip.tool("flushcontext", "-t");

    const elsewhere = await verifier.verifyQuote(
      await (await service.member(other, { endorsementKey })).quote(verifier.challenge(), SHOP),
    );
    expect([elsewhere.accepted, elsewhere.pseudonym === first.pseudonym]).toEqual([true, false]);
    const moved = await service.deviceOn(other, { state: device.state });
    await expect(moved.quote(verifier.challenge(), SHOP)).rejects.toThrow(/does not have this platform's key/);
  });

  test("a TPM joins by a P-256 key that tpm2_createek made, under an intermediate certificate", async () => {
    const bare = await workshop.makeTpm("bare");
    const root = workshop.certify("root", { extensions: AUTHORITY });
    const intermediate = workshop.certify("intermediate", { by: "root", extensions: AUTHORITY });
    const service = await startService({
      roots: [intermediate, new X509Certificate(root).raw],
      endorsementKey: "p256",
    });
    await expect((await service.deviceOn(bare)).startJoin()).rejects.toThrow(/"endorsement-certificate"/);

    bare.tool("createek", "-G", "ecc", "-c", "ek.ctx", "-f", "pem", "-u", "ek.pem");
    bare.tool("flushcontext", "-t");
    const certificate = workshop.certify("ek", { by: "intermediate", keyFile: "ek.pem", extensions: FOR_ENDORSEMENT });
    // Some makers pad the certificate to the size of its index.
    writeFileSync(workshop.path("ek.der"), join(new X509Certificate(certificate).raw, new Uint8Array(300).fill(0xff)));
    const size = `${readFileSync(workshop.path("ek.der")).length}`;
    bare.tool("nvdefine", "0x01c0000a", "-C", "p", "-s", size, "-a", "ppwrite|authread|platformcreate|no_da");
    bare.tool("nvwrite", "0x01c0000a", "-C", "p", "-i", "ek.der");
    await service.member(bare);
  });

  test("a certificate from another root, or for another use, is refused by name", async () => {
    const counterfeit = await workshop.makeTpm("counterfeit", "stranger");
    const service = await startService();
    // Both makers' certificates have the same names, so only the signature tells them apart.
    expect(await service.enrol(await service.deviceOn(counterfeit))).toBe("endorsement-root");

    const roots = [
      workshop.certify("maker-root", { extensions: AUTHORITY }),
      workshop.certify("old", { by: "maker-root", extensions: AUTHORITY, days: -1 }),
    ];
    const { issuer, deviceOn } = await startService({ roots, endorsementKey: "any" });
    const [, area] = splitSized(await (await deviceOn(chip)).startJoin(), 2).strings;
    const verdictOn = (certificate) =>
      issuer.challenge(join(sized(new X509Certificate(certificate).raw), sized(area))).failedCheck;
    const issued = (options) => workshop.certify("leaf", { by: "maker-root", extensions: FOR_ENDORSEMENT, ...options });
    workshop.run("openssl", "genrsa", "-out", "short.key", "1024");
    workshop.run("openssl", "pkey", "-in", "short.key", "-pubout", "-out", "short.pub");
    expect(verdictOn(issued({}))).toBeUndefined();
    expect(verdictOn(workshop.certify("below-leaf", { by: "leaf", extensions: FOR_ENDORSEMENT }))).toBe(
      "endorsement-root",
    );
    expect(verdictOn(issued({ by: "old" }))).toBe("endorsement-root");
    expect(verdictOn(issued({ by: undefined }))).toBe("endorsement-root");
    for (const options of [
      { days: -1 },
      { extensions: ["extendedKeyUsage=serverAuth"] },
      { extensions: ["basicConstraints=CA:FALSE"] },
      { extensions: [...AUTHORITY, FOR_ENDORSEMENT[1]] },
      { keyFile: "short.pub" },
    ]) {
      expect(verdictOn(issued(options)), JSON.stringify(options)).toBe("endorsement-usage");
    }
    expect(verdictOn(roots[0])).toBe("endorsement-usage");
    expect(issuer.challenge(join(sized(counting(200)), sized(area))).failedCheck).toBe("endorsement-certificate");
  });

  test("an unrestricted key is refused by name, and one that only claims to be restricted gets no nonce", async () => {
    const { issuer, deviceOn } = await startService();
    const device = await deviceOn(chip);
    const [certificate, area] = splitSized(await device.startJoin(), 2).strings;
    const attributes = "fixedtpm|fixedparent|sensitivedataorigin|userwithauth|noda|sign";
    chip.tool("createprimary", "-C", "e", "-G", "ecc256:ecdaa", "-a", attributes, "-c", "loose.ctx");
    chip.tool("readpublic", "-c", "loose.ctx", "-o", "loose.pub");
    chip.tool("flushcontext", "-t");
    const offerOf = (given) => join(sized(certificate), sized(given));
    const loose = readFileSync(workshop.path("loose.pub")).subarray(2);
    expect(issuer.challenge(offerOf(loose)).failedCheck).toBe("key-template");
    // These bits are restricted, fixedTPM, fixedParent and sensitiveDataOrigin.
    for (const bit of [40, 57, 60, 61])
      expect(issuer.challenge(offerOf(flipBit(new Uint8Array(area), bit))).failedCheck).toBe("key-template");

    const [, foreign] = splitSized(await (await deviceOn(other)).startJoin(), 2).strings;
    await expect(device.answerJoin(issuer.challenge(offerOf(foreign)).challenge)).rejects.toThrow(/"activation"/);
  });

  test("a host that has read the nonce cannot have a software key certified", async () => {
    const { issuer, deviceOn, bound } = await startService();
    const device = await deviceOn(chip);
    const { strings, rest: token } = splitSized(issuer.challenge(await device.startJoin()).challenge, 2);
    const nonce = await device.tpm.typedRole("ecdaa").activate(join(...strings.map((each) => sized(each))));
    const { host, tpm, signCommand } = await (await ecdaaParties({})).platform();
    const answerOn = (given) => (
      host.startJoin(),
      join(sized(token), host.forwardResponse(tpm.sign(signCommand(host.forwardRequest(given)))).bytes)
    );
    expect((await issuer.issue(answerOn(nonce))).failedCheck).toBe("endorsed-key");
    expect((await issuer.issue(answerOn(counting(32)))).failedCheck).toBe("join-proof");
    expect(bound.size).toBe(0);
  });

  test("the same two keys join again, and a second key or another kind of endorsement key does not", async () => {
    const service = await startService();
    await service.member();
    await service.member();
    expect(await service.enrol(await service.deviceOn(chip, { keyName: "second" }))).toBe("one-key-per-tpm");
    expect(await service.enrol(await service.deviceOn(chip, { keyName: "second", endorsementKey: "p384" }))).toBe(
      "endorsement-kind",
    );
    expect(service.bound.size).toBe(1);
  });

  test("a join's token expires, and opens only for its own issuer", async () => {
    const service = await startService();
    const device = await service.deviceOn(chip);
    const answer = await device.answerJoin(service.issuer.challenge(await device.startJoin()).challenge);
    const { issuer: rival } = await startService({ sealingKey: service.sealingKey });
    expect((await rival.issue(answer)).failedCheck).toBe("token");
    expect((await service.issuer.issue(flipBit(answer, 200))).failedCheck).toBe("token");
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 601_000 });
    expect((await service.issuer.issue(answer)).failedCheck).toBe("token-expired");
  });

  test.each(["rsa", "p384"])("tpm2_makecredential's file for the %s key activates", async (kind) => {
    chip.tool("readpublic", "-c", kind === "rsa" ? "0x81010001" : "0x81010016", "-o", "endorsement.pub");
    await withRealTpm(chip.socket, async (real) => {
      const tpm = real.typedRole("ecdaa");
      const [, area] = splitSized((await tpm.endorse()).bytes, 2).strings;
      writeFileSync(workshop.path("value"), counting(16));
      const name = `000b${createHash("sha256").update(area).digest("hex")}`;
      workshop.run(
        "tpm2_makecredential",
        "-T",
        "none",
        "-u",
        "endorsement.pub",
        "-s",
        "value",
        "-n",
        name,
        "-o",
        "blob",
      );
      const blob = new Uint8Array(readFileSync(workshop.path("blob")));
      expect((await tpm.activate(blob)).bytes).toEqual(counting(16));
      for (const bit of [8 * 20, 8 * blob.length - 1])
        expect((await tpm.activate(flipBit(blob, bit))).failedCheck).toBe("activation");
    });
  });

  test("a run joins by certificate, and each of its messages and fields has a sentence", async () => {
    const { accepted, messages } = await withRealTpm(chip.socket, (standIn) =>
      run("ecdaa", { standIn, roots: chip.roots, expectedPcrs: good }),
    );
    const seen = messages.filter(({ name }) => name in ENDORSEMENT_NOTES.messages);
    expect([accepted, seen.map(({ name, fields }) => [name, fields.map((field) => field.name)])]).toEqual([
      true,
      Object.entries(ENDORSEMENT_NOTES.messages).map(([name, { fields }]) => [name, Object.keys(fields)]),
    ]);
    expect((await run("ecdaa", { roots: chip.roots })).rejection.failedCheck).toBe("endorsement-certificate");
  });

  test.runIf(LONG)("the example gives its verdicts, though every party restarts before each request", async () => {
    const { status, stdout } = await start(process.execPath, ["examples/service/run.mjs", "--restart"]).ended;
    const verdicts = Array.from(stdout.matchAll(/ {2}(accepted.*|refused: .*)$/gm), ([, verdict]) => verdict);
    const known = expect.stringMatching(/^accepted as [0-9a-f]{16}$/);
    expect([status, verdicts]).toEqual([
      0,
      [
        "refused: endorsement-root",
        "accepted",
        known,
        "refused: nonce-spent",
        "refused: pcr-values",
        verdicts[2],
        "refused: revoked-pseudonym",
      ],
    ]);
  });
});
