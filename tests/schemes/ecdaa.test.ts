// ECDAA with the software TPM: joins, quotes, the forged quote, and `load`. tests/node/attestation.test.ts has a real TPM.
import { createHash } from "node:crypto";
import { run } from "attestlab";
import { Host, Issuer, load } from "attestlab/ecdaa";
import { parsePcrValues } from "attestlab/service";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { forgeQuote } from "../../scripts/tpm/forgery.mjs";
import { BUILDS, onCore, RecordedCore } from "../support/builds.ts";
import { bigEndian, counting, fieldOf, flipBit, fromHex, hex, join, text, withField } from "../support/bytes.ts";
import { ecdaaParties } from "../support/daa-parties.ts";
import { caught, playOn, QUOTE_OF_ZEROS, ZEROS } from "../support/play.ts";
import { withShortNonce } from "../support/short-nonce.ts";

const ONES = "ff".repeat(32);
const refused = (failedCheck) => ({ accepted: false, failedCheck });
const sha256 = (...parts) =>
  new Uint8Array(
    createHash("sha256")
      .update(join(...parts))
      .digest(),
  );
const sized = (bytes) => join(bigEndian(bytes.length, 2), bytes);

test.each([24, 100])("a file of expected values with register %i is refused at that line", (register) => {
  expect(() => parsePcrValues(`sha256:\n${register}: ${ONES}`)).toThrow("line 2 has a register above 23");
});

test("bn-p256 is the default for keys to keep too, with its warning", async () => {
  const warnings = [];
  expect((await Issuer.create({ onWarning: (message) => warnings.push(message) })).target).toBe("ecdaa/bn-p256");
  expect(warnings).toEqual([expect.stringContaining("About 100 bits")]);
});

describe.each(["bn-p256", "bn-p638"])("%s", (set) => {
  const target = resolveTarget(`ecdaa/${set}`);
  const open = () => RecordedCore.open(`ecdaa-${set}`);

  test.each(BUILDS)("$label: quotes and long messages are accepted, and the native build agrees", (build) =>
    onCore(`ecdaa-${set}`, build, async (recorded) => {
      for (const options of [
        { quote: QUOTE_OF_ZEROS },
        { quote: QUOTE_OF_ZEROS, basename: null },
        { message: counting(2000) },
      ]) {
        expect((await playOn(recorded, target, options)).rejection).toBeNull();
      }
    }),
  );

  test("a flip in any field of a quote's messages, and any other length, is rejected", async () => {
    const recorded = await open();
    const { messages } = await playOn(recorded, target, { quote: QUOTE_OF_ZEROS });
    for (const [index, { phase, name, bytes, fields }] of messages.entries()) {
      if (phase !== "sign" || (set === "bn-p638" && name !== "quote")) continue;
      const flips = fields.map(({ end }) => flipBit(bytes, 8 * end - 8));
      for (const altered of [...flips, bytes.slice(0, -1), join(bytes, Uint8Array.of(0))]) {
        const tamper = (_, at) => (at === index ? altered : undefined);
        expect((await playOn(recorded, target, { quote: QUOTE_OF_ZEROS, tamper })).accepted, name).toBe(false);
      }
    }
  });

  test("a quote is held to its registers, values, nonce, message and basename", async () => {
    const { verifier, member } = await ecdaaParties({ set });
    const { quote, attest, leak } = await member();
    const quoted = quote("m", "0,7", "shop");
    const verdictOn = (change, expected = ZEROS, basename = "shop") =>
      verifier.verifyQuoteWithNonce({ ...quoted, ...change }, expected, basename).failedCheck;
    expect(verdictOn({})).toBeUndefined();
    expect(verdictOn({}, { ...ZEROS, 7: ONES })).toBe("pcr-values");
    // These registers hold the same values, so only the selection tells them apart.
    expect(verdictOn({}, { 0: ZEROS[0], 8: ZEROS[0] })).toBe("pcr-selection");
    expect(verdictOn({ nonce: counting(32) })).toBe("signature-proof");
    expect(verdictOn({ message: "n" })).toBe("signature-proof");
    expect(verdictOn({}, ZEROS, "bank")).toBe("signature-proof");
    expect(verdictOn({}, ZEROS, null)).toBe("length");
    expect(verdictOn({ quote: withField(quoted.quote, "attest", flipBit(fieldOf(quoted.quote, "attest"), 56)) })).toBe(
      "report-type",
    );

    expect(verifier.verifyQuote(quoted.quote, "m", ZEROS, "shop").accepted).toBe(true);
    expect(caught(() => verifier.verifyQuote(quoted.quote, "m", ZEROS, "shop")).code).toBe("OUT_OF_ORDER");
    expect(verdictOn({ quote: attest("m", "shop").signature })).toBe("report-type");
    verifier.revoke(leak());
    expect(verdictOn({})).toBe("rogue");
    expect(verifier.verifyQuoteWithNonce(quote("m", [0, 7]), ZEROS)).toEqual(refused("rogue"));
  });

  test("a host commits again when the TPM drops a zero from its nonce, and gives up after 16 tries", async () => {
    for (const [quote, name] of [
      [undefined, "sign-response"],
      [QUOTE_OF_ZEROS, "quote-response"],
    ]) {
      for (const [times, failedCheck] of [
        [15, undefined],
        [16, "tpm-nonce"],
      ]) {
        let left = times;
        const tamper = (message) => (message.name === name && left-- > 0 ? withShortNonce(message) : undefined);
        expect((await playOn(await open(), target, { quote, tamper })).rejection?.failedCheck).toBe(failedCheck);
      }
    }
  });

  test("load's issuer certifies a typed host, and load verifies what that signs", async () => {
    const ecdaa = await load(set);
    const { publicKey, secretKey } = ecdaa.generateKey();
    const { tpm } = await (await ecdaaParties({ set })).platform();
    const host = await Host.create({ set, onWarning() {} });
    const prove = (command) => tpm.sign(host.forwardDigest(tpm.hash(host.forwardCommitment(tpm.commit(command)))));
    expect(host.trust(publicKey).accepted).toBe(true);
    host.attach(join(fromHex("80000000"), tpm.publicKey().bytes));
    host.startJoin();
    const request = host.forwardResponse(prove(host.forwardRequest(text("any nonce")))).bytes;
    expect(ecdaa.issue({ secretKey, request, nonce: "another" })).toEqual(refused("join-proof"));
    const { credential, proof } = ecdaa.issue({ secretKey, request, nonce: "any nonce" });
    expect(ecdaa.checkCredential({ issuerKey: publicKey, request, credential, proof })).toEqual({ accepted: true });
    expect(host.finishJoin(join(credential, proof)).accepted).toBe(true);

    const nonce = counting(32);
    const signature = host.finishSign(prove(host.startSign(nonce, "m", "shop")));
    const given = {
      issuerKey: publicKey,
      signature: signature.bytes,
      message: join(nonce, text("m")),
      basename: "shop",
    };
    const pseudonym = fieldOf(signature, "K");
    expect(ecdaa.verify(given)).toEqual({ accepted: true, pseudonym });
    expect(ecdaa.verify({ ...given, revokedKeys: tpm.leakSecret().bytes })).toEqual(refused("rogue"));
    expect(ecdaa.verify({ ...given, revokedPseudonyms: [pseudonym] })).toEqual(refused("revoked-pseudonym"));
    expect(ecdaa.verify(given).accepted, "a list lasts for one call").toBe(true);
    expect(ecdaa.verify({ ...given, issuerKey: ecdaa.generateKey().publicKey })).toEqual(refused("credential"));
    expect(ecdaa.verify({ ...given, issuerKey: flipBit(publicKey, 8 * publicKey.length - 8) })).toEqual(
      refused("key-proof"),
    );
    expect(ecdaa.verify({ ...given, signature: new Uint8Array(30_000_000) }).accepted).toBe(false);
    const { signature: one, message, ...trust } = given;
    const signatures = [message, "other"].map((each) => ({ signature: one, message: each }));
    expect(ecdaa.verifyBatch({ ...trust, signatures, revokedPseudonyms: pseudonym })).toEqual(
      ["revoked-pseudonym", "signature-proof"].map(refused),
    );
  });
});

describe("the forged quote", async () => {
  const claimed = { 7: ONES };
  const { verifier, publicKey, member } = await ecdaaParties({});
  const given = { ...(await member()), nonce: counting(32), basename: "shop", claimed };

  test("it passes in Surrey's profile, which is read only on request", async () => {
    const { quote } = await forgeQuote({ ...given, isGuarded: false });
    const [ecdaa, { nonce }] = [await load(), given];
    const asked = { issuerKey: publicKey.bytes, quote, nonce, basename: "shop", pcrs: claimed };
    expect(ecdaa.verifyQuote({ ...asked, profile: "surrey" }).accepted).toBe(true);
    expect(ecdaa.verifyQuote(asked)).toEqual(refused("guard"));
    expect(verifier.verifyQuoteWithNonce({ quote, nonce, message: "" }, claimed, "shop")).toEqual(refused("guard"));
  });

  test("with the guard, the TPM will not sign it", async () => {
    expect(await forgeQuote({ ...given, isGuarded: true })).toEqual(refused("ticket"));
  });

  test("a verifier takes one profile, and not both", async () => {
    const { quote, nonce } = given.quote("", [0, 7], "shop");
    const asked = { issuerKey: publicKey.bytes, quote: quote.bytes, nonce: nonce.bytes, basename: "shop", pcrs: ZEROS };
    expect((await load()).verifyQuote({ ...asked, profile: "surrey" })).toEqual(refused("signature-proof"));
    const revokedReportPseudonyms = fieldOf(quote, "K");
    expect((await load()).verifyQuote({ ...asked, revokedReportPseudonyms })).toEqual(refused("revoked-pseudonym"));
  });
});

test("a certification names its key, which must be unable to leave the TPM", async () => {
  // With the TPM's key leaked, the test can play a TPM that has other keys to certify.
  const ORDER = 0xfffffffffffcf0cd46e5f25eee71a49e0cdc65fb1299921af62d536cd10b500dn;
  const { publicKey, member } = await ecdaaParties({});
  const { host, tpm } = await member();
  const [ecdaa, nonce, f] = [await load(), counting(32), BigInt(`0x${hex(tpm.leakSecret().bytes)}`)];
  function certify(publicArea) {
    const committing = host.startCertify(nonce, "", 0x81000001);
    const committed = tpm.commit(committing);
    // With r = 1 the commitment is the point that the host named.
    const command = host.forwardCommitment(withField(committed, "E", fieldOf(committing, "P1")));
    expect(hex(fieldOf(command, "handle"))).toBe("8100000180000000");
    const attest = join(
      fromHex("ff544347801700000000"),
      new Uint8Array(25),
      sized(join(fromHex("000b"), sha256(publicArea))),
      fromHex("0000"),
    );
    const k = counting(32, 1);
    const h = BigInt(`0x${hex(sha256(k, sha256(fieldOf(command, "q").slice(2), sha256(attest))))}`);
    const parameters = join(sized(attest), fromHex("001a000b"), sized(k), sized(bigEndian((1n + h * f) % ORDER, 32)));
    const body = join(bigEndian(parameters.length, 4), parameters, fromHex("00000100000000010000"));
    return host.finishReport(join(fromHex("8002"), bigEndian(10 + body.length, 4), new Uint8Array(4), body)).bytes;
  }
  const verdictOn = (certified, publicArea = certified) =>
    ecdaa.verifyCertification({ issuerKey: publicKey.bytes, certification: certify(certified), publicArea, nonce });
  const areaWith = (attributes) => join(fromHex(`0023000b${attributes}`), counting(80));
  expect(verdictOn(areaWith("00040072"))).toEqual({ accepted: true, pseudonym: null });
  expect(verdictOn(areaWith("00040060"), areaWith("00040072"))).toEqual(refused("key-name"));
  for (const attributes of ["00040070", "00040062", "00040052"]) {
    expect(verdictOn(areaWith(attributes))).toEqual(refused("key-attributes"));
  }
});

describe("the issuer", () => {
  test("it takes only admitted keys, each answer once, and the same key again", async () => {
    const { issuer, verifier, platform, member } = await ecdaaParties({});
    expect(issuer.request((await platform({ admit: false })).host.startJoin())).toEqual(refused("admitted"));
    const { respond, join: joinAgain, attest } = await member();
    const before = attest("m", "shop");
    const response = respond();
    expect(issuer.issue(response).accepted).toBe(true);
    expect(issuer.issue(response)).toEqual(refused("pending-nonce"));
    expect(joinAgain().outcome.accepted).toBe(true);
    expect(verifier.link(before, attest("m", "shop"), "shop")).toEqual({ accepted: true, linked: true });
  });

  test("one endorsement key gets one ECDAA key certified, also after a restart", async () => {
    const parties = await ecdaaParties({});
    const [first, second] = [await parties.platform({ admit: false }), await parties.platform({ admit: false })];
    function joinOn(issuer, { host, tpm, signCommand }, id) {
      const nonce = issuer.call("requestEndorsed", host.startJoin(), id);
      return issuer.issue(host.forwardResponse(tpm.sign(signCommand(host.forwardRequest(nonce))))).failedCheck;
    }
    expect(joinOn(parties.issuer, first, counting(32))).toBeUndefined();
    const issuer = await Issuer.load(parties.issuer.save(), { onWarning() {} });
    expect(joinOn(issuer, second, counting(32))).toBe("one-key-per-tpm");
    expect(joinOn(issuer, first, counting(32))).toBeUndefined();
    expect(joinOn(issuer, second, counting(32, 1))).toBeUndefined();
    expect(first.tpm.endorse()).toEqual(refused("endorsement-certificate"));
  });
});

test("the software TPM takes only a basename's point and SHA-256's registers", async () => {
  const { host, tpm } = await (await ecdaaParties({})).member();
  const command = host.startQuote(counting(32), "", [7], "shop");
  expect(tpm.commit(withField(command, "y2", flipBit(fieldOf(command, "y2"), 100)))).toEqual(refused("on-curve"));
  const quoting = host.forwardCommitment(tpm.commit(command));
  expect(tpm.quote(withField(quoting, "bank", fromHex("00000001000403")))).toEqual(refused("tpm-format"));
  expect(tpm.hash(quoting)).toEqual(refused("tpm-code"));
});

test("a basename has 1 to 124 bytes, and a message up to 1 MiB", async () => {
  expect((await run("ecdaa", { basename: counting(124), message: new Uint8Array(2 ** 20) })).accepted).toBe(true);
  await expect(run("ecdaa", { basename: counting(125) })).rejects.toMatchObject({
    code: "LIMIT",
    message: /124 bytes/,
  });
  await expect(run("ecdaa", { basename: "" })).rejects.toThrow(/cannot be empty/);
});

test("a run quotes the registers that it is given, and no other scheme seems to", async () => {
  expect(await run("ecdaa", { pcrs: "7, 0" })).toMatchObject({
    accepted: true,
    quote: { pcrs: [0, 7], valuesFrom: "tpm" },
  });
  expect((await run("ecdaa", { expectedPcrs: { 7: ONES } })).rejection.failedCheck).toBe("pcr-values");
  await expect(run("ecdaa", { pcrs: [1], expectedPcrs: ZEROS })).rejects.toThrow(/no expected value for register 1/);
  await expect(run("daa-opt", { pcrs: [7] })).rejects.toThrow(/has no quotes\. That is for ecdaa/);
  for (const pcrs of ["", "24", "7-0", "sha1:7", "0,,x", [], [1.5], [-1], 7]) {
    await expect(run("ecdaa", { pcrs })).rejects.toThrow(/pcrs must be registers/);
  }
});

test("load refuses what would look like a check and be none", async () => {
  const ecdaa = await load();
  const given = { issuerKey: ecdaa.generateKey().publicKey, signature: new Uint8Array(356), message: "" };
  const quoted = { issuerKey: given.issuerKey, quote: [], pcrs: ZEROS };
  for (const [work, words] of [
    [() => ecdaa.verify({ ...given, revokedKey: [] }), /no option "revokedKey"/],
    [() => ecdaa.verify({ ...given, revokedKeys: new Uint8Array(33) }), /must have 32 bytes/],
    [() => ecdaa.verify({ ...given, revokedPseudonyms: new Uint8Array(65) }), /Without a basename/],
    [() => ecdaa.verifyQuote({ ...quoted, revokedPseudonyms: [] }), /no option "revokedPseudonyms"/],
    [() => ecdaa.verifyQuote(quoted), /Give the nonce/],
    [() => ecdaa.verifyQuote({ ...quoted, nonce: counting(32), label: "x" }), /Give the nonce/],
    [() => ecdaa.verifyQuote({ ...quoted, nonce: counting(32), pcrs: {} }), /at least one register/],
    [() => ecdaa.verifyQuote({ ...quoted, nonce: counting(32), profile: "any" }), /profile must be/],
    [() => ecdaa.issue({ secretKey: new Uint8Array(64), request: [], nonce: "" }), /no issuer's secret key/],
  ]) {
    expect(caught(work)).toMatchObject({ code: "BAD_ARGUMENT", message: expect.stringMatching(words) });
  }
});
