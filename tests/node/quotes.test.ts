/** @module-tag full */
// attestlab/service against swtpm: what a member's quote or certification proves, and what it reveals.
import { createHash } from "node:crypto";
import { Host, load } from "attestlab/ecdaa";
import { describe, expect, test, vi } from "vitest";
import { sized, splitSized } from "../../dist/schemes/shared/tpm2/structures.js";
import { forgeQuote } from "../../scripts/tpm/forgery.mjs";
import { fromHex, hex, join } from "../support/bytes.ts";
import { HAS_TPM_TOOLS } from "../support/genuine-tpm.ts";
import { QUIET, SHOP, useTpms } from "../support/service.ts";

describe.runIf(HAS_TPM_TOOLS)("with swtpm", () => {
  let chip, other, good, startService;
  useTpms((tpms) => ({ chip, other, good, startService } = tpms));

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
});
