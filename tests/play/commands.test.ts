/** @module-tag full */
// The commands and the examples, as a user types them.
import { once } from "node:events";
import { existsSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { scratchFolder, start, startCli } from "../support/child.ts";
import { listenOnLoopback, startListening } from "../support/sides.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const inScratch = { cwd: scratch.path };
const words = (line) => line.split(" ");
const attestlab = (line) => startCli(words(line), inScratch).ended;

async function expectCommand(line, status, printed = "") {
  const ended = await attestlab(line);
  expect(ended, ended.stderr).toMatchObject({ status });
  expect(status === 2 ? ended.stderr : ended.stdout).toContain(printed);
  return ended;
}

describe("the command line", () => {
  test("a card and a reader", async () => {
    const reader = await startListening(words("stern --as reader"), inScratch);
    await expectCommand(`play stern --as card --connect ${reader.port}`, 0, "Accepted: keygen, identify");
    expect(await reader.ended).toMatchObject({ status: 0, stdout: expect.stringContaining("card → reader") });
  });

  test("an issuer, a platform and a verifier, from the first key to a revocation", async () => {
    await expectCommand("init ecc-daa/bn-p256 --as issuer --state issuer --out issuer.json", 0);
    await expectCommand("init ecc-daa/bn-p256 --as tpm,host --state platform --out tpm.json", 0);
    await expectCommand("init ecc-daa/bn-p256 --as verifier --state verifier", 0);
    await expectCommand("trust issuer.json --state verifier", 0, "Pinned");
    await expectCommand("admit tpm.json --state issuer", 0, "Admitted");

    const issuer = await startListening(words("ecc-daa --as issuer --state issuer --serve --json"), inScratch);
    const verifier = await startListening(
      words("ecc-daa --as verifier --state verifier --serve --websocket --basename shop"),
      inScratch,
    );
    const platform = "play ecc-daa --as tpm,host --state platform --timeout 170 --connect";
    await expectCommand(`${platform} 127.0.0.1:${issuer.port}`, 0, "Accepted: setup, join");
    await expectCommand("members --state issuer", 0, "1 member, 1 joined.");
    for (const file of ["a.json", "b.json"]) {
      await expectCommand(
        `${platform} ws://127.0.0.1:${verifier.port} --attestation ${file} --basename shop`,
        0,
        "Accepted: sign, verify",
      );
    }
    const [refusal] = await once(
      new WebSocket(`ws://127.0.0.1:${verifier.port}`, { origin: "http://page.test" }),
      "error",
    );
    expect(refusal.message).toContain("401");
    for (const { child } of [issuer, verifier]) child.kill();
    expect(JSON.parse((await issuer.ended).stdout)).toMatchObject({ accepted: true, phases: ["setup", "join"] });
    expect((await verifier.ended).stdout).toMatch(/^(\S+ {2}Accepted: sign, verify .*pseudonym.*\n){2}$/);

    await expectCommand("link a.json b.json --state verifier", 0, "Linked");
    await expectCommand("leak --state platform --out leak.json", 0);
    if (process.platform !== "win32") expect(statSync(join(scratch.path, "leak.json")).mode & 0o777).toBe(0o600);
    await expectCommand("revoke leak.json --state issuer", 0, "Added 1 revocation");
    await expectCommand("revocations --state issuer --out list.json", 0);
    await expectCommand("revoke list.json --state verifier", 0, "The list now has 1");
    const restarted = await startListening(words("ecc-daa --as verifier --state verifier"), inScratch);
    await expectCommand(`${platform} ${restarted.port}`, 1, "The check rogue failed");
    expect(await restarted.ended).toMatchObject({ status: 1 });

    await expectCommand("remove list.json --state verifier", 0, "Removed 0 pins, 0 members and 1 revocation.");
    const forgiving = await startListening(words("ecc-daa --as verifier --state verifier"), inScratch);
    await expectCommand(`${platform} ${forgiving.port}`, 0, "Accepted: sign, verify");
    const [id] = (await expectCommand("members --state issuer", 0)).stdout.split(" ");
    await expectCommand(`remove ${id.slice(0, 16)} --state issuer`, 0, "1 member");
    await expectCommand("remove tpm.json --state issuer", 2, "neither pinned nor admitted");
    await expectCommand("remove issuer.json --state platform", 2, "would lose its credential");
    await expectCommand("remove issuer.json --state platform --force", 0, "Removed 1 pin");
  });

  test("init does not pass over rounds that its state will not keep", async () => {
    const init = (rounds) => attestlab(`init stern/toy --as reader --state rounds.state --rounds ${rounds}`);
    expect([(await init(5)).status, (await init(5)).status]).toEqual([0, 0]);
    expect(await init(9)).toMatchObject({ status: 2, stderr: expect.stringContaining("was made with 5 rounds") });
  });

  test("bench --loopback times play beside the direct run, and counts its framing", async () => {
    const { stdout } = await expectCommand("bench schnorr --seconds 0.05 --loopback --json", 0);
    const [cost] = JSON.parse(stdout).loopback;
    expect(cost).toMatchObject({ target: "schnorr/bn-p256", messages: 3, messageBytes: 97 });
    expect(cost.wireBytes).toBeGreaterThan(97 + 3 * 5);
    expect(Math.min(cost.directMs, cost.loopbackMs)).toBeGreaterThan(0);
  });

  test.each([
    ["play stern --as card --state unmade", "--listen or --connect"],
    ["play stern --as card --connect 70000", "from 1 to 65535"],
    ["play stern --as reader --listen 0 --phase identfy --state unmade", 'Did you mean "identify"'],
    ["init stern --as card --state -", "must be a file"],
    ["init stern --as card --state unmade --out key.pdf", "promises PDF"],
    ["members --state unmade", "no such file"],
    ["init stern --as card --state unmade --out ./unmade", "is the state file"],
  ])("%s is wrong usage, and makes no file", async (line, printed) => {
    await expectCommand(line, 2, printed);
    expect(existsSync(join(scratch.path, "unmade"))).toBe(false);
  });

  test("a server that stalls, or a port that is taken, ends the command with a named error", async () => {
    const port = await listenOnLoopback(() => {});
    const { stdout } = await expectCommand(`play stern --as card --connect ${port} --timeout 1 --json`, 2);
    expect(JSON.parse(stdout)).toMatchObject({ accepted: false, error: { code: "TIMEOUT" } });
    await expectCommand(`play stern --as reader --listen ${port}`, 2, "the port is in use");
  });
});

describe("the examples", () => {
  const cwd = join(scratch.path, "examples");
  mkdirSync(cwd);

  function example(path, ...args) {
    const started = start(process.execPath, [fromRoot(`examples/${path}.mjs`), ...args], { cwd });
    onTestFinished(() => void started.child.kill("SIGKILL"));
    return { ...started, port: () => started.prints("stdout", /(?<=port )\d+(?=\.)/) };
  }

  test("a card and a reader", async () => {
    const reader = example("card-and-reader/reader", "0");
    const card = await example("card-and-reader/card", await reader.port()).ended;
    const [, key] = /accepted the key (\w{64})/.exec(card.stdout);
    expect(await reader.ended).toMatchObject({ status: 0, stdout: expect.stringContaining(`holds the key ${key}`) });
  });

  test("an issuer, a verifier, and a platform that joins today and attests tomorrow", async () => {
    const issuer = example("attestation/issuer", "0");
    const issuerPort = await issuer.port();
    const verifier = example("attestation/verifier", issuerPort, "0");
    const ports = [issuerPort, await verifier.port()];
    const twice = verifier.prints("stdout", /(Pseudonym \w+\.)[^]*\1/);
    expect(await example("attestation/platform", ...ports).ended).toMatchObject({ stdout: "Joined.\nAttested.\n" });
    issuer.child.kill("SIGINT");
    await issuer.ended;
    expect(await example("attestation/platform", ...ports).ended).toMatchObject({ status: 0, stdout: "Attested.\n" });
    await twice;
  });
});
