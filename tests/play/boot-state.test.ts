// Parties that quote, join by certificate, or keep their key in a real TPM.
import { createHash, randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openRealTpm } from "attestlab/real-tpm";
import { createVerifier } from "attestlab/service";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { BootState } from "../../dist/parties/state/boot-state.js";
import { sized } from "../../dist/schemes/shared/tpm2/structures.js";
import { quoteInput } from "../../dist/workers/boot-state.js";
import { LONG } from "../support/builds.ts";
import { join as joinBytes, text } from "../support/bytes.ts";
import { scratchFolder, startCli } from "../support/child.ts";
import { ecdaaParties } from "../support/daa-parties.ts";
import { HAS_TPM_TOOLS, startWorkshop } from "../support/genuine-tpm.ts";
import { ZEROS } from "../support/play.ts";
import { ACCEPTED, meet, openParty, PATIENT, refusedAs } from "../support/sides.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
let made = 0;
const newPath = () => join(scratch.path, `${made++}.state`);

const SHOP = { basename: "shop" };
const JOINING = { phases: "setup,join" };
const QUOTING = { ...SHOP, pcrs: [0, 7] };

async function joined(platform, ofIssuer = {}, ofVerifier = {}, verifierPath = undefined) {
  const issuer = await openParty(platform.target, "issuer", undefined, ofIssuer);
  const verifier = await openParty(platform.target, "verifier", verifierPath, ofVerifier);
  await verifier.trust(issuer.exportKey());
  expect(await meet(issuer, platform)).toMatchObject(ACCEPTED);
  return { issuer, verifier };
}

describe("with the software TPM", () => {
  test("a verifier's state keeps what it expects, and each side's own settings decide", async () => {
    const [platform, path] = [await openParty("ecdaa", "tpm,host"), newPath()];
    await (await joined(platform, {}, { expectedPcrs: ZEROS }, path)).verifier.close();
    const verifier = await openParty(undefined, undefined, path);
    expect(await meet(verifier, platform, SHOP, QUOTING)).toMatchObject(ACCEPTED);
    expect(await meet(verifier, platform, SHOP)).toMatchObject(refusedAs("report-type"));
    expect(await meet(verifier, platform, SHOP, { ...SHOP, pcrs: [7] })).toMatchObject(refusedAs("pcr-selection"));
    expect(await meet(verifier, platform, { pcrs: [7] })).toMatchObject(ACCEPTED);

    expect(await meet(verifier, platform, { ...QUOTING, phases: "sign" })).toMatchObject(ACCEPTED);
    expect((await meet(verifier, platform, { ...QUOTING, phases: "verify" }))[0]).toMatchObject({ proved: true });
  });

  test("a revoked key's quotes are refused, under a basename and without", async () => {
    const platform = await openParty("ecdaa", "tpm,host");
    const { verifier } = await joined(platform, {}, { expectedPcrs: ZEROS });
    await verifier.revoke(await platform.leak());
    // A quote's pseudonym is the signature's for about one basename in four, so several are tried.
    for (const basename of ["shop", "bank", "example.org", "a", "b", "c", null]) {
      const server = verifier.server({ ...PATIENT, basename });
      expect(await meet(server, platform, { ...QUOTING, basename })).toMatchObject(refusedAs("rogue"));
    }
  });

  test.each(["bn-p256", "bn-p638"])("so they are by the service, on %s", async (set) => {
    const { publicKey, member } = await ecdaaParties({ set });
    const [honest, rogue] = [await member(), await member()];
    for (const basename of ["shop", "example.org", null]) {
      const given = { set, issuerKey: publicKey.bytes, sealingKey: randomBytes(32), nonces: { spend: () => true } };
      const verifier = await createVerifier({
        ...given,
        pcrs: ZEROS,
        basename,
        revokedKeys: rogue.leak().bytes,
        onWarning() {},
      });
      const verdictOn = async ({ host, tpm }) => {
        const token = verifier.challenge();
        const committing = host.startQuote(createHash("sha256").update(token).digest(), "", [0, 7], basename);
        const quote = host.finishReport(tpm.quote(host.forwardCommitment(tpm.commit(committing))));
        return (await verifier.verifyQuote(joinBytes(sized(token), quote.bytes))).failedCheck;
      };
      expect([await verdictOn(honest), await verdictOn(rogue)]).toEqual([undefined, "rogue"]);
    }
  });

  test("a TPM on its own side quotes only the registers that it names", async () => {
    const [tpm, rest] = [await openParty("ecdaa", "tpm"), await openParty("ecdaa", "host,issuer,verifier")];
    expect(await meet(tpm, rest)).toMatchObject(ACCEPTED);
    // No party would ask so, so the other side's own refusal is set aside.
    vi.spyOn(BootState.prototype, "quoteFor").mockImplementation((pcrs) => quoteInput(pcrs, ZEROS));
    onTestFinished(() => vi.restoreAllMocks());
    expect(await meet(tpm, rest, { pcrs: [0, 7] })).toMatchObject(ACCEPTED);
    expect(await meet(tpm, rest, { pcrs: [0] }, { pcrs: [0, 7] })).toMatchObject(refusedAs("pcr-selection"));
  });

  test("an option that would protect nothing is refused", async () => {
    await expect(openParty("ecc-daa", "verifier", undefined, { expectedPcrs: ZEROS })).rejects.toThrow(/has no quotes/);
    await expect(openParty("ecdaa", "issuer", undefined, { expectedPcrs: ZEROS })).rejects.toThrow(/for a verifier/);
    await expect(openParty("ecdaa", "verifier", undefined, { roots: "" })).rejects.toThrow(/for an issuer/);
    await expect(openParty("daa-opt", "issuer", undefined, { roots: "" })).rejects.toThrow(/no join by certificate/);
    await expect(openParty("ecdaa", "issuer", undefined, { roots: [] })).rejects.toThrow(/no certificate among them/);
    await expect(openParty("ecdaa", "issuer,verifier", undefined, { expectedPcrs: ZEROS })).rejects.toThrow(
      /no issuer/,
    );
    await expect(openParty("ecdaa", "issuer", undefined, { endorsementKey: "p256" })).rejects.toThrow(/with roots/);
    const onWarning = vi.fn();
    await openParty("ecdaa", "verifier", undefined, { expectedPcrs: { 23: ZEROS[0] }, onWarning });
    expect(onWarning).toHaveBeenCalledWith(expect.stringContaining("can reset register 23"));
    const verifier = await openParty("ecdaa", "verifier");
    expect(() => verifier.server(QUOTING)).toThrow(/Give --expect/);
  });
});

describe.runIf(HAS_TPM_TOOLS)("with swtpm", { tags: ["full"] }, () => {
  let workshop, chip, other;
  beforeAll(async () => {
    workshop = startWorkshop();
    [chip, other] = [await workshop.makeTpm("chip", "maker"), await workshop.makeTpm("other")];
  });
  afterAll(() => workshop.close());

  async function standInOn({ socket }) {
    const standIn = await openRealTpm(socket);
    onTestFinished(() => standIn.close());
    return { standIn };
  }

  test.each(["ecdaa", "daa-opt"])(
    "a saved platform of %s finds its key after a reboot, under another handle",
    async (scheme) => {
      const path = newPath();
      const platform = await openParty(scheme, "tpm,host", path, await standInOn(chip));
      const { verifier } = await joined(platform);
      const [{ pseudonym }] = await meet(verifier, platform, SHOP);
      await expect(platform.leak()).rejects.toThrow(/never gives it out/);
      await platform.close();

      await chip.reboot();
      for (let taken = 0; taken < 2; taken++) chip.tool("createprimary", "-G", "ecc");
      for (const [options, expected] of [
        [await standInOn(chip), { accepted: true }],
        [
          await standInOn(other),
          { code: "BAD_STATE", message: expect.stringContaining("does not have this platform's key") },
        ],
        [{}, { code: "BAD_ARGUMENT", message: expect.stringContaining("in a real TPM") }],
      ]) {
        const again = await openParty(undefined, undefined, path, options);
        const [ofVerifier, ofPlatform] = await meet(verifier, again, SHOP);
        expect([ofPlatform, ofVerifier.pseudonym]).toMatchObject([expected, expected.accepted && pseudonym]);
        await again.close();
      }
      await chip.reboot();
    },
  );

  test("a state takes no real TPM in place of its software one, and no swtpm that would forget", async () => {
    const path = newPath();
    await (await openParty("ecdaa", "tpm,host", path)).close();
    await expect(openParty("ecdaa", "tpm,host", path, await standInOn(chip))).rejects.toThrow(/has a software TPM/);
    await expect(openParty("ecdaa", "tpm,host", newPath(), await standInOn({ socket: "swtpm" }))).rejects.toThrow(
      /loses its keys/,
    );
  });

  test("an issuer with roots takes no TPM without a certificate, though it is admitted, nor a second key", async () => {
    const path = newPath();
    await (await openParty("ecdaa", "issuer", path, { roots: chip.roots })).close();
    let issuer = await openParty(undefined, undefined, path);
    for (const options of [{}, await standInOn(other)]) {
      const platform = await openParty("ecdaa", "tpm,host", undefined, options);
      await issuer.admit(platform.exportKey());
      expect(await meet(issuer, platform, {}, JOINING)).toMatchObject(refusedAs("endorsement-certificate"));
    }
    expect(() => issuer.server({ admitAnyone: true })).toThrow(/has roots/);

    const { standIn } = await standInOn(chip);
    const unasking = await openParty("ecdaa", "tpm,host", undefined, { standIn });
    expect(await meet(issuer, unasking)).toMatchObject(refusedAs("named-join"));
    const renamed = { ...standIn, playerFor: (target) => standIn.playerFor(target, { keyName: "second" }) };
    // This TPM ignores the kind that the issuer names.
    const bySecondKind = {
      ...standIn,
      playerFor(target) {
        const player = renamed.playerFor(target);
        return { call: (step, inputs) => player.call(step, step === "endorse" ? [text("p384")] : inputs) };
      },
    };
    for (const [player, expected] of [
      [bySecondKind, refusedAs("endorsement-kind")],
      [standIn, ACCEPTED],
      [standIn, ACCEPTED],
      [renamed, refusedAs("one-key-per-tpm")],
    ]) {
      const platform = await openParty("ecdaa", "tpm,host", undefined, { standIn: player });
      expect(await meet(issuer.server(PATIENT), platform, JOINING)).toMatchObject(expected);
      await issuer.close();
      issuer = await openParty(undefined, undefined, path);
    }
    expect((await issuer.members()).map((member) => member.joined)).toEqual([false, false, true]);
    await expect(issuer.remove((await issuer.members())[2].id)).rejects.toThrow(/has roots/);
  });

  test.runIf(LONG)("the commands of the manual take a device from its join to a refused boot", async () => {
    const started = (line) => startCli(line.split(" "), { cwd: workshop.folder });
    const type = async (line, status = 0) => {
      const ended = await started(line).ended;
      expect(ended.status, `${line}\n${ended.stderr}`).toBe(status);
      return ended.stdout;
    };
    async function serve(line) {
      const server = started(`${line} --listen 0 --serve`);
      onTestFinished(() => void server.child.kill("SIGKILL"));
      return (await server.prints("stderr", /Listening on \S+(?= )/)).split(":").at(-1);
    }
    writeFileSync(workshop.path("roots.pem"), chip.roots);
    const device = `ecdaa --as tpm,host --state device.state --tpm swtpm:path=${chip.socket}`;
    await type("init ecdaa --as issuer --state issuer.state --roots roots.pem --out issuer.json");
    await type(`init ${device} --pcrs 0,7 --pcrs-out good.txt`);
    expect(readFileSync(workshop.path("good.txt"), "utf8").replace(/\s/g, "")).toBe(
      `${chip.tool("pcrread", "sha256:0,7")}`.replace(/\s/g, ""),
    );
    expect(await type(`init ${device} --pcrs 0,7 --pcrs-out -`)).toBe(readFileSync(workshop.path("good.txt"), "utf8"));
    await type("init ecdaa --as verifier --state verifier.state --expect good.txt");
    for (const name of ["device", "verifier"]) await type(`trust issuer.json --state ${name}.state`);
    await type(`play ${device} --phase join --connect ${await serve("play ecdaa --as issuer --state issuer.state")}`);
    const port = await serve("play ecdaa --as verifier --state verifier.state --basename shop");
    const attesting = `play ${device} --connect ${port} --basename shop --pcrs 0,7`;
    expect(await type(attesting)).toMatch(/quote[^]*Accepted/);
    const { quote } = JSON.parse(
      await type(`run ecdaa --tpm ${chip.socket} --roots roots.pem --expect good.txt --json`),
    );
    expect(quote).toMatchObject({ pcrs: [0, 7], valuesFrom: "user" });
    await chip.measure("a rootkit");
    expect(await type(attesting, 1)).toMatch(/pcr-values/);
  });
});
