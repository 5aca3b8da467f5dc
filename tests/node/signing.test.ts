// keygen, sign and verify, in the library and as commands.
import { createReadStream, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { keygen, sign, verify } from "attestlab";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { LONG } from "../support/builds.ts";
import { counting } from "../support/bytes.ts";
import { runScript, scratchFolder, startCli } from "../support/child.ts";

const folder = scratchFolder();
afterAll(folder.remove);
const at = (name) => join(folder.path, name);
const quiet = { onWarning() {} };

describe("the library", async () => {
  const keys = await keygen("cve-sig");
  const message = counting(200_000);
  const signature = await sign(message, keys.secretKey);

  test.each(["stern-sig", "veron-sig", "veron-jkpt-sig", "cve-sig/fsb-128+qc"])(
    "%s signs and verifies",
    async (target) => {
      const { secretKey, publicKey } = await keygen(target, quiet);
      const signed = await sign("é", secretKey, quiet);
      expect([
        (await verify("é", publicKey, signed, quiet)).accepted,
        (await verify("e", publicKey, signed, quiet)).accepted,
      ]).toEqual([true, false]);
    },
  );

  test("bytes, a Blob, a stream and a file are one message", async () => {
    writeFileSync(at("message"), message);
    for (const source of [
      Buffer.from(message),
      new Blob([message]),
      new Blob([message]).stream(),
      createReadStream(at("message")),
    ]) {
      expect(await verify(source, keys.publicKey, signature)).toEqual({ target: "cve-sig/modern-256", accepted: true });
    }
    await expect(sign(createReadStream(at("message"), "utf8"), keys.secretKey)).rejects.toThrow("must be bytes");
    await expect(sign(undefined, keys.secretKey)).rejects.toThrow("must be bytes");
  });

  const utf16 = (text) => Buffer.from(text, "utf16le");
  test("UTF-16 with no byte order mark is named as the likely cause", () =>
    expect(sign("m", utf16(keys.secretKey))).rejects.toThrow("may be UTF-16 without a byte order mark"));

  test.each(
    Object.entries({
      CRLF: (text) => text.replaceAll("\n", "\r\n"),
      CR: (text) => text.replaceAll("\n", "\r"),
      "a BOM": (text) => Buffer.from(`\ufeff${text}`),
      "UTF-16": (text) => utf16(`\ufeff${text}`),
      "UTF-16, big-endian": (text) => utf16(`\ufeff${text}`).swap16(),
      "blank lines and spaces": (text) => `\n\n${text.replaceAll("\n", " \u00a0\n\n\t")}`,
      "a quoted reply": (text) => `Hello: here it is.\n\n${text.replace(/^/gm, "> > ")}\n-- \nBye`,
      "itself twice": (text) => text + text,
      "dashes and new line breaks": (text) => text.replaceAll("-----", "—").replace(/^([\w+/]{40})/gm, "$1\n"),
    }),
  )("files with %s read like clean ones", async (_, mangle) => {
    expect((await verify("m", mangle(keys.publicKey), mangle(await sign("m", mangle(keys.secretKey))))).accepted).toBe(
      true,
    );
  });

  test("no changed character or cut of a signature file is accepted, or an error", async () => {
    const toy = await keygen("stern-sig/toy", { ...quiet, rounds: 2 });
    const text = await sign("m", toy.secretKey, quiet);
    const letters = [...text.matchAll(/[a-z0-9]/gi)].map(({ index }) => index);
    const changed = letters.map(
      (index) => text.slice(0, index) + (/x/i.test(text[index]) ? "y" : "x") + text.slice(index + 1),
    );
    for (const damaged of [...changed, ...letters.map((index) => text.slice(0, index))]) {
      expect((await verify("m", toy.publicKey, damaged, quiet)).accepted).toBe(false);
    }
  });

  test("a damaged key is an error, never another key", async () => {
    const damage = (text) => text.replace(/\n\n./, (found) => (found.endsWith("A") ? "\n\nB" : "\n\nA"));
    await expect(sign("m", damage(keys.secretKey))).rejects.toThrow("Cannot read the secret key: it is damaged");
    await expect(verify("m", keys.publicKey.replace("Rounds: 156", "Rounds: 1"), signature)).rejects.toMatchObject({
      code: "BAD_FILE",
    });
    await expect(verify("m", keys.publicKey + (await keygen("cve-sig")).publicKey, signature)).rejects.toThrow(
      "more than one",
    );
  });

  test("a forgeable set signs only with a warning", async () => {
    const onWarning = vi.fn();
    await sign("m", (await keygen("stern-sig/paper-768", quiet)).secretKey, { onWarning });
    await sign("m", keys.secretKey, { onWarning });
    expect(onWarning.mock.calls).toEqual([[expect.stringContaining("Forgeable")]]);
  });
});

describe("the commands", () => {
  const start = (...args) => startCli(args, { cwd: folder.path });
  const cli = (...args) => start(...args).ended;
  const FILE = "mon été.txt";

  beforeAll(async () => {
    writeFileSync(at(FILE), "hello");
    writeFileSync(at("empty"), "");
    expect(await cli("keygen", "stern-sig", "--out", "clé")).toMatchObject({ status: 0, stderr: "" });
    expect(await cli("sign", FILE, "--key", "clé.key", "--out", "good.sig")).toMatchObject({ status: 0, stderr: "" });
    writeFileSync(at("other.pub"), (await keygen("stern-sig")).publicKey);
    writeFileSync(at("cve.pub"), (await keygen("cve-sig")).publicKey);
    const good = readFileSync(at("good.sig"), "utf8");
    writeFileSync(at("cut.sig"), good.slice(0, 5000));
    writeFileSync(at("newer.sig"), good.replace("Format: 1", "Format: 2"));
    writeFileSync(at("huge"), "");
    truncateSync(at("huge"), 2 ** 30);
  });

  test.each([
    [FILE, "clé.pub", "good.sig", 0, "Good signature"],
    ["empty", "clé.pub", "good.sig", 1, "was changed"],
    [FILE, "other.pub", "good.sig", 1, "another key"],
    [FILE, "cve.pub", "good.sig", 1, "The signature is for stern-sig/modern-1280"],
    [FILE, "clé.pub", "cut.sig", 1, "damaged"],
    ["missing", "clé.pub", "cut.sig", 2, 'Cannot read "missing": there is no such file'],
    [FILE, "clé.key", "good.sig", 2, '"clé.key": it is a secret key, not a public key'],
    [FILE, "clé.pub", "newer.sig", 2, '"newer.sig": it has format 2'],
    [FILE, "huge", "good.sig", 2, "larger than 8 MiB"],
    [".", "clé.pub", "good.sig", 2, "it is a folder"],
  ])("verify %s with %s and %s exits with %i", async (file, pub, sig, status, says) => {
    const ended = await cli("verify", file, "--pub", pub, "--sig", sig);
    expect([ended.status, status === 2 ? ended.stderr : ended.stdout]).toEqual([status, expect.stringContaining(says)]);
  });

  test("an empty file, and standard input and output", async () => {
    const signing = start("sign", "-", "--key", "clé.key", "--out", "-");
    signing.child.stdin.end();
    writeFileSync(at("empty.sig"), (await signing.ended).stdout);
    expect(JSON.parse((await cli("verify", "empty", "--pub", "clé.pub", "--json")).stdout).accepted).toBe(true);
  });

  test("a secret key has mode 0600, and is replaced only by keygen --force", async () => {
    writeFileSync(at("old.key"), "mine", { mode: 0o644 });
    expect(await cli("keygen", "cve-sig", "--out", "old")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--force"),
    });
    expect([readFileSync(at("old.key"), "utf8"), readdirSync(folder.path).includes("old.pub")]).toEqual([
      "mine",
      false,
    ]);
    expect((await cli("keygen", "cve-sig", "--out", "old", "--force")).status).toBe(0);
    expect(["old.key", "clé.key"].map((name) => statSync(at(name)).mode & 0o777)).toEqual([0o600, 0o600]);

    for (const out of ["old.key", FILE]) {
      expect(await cli("sign", FILE, "--key", "clé.key", "--out", out)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("would replace"),
      });
    }
    expect((await cli("keygen", "stern", "--out", "x")).stderr).toContain("These do: stern-sig");
  });

  test.each([
    ["SIGINT", { status: 130 }],
    ["SIGKILL", { signal: "SIGKILL" }],
  ])("sign leaves no file after %s", async (signal, ending) => {
    const before = readdirSync(folder.path);
    const signing = start("sign", "-", "--key", "clé.key", "--out", "never.sig");
    await new Promise((resolve) => signing.child.stdin.write(new Uint8Array(4 << 20), resolve)); // it is reading now
    signing.child.kill(signal);
    expect(await signing.ended).toMatchObject(ending);
    expect(readdirSync(folder.path)).toEqual(before);
  });

  test("the resident size does not grow with the file", async () => {
    async function peakMib(size) {
      truncateSync(at("huge"), size);
      const commands = [
        ["sign", at("huge"), "--key", at("clé.key")],
        ["verify", at("huge"), "--pub", at("clé.pub")],
      ];
      const { stdout } = await runScript(`
        import { main } from "./dist/node/cli/main.js";
        for (const args of ${JSON.stringify(commands)}) await main(args);
        console.log(process.resourceUsage().maxRSS / 1024);`);
      expect(stdout).toContain("Good signature");
      return Number(stdout.trim().split("\n").at(-1));
    }
    expect((await peakMib(LONG ? 2 ** 30 : 2 ** 28)) - (await peakMib(2 ** 24))).toBeLessThan(20);
  });
});
