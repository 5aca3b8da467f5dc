import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { run } from "attestlab";
import { describe, expect, onTestFinished, test } from "vitest";
import { cli, scratchFolder, startCli } from "../support/child.ts";

async function json(...args) {
  const { status, stdout } = await cli(...args, "--json");
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

test.each(["list", "run", "bench", "keygen", "sign", "verify", "serve"])("%s --help", async (command) => {
  expect(await cli(command, "--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("--json") });
});

test("list", async () => {
  expect(await json("list")).toContainEqual(
    expect.objectContaining({
      target: "stern/paper-768+qc",
      family: "identification",
      roles: ["card", "reader"],
      phases: ["keygen", "identify"],
    }),
  );
  const { stdout } = await cli("list", "stern");
  expect(stdout).toMatch(/^stern\/modern-1280 .* 128 bits, strong/m);
  expect(stdout).toContain("A card without the key passes once in 2^16 tries.");
  expect(stdout).not.toContain("ecc-daa");
});

describe("run", () => {
  test.each([
    [[], {}],
    [["--no-basename"], { basename: null }],
    [["--basename", "", "--message", "héllo"], { basename: "", message: "héllo" }],
    [["--no-simd"], {}],
  ])("%j prints the library's transcript", async (flags, options) => {
    const [printed, expected] = [
      await json("run", "ECC-DAA", "--seed", "1", ...flags),
      await run("ecc-daa", { seed: "1", ...options }),
    ];
    expect(printed).toMatchObject({ target: "ecc-daa/bn-cps", accepted: true, fingerprint: expected.fingerprint });
    expect(printed.messages).toMatchObject(
      expected.messages.map(({ phase, from, to, name, size, hex }) => ({ phase, from, to, name, size, hex })),
    );
  });

  test("folds rounds unless asked, and shows fields and steps on request", async () => {
    const challenges = ({ stdout }) => stdout.match(/reader → card/g).length;
    const [short, full] = [await cli("run", "stern"), await cli("run", "stern", "--all", "--fields", "--steps")];
    expect([challenges(short), challenges(full)]).toEqual([1, 28]);
    expect(short.stdout).toMatch(/27 more rounds[^]*Accepted after 58 messages/);
    expect(full.stdout).toMatch(/Commitment .*s\n[^]*salt +20 B\n +[0-9a-f]{40}\n/);
  });

  test("says when a flag has no effect, and prints a seed as text", async () => {
    const { status, stdout, stderr } = await cli("run", "stern", "--basename", "x", "--seed", "\u001b[2J");
    expect([status, stderr]).toEqual([0, expect.stringContaining("--basename has no effect")]);
    expect(stdout).toContain('Seed "\\x1b[2J"');
  });
});

test("bench prints a table or JSON, and writes the file", async () => {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  const out = join(folder.path, "results.json");
  const printed = await json("bench", "stern", "--seconds", "0,1", "--out", out);
  expect(JSON.parse(readFileSync(out, "utf8"))).toEqual(printed);
  expect(readdirSync(folder.path)).toEqual(["results.json"]);
  expect(printed.results).toContainEqual(
    expect.objectContaining({ phase: "identify", role: "all", meanMs: expect.any(Number) }),
  );
  const { stdout } = await cli("bench", "ecc-daa", "--seconds", "0.1s", "--steps");
  expect(stdout).toMatch(/100 bits, weak[^]*TPM Sign[^]*not a TPM's/);
});

test.each([
  [["run", "sturn"], 'Did you mean "stern"?'],
  [["run", "ecc-daa/bn-p265"], '"ecc-daa/bn-p256"'],
  [["bench", "stern", "ecc-da"], '"ecc-daa"'],
  [["list", "daaa"], '"daa"'],
  [["run", "stern", "--sed", "1"], "--seed"],
  [["bench", "--second", "1"], "--seconds"],
  [["benhc"], "bench"],
  [["run"], "missing required argument"],
  [["run", "stern", "ecc-daa"], "too many arguments"],
  [["run", "primitive/sha3-256-1mib"], "Time it with bench"],
  [["run", "ecc-daa", "--basename", "a", "--no-basename"], "not both"],
  [["play", "ecc-daa", "--as", "verifier", "--listen", "0", "--basename", "a", "--no-basename"], "not both"],
  [["bench", "--seconds", "0"], "above zero"],
  [["bench", "--seconds", "soon"], "not a number"],
  [["bench", "--seconds", "600", "--out", "no/such/folder/r.json"], "its folder does not exist"],
  [["bench", "--seconds", "600", "--out", "tests"], "it is a folder"],
  [["serve", "--port", "99999"], "Give a port"],
  [[], "Usage:"],
])("%j exits with 2 and says %s", async (args, advice) => {
  const { status, stdout, stderr } = await cli(...args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(advice);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("serve gives out the page on loopback and nothing else, and stops on Ctrl-C", async () => {
  const server = startCli(["serve", "--port", "0", "--json"]);
  onTestFinished(() => server.child.kill());
  const { hostname, port } = new URL(JSON.parse(await server.prints("stdout", /.*\n/)).url);
  const request = (path) =>
    new Promise((resolve) => get({ hostname, port, path }, (response) => resolve(response.resume())));

  expect(hostname).toBe("127.0.0.1");
  expect(await request("/")).toMatchObject({
    statusCode: 200,
    headers: { "cross-origin-opener-policy": "same-origin" },
  });
  for (const path of ["/../node/bin.js", "/%2e%2e/node/bin.js", "/%", "/missing.wasm"]) {
    expect((await request(path)).statusCode).toBe(404);
  }
  expect(await cli("serve", "--port", port)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("the port is in use"),
  });
  server.child.kill("SIGINT");
  expect(await server.ended).toMatchObject({ status: 0 });
});

test("the odds of a single round are given in percent", async () => {
  const { stdout } = await cli("run", "stern", "--rounds", "1");
  expect(stdout).toContain("A card without the key passes 67% of its tries.");
});

test("--out writes through a symbolic link, and keeps the file's mode", async () => {
  const scratch = scratchFolder();
  onTestFinished(scratch.remove);
  const [real, link] = ["real.md", "link.md"].map((name) => join(scratch.path, name));
  writeFileSync(real, "old", { mode: 0o600 });
  symlinkSync(real, link);
  expect((await cli("papers", "lattice", "--quoted", "--out", link)).status).toBe(0);
  expect(readFileSync(real, "utf8")).toContain("BLISS");
  expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o600]);
});

test("a warning names only the targets that were chosen", async () => {
  const names = ["stern/toy", "stern/toy+qd", "veron-jkpt/toy", "veron-jkpt/toy+qc"];
  const { stdout, stderr } = await cli("list", ...names);
  expect(stdout + stderr).toContain(names.join(", "));
});
