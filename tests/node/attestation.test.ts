/** @module-tag full */
// attestlab/service against swtpm: who can join, and what a quote proves.
import { createHash, randomBytes, X509Certificate } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { run } from "attestlab";
import { Host, load } from "attestlab/ecdaa";
import { openRealTpm, withRealTpm } from "attestlab/real-tpm";
import { createIssuer, createVerifier, openDevice, parsePcrValues } from "attestlab/service";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { ENDORSEMENT_NOTES } from "../../dist/schemes/shared/tpm2/notes.js";
import { sized, splitSized } from "../../dist/schemes/shared/tpm2/structures.js";
import { forgeQuote } from "../../scripts/tpm/forgery.mjs";
import { counting, flipBit, fromHex, hex, join } from "../support/bytes.ts";
import { start } from "../support/child.ts";
import { ecdaaParties } from "../support/daa-parties.ts";
import { AUTHORITY, FOR_ENDORSEMENT, HAS_TPM_TOOLS, startWorkshop } from "../support/genuine-tpm.ts";

const QUIET = { onWarning() {} };
const SHOP = { pcrs: [0, 7], basename: "shop" };

describe.runIf(HAS_TPM_TOOLS)("with swtpm", () => {
  let workshop, chip, other, good;
  beforeAll(async () => {
    workshop = startWorkshop();
    [chip, other] = [await workshop.makeTpm("chip", "maker"), await workshop.makeTpm("other", "maker")];
    good = parsePcrValues(chip.tool("pcrread", "sha1:7+sha256:0,7"));
  });
  afterEach(async () => {
    vi.useRealTimers();
    expect(chip.loaded()).toBe("");
    await chip.reboot();
  });
  afterAll(() => workshop.close());

  async function startService({ set = undefined, ...ofIssuer } = {}) {
    const { publicKey: issuerKey, secretKey } = (await load(set)).generateKey();
    const [bound, spent, sealingKey] = [new Map(), new Set(), randomBytes(32)];
    const members = { bind: (id, key) => bound.get(id) ?? (bound.set(id, key), key) };
    const nonces = { spend: async (nonce) => !spent.has(nonce) && Boolean(spent.add(nonce)) };
    const issuer = await createIssuer({
      set,
      secretKey,
      sealingKey,
      roots: chip.roots,
      members,
      ...QUIET,
      ...ofIssuer,
    });
    const verifierWith = (options = {}) =>
      createVerifier({ set, issuerKey, sealingKey, nonces, pcrs: good, basename: "shop", ...QUIET, ...options });

    async function deviceOn(where, { endorsementKey = undefined, ...options } = {}) {
      const tpm = await openRealTpm(where.socket, { endorsementKey });
      onTestFinished(() => tpm.close());
      return { tpm, ...(await openDevice({ set, tpm, issuerKey, ...QUIET, ...options })) };
    }
    /** Gives the device's state, or the name of the check that refused it. */
    async function enrol(device) {
      const asked = issuer.challenge(await device.startJoin());
      const issued = asked.accepted ? await issuer.issue(await device.answerJoin(asked.challenge)) : asked;
      return issued.accepted ? device.finishJoin(issued.credential) : issued.failedCheck;
    }
    async function member(where = chip, options = {}) {
      const device = await deviceOn(where, options);
      const state = await enrol(device);
      expect(state).toBeInstanceOf(Uint8Array);
      return { ...device, state };
    }
    return { issuer, issuerKey, secretKey, sealingKey, bound, spent, verifierWith, deviceOn, enrol, member };
  }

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

  test("a changed register, a replayed quote and a revoked pseudonym are refused by name", async () => {
    const service = await startService();
    const revoked = new Set();
    const [first, second] = [
      await service.verifierWith({ isRevoked: (name) => revoked.has(name) }),
      await service.verifierWith(),
    ];
    const device = await service.member();
    const quote = (options = SHOP) => device.quote(first.challenge(), options);
    const verdictOn = async (answer, options = {}) => (await first.verifyQuote(await answer, options)).failedCheck;

    const answer = await quote();
    const racing = await Promise.all([first, second].map((verifier) => verifier.verifyQuote(answer)));
    expect(racing.map(({ failedCheck }) => failedCheck).sort()).toEqual(["nonce-spent", undefined]);
    expect(await verdictOn(join(sized(first.challenge()), splitSized(answer, 1).rest))).toBe("signature-proof");
    expect(await verdictOn(quote({ ...SHOP, pcrs: [0] }))).toBe("pcr-selection");
    expect(await verdictOn(quote({ ...SHOP, basename: "bank" }))).toBe("signature-proof");
    expect(await verdictOn(quote({ ...SHOP, message: "session" }))).toBe("signature-proof");
    expect(await verdictOn(device.quote((await service.verifierWith({ basename: "bank" })).challenge(), SHOP))).toBe(
      "token",
    );
    expect(service.spent.size).toBe(1);
    expect(await verdictOn(quote({ ...SHOP, message: "session" }), { message: "session" })).toBeUndefined();

    revoked.add(racing.find(({ accepted }) => accepted).pseudonym);
    expect(await verdictOn(quote())).toBe("revoked-pseudonym");
    await chip.measure("a rootkit");
    expect(await verdictOn(quote())).toBe("pcr-values");
  });

  test("an answer is not accepted if its nonce expires while the store is asked, or the store says neither yes nor no", async () => {
    const service = await startService();
    const device = await service.member();
    const verdictWith = async (spend) => {
      const verifier = await service.verifierWith({ nonces: { spend } });
      return verifier.verifyQuote(await device.quote(verifier.challenge(), SHOP));
    };
    await expect(verdictWith(() => ({ changes: 0 }))).rejects.toThrow(/true or false/);
    const slowly = (_, expiresAt) => Boolean(vi.useFakeTimers({ toFake: ["Date"], now: expiresAt }));
    expect((await verdictWith(slowly)).failedCheck).toBe("token-expired");
  });

  test("the forged quote is refused by name, and the TPM will not sign one that has the guard", async () => {
    const service = await startService();
    const [verifier, { state, tpm }] = [await service.verifierWith(), await service.member()];
    await chip.measure("a rootkit");
    const token = verifier.challenge();
    const nonce = createHash("sha256").update(token).digest();
    const given = {
      host: await Host.load(state, QUIET),
      tpm: tpm.typedRole("ecdaa"),
      nonce,
      basename: "shop",
      claimed: good,
    };
    const { quote } = await forgeQuote({ ...given, isGuarded: false });
    const asked = { issuerKey: service.issuerKey, quote, nonce, basename: "shop", pcrs: good, profile: "surrey" };
    expect((await load()).verifyQuote(asked).accepted).toBe(true);
    expect((await verifier.verifyQuote(join(sized(token), quote))).failedCheck).toBe("guard");
    await expect(forgeQuote({ ...given, isGuarded: true })).rejects.toThrow(/TPM_RC_TICKET/);

    // A hash sequence gives no ticket for data that starts with the marker either.
    const long = join(fromHex("80010000040f00000186ff544347"), new Uint8Array(1025));
    expect(hex((await given.tpm.hash(long)).bytes)).toMatch(/8024400000070000$/);
    await tpm.close();
  });

  test("without a basename, two quotes share only the TPM's report, and that has nothing of this TPM alone", async () => {
    const service = await startService();
    const verifier = await service.verifierWith({ basename: null });
    const [one, another] = [await service.member(chip), await service.member(other)];
    const partsOf = async (device) => {
      const answer = await device.quote(verifier.challenge(), { pcrs: [0, 7] });
      expect(await verifier.verifyQuote(answer)).toEqual({ accepted: true, pseudonym: null });
      const {
        strings: [, attest],
        rest,
      } = splitSized(answer, 2);
      const runs = Array.from({ length: rest.length - 7 }, (_, at) => hex(rest.subarray(at, at + 8)));
      // Bytes 10 to 26 are the clock and the counts of resets.
      return { runs, resets: attest.readUInt32BE(18), fixed: hex(join(attest.subarray(0, 10), attest.subarray(27))) };
    };
    const [first, second, foreign] = [await partsOf(one), await partsOf(one), await partsOf(another)];
    expect(first.runs.filter((run) => second.runs.includes(run))).toEqual([]);
    expect([second.fixed, foreign.fixed]).toEqual([first.fixed, first.fixed]);
    // Under the owner's hierarchy the count would have a mask of 32 bits.
    expect(Math.max(first.resets, foreign.resets)).toBeLessThan(1000);
  });

  test("a key that cannot leave the TPM is certified anonymously, and one that can is refused", async () => {
    const service = await startService();
    const [verifier, device] = [await service.verifierWith({ pcrs: undefined }), await service.member()];
    async function verdictOn(attributes) {
      chip.tool("createprimary", "-G", "ecc256:ecdsa", "-a", `${attributes}sensitivedataorigin|userwithauth|sign`);
      const answer = await device.certify(verifier.challenge(), { handle: 0x80000000, basename: "shop" });
      const publicArea = await device.tpm.readPublic(0x80000000);
      chip.tool("flushcontext", "-t");
      const { accepted, failedCheck, ...verdict } = await verifier.verifyCertification(answer);
      expect(verdict.publicArea).toEqual(accepted ? publicArea : undefined);
      return failedCheck;
    }
    expect(await verdictOn("fixedtpm|fixedparent|")).toBeUndefined();
    expect(await verdictOn("")).toBe("key-attributes");
    await expect(verifier.verifyQuote(new Uint8Array())).rejects.toThrow(/the option pcrs/);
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

  test("the example gives its verdicts, though every party restarts before each request", async () => {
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
