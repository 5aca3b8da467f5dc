// Files and locks under a stand-in for Windows, and for a system without /proc.
import * as fs from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { runScript, scratchFolder, start, startCli } from "../support/child.ts";

let scratch;
const at = (...names) => join(scratch.path, ...names);
const read = (name) => fs.readFileSync(at(name), "utf8");
const install = (name, script) => fs.writeFileSync(at("System32", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

const SID = "S-1-5-21-1-2-3-1001";

beforeEach(() => {
  scratch = scratchFolder();
  fs.mkdirSync(at("System32"));
  install("whoami.exe", String.raw`printf '"pc\\user","${SID}"\r\n'`);
  install("icacls.exe", 'chmod 600 "$1"; echo "$(wc -c < "$1" | tr -d " ") $2 $3 $4" >> "$SystemRoot/rights"');
  return scratch.remove;
});

function envOf(system) {
  const NODE_OPTIONS = `--import=${pathToFileURL(fromRoot("tests/support/other-system.mjs")).href}`;
  return { ...process.env, NODE_OPTIONS, SystemRoot: scratch.path, OTHER_SYSTEM: JSON.stringify(system) };
}

const on = (system, line) => startCli(line.split(" "), { cwd: scratch.path, env: envOf(system) }).ended;
const onWindows = (line, inUse = {}) => on({ windows: true, inUse }, line);
const FOR_GOOD = 1000;

describe.skipIf(process.platform === "win32")("on a stand-in for Windows", () => {
  test("each secret file is made the user's alone while it is still empty, and no other file is", async () => {
    expect(await onWindows("keygen ecdsa-sig --out a")).toMatchObject({ status: 0 });
    expect(await onWindows("init schnorr --as card --state card --out card.json")).toMatchObject({ status: 0 });
    const isPrivate = (name) => (fs.statSync(at(name)).mode & 0o077) === 0;
    expect(["a.key", "card"].map(isPrivate)).toEqual([true, true]);
    expect(fs.statSync(at("a.pub")).mode).toBe(fs.statSync(at("rights")).mode);
    expect(new Set(read("rights").trim().split("\n"))).toEqual(new Set([`0 /inheritance:r /grant:r *${SID}:F`]));
  });

  test.each(["keygen ecdsa-sig --out a", "init schnorr --as card --state card"])(
    "%s writes nothing if it cannot be private",
    async (line) => {
      install("icacls.exe", "echo Access is denied. >&2; exit 5");
      expect(await onWindows(line)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("cannot be made private, since icacls failed (Access is denied)."),
      });
      expect(fs.readdirSync(scratch.path)).toEqual(["System32"]);
    },
  );

  test("no secret is written while another program has its new file open", async () => {
    expect(await onWindows("init schnorr --as card --state card", { next: FOR_GOOD })).toMatchObject({ status: 2 });
    expect(fs.existsSync(at("card"))).toBe(false);
  });

  test.each([
    ["links --out file", /contactless/],
    ["init schnorr --as card --state file", /attestlab-party/],
  ])("%s waits for a file that is briefly open", async (line, content) => {
    expect(await onWindows(line, { file: 5 })).toMatchObject({ status: 0 });
    expect(read("file")).toMatch(content);
  });

  test("a file that stays open is left whole, and the error says where the new content is", async () => {
    fs.writeFileSync(at("links.csv"), "earlier");
    const { status, stderr } = await onWindows("links --out links.csv", { "links.csv": FOR_GOOD });
    expect([status, read("links.csv")]).toEqual([2, "earlier"]);
    const [, kept] = /another program has it open.* is in "(.+)"/.exec(stderr);
    expect(fs.readFileSync(kept, "utf8")).toContain("contactless");
  });

  test("a key pair is not half replaced", async () => {
    for (const name of ["a.key", "a.pub"]) fs.writeFileSync(at(name), "earlier");
    const { status } = await onWindows("keygen ecdsa-sig --out a --force", { "a.pub": FOR_GOOD });
    expect([status, read("a.key"), read("a.pub")]).toEqual([2, "earlier", "earlier"]);
  });

  test("files whose ids are one number when rounded are told apart", async () => {
    for (const name of ["link.json", "other.txt"]) fs.writeFileSync(at(name), '{ "basedOn": "contactless" }');
    const writeTo = (out) => on({ largeIds: true }, `frames schnorr --link link.json --out ${out}`);
    expect(await writeTo("other.txt")).toMatchObject({ status: 0 });
    expect(await writeTo("link.json")).toMatchObject({ status: 2, stderr: expect.stringContaining("being read") });
  });
});

test("without /proc, a lock ends with its holder even if another process has that id by then", async () => {
  const open = `await (await import("attestlab/play")).openStateFile(${JSON.stringify(at("state"))});`;
  const options = { env: envOf({}) };
  const script = `${open} console.log("held"); process.stdin.resume();`;
  const holder = start(process.execPath, ["--input-type=module", "-e", script], options);
  onTestFinished(() => void holder.child.kill());
  await holder.prints("stdout", /held/);
  expect((await runScript(open, options)).stderr).toContain(`in use by process ${holder.child.pid}`);

  holder.child.kill("SIGKILL");
  await holder.ended;
  const [claim] = fs.readdirSync(at("state.lock"));
  fs.renameSync(at("state.lock", claim), at("state.lock", claim.replace(/^\d+/, `${process.pid}`)));
  expect(await runScript(open, options)).toMatchObject({ status: 0, stderr: "" });

  // A claim with no port may be that of a process that could have none.
  fs.writeFileSync(at("state.lock", `${process.pid}-0-ab`), "");
  expect((await runScript(open, options)).stderr).toContain(`in use by process ${process.pid}`);
});

test.each([
  ["bun", "Bun"],
  ["deno", "Deno"],
])("results that were measured under %s say so", async (key, name) => {
  const { stdout } = await runScript(`
    process.versions.${key} = "2.3.4";
    const { bench } = await import("attestlab");
    console.log((await bench("schnorr", { seconds: 0.01, count: false })).environment.runtime);`);
  expect(stdout).toBe(`${name} 2.3.4\n`);
});

test
  .runIf(process.platform === "linux" && process.arch === "x64")
  .each(["run ecc-daa", ...(LONG ? ["bench schnorr --seconds 0.01"] : [])])(
  "under ulimit -v, %s names a remedy that works",
  async (line) => {
    const script = `ulimit -v ${8 * 1024 * 1024}; exec "$0" "$1" ${line}`;
    const limited = (NODE_OPTIONS) =>
      start("sh", ["-c", script, process.execPath, fromRoot("dist/node/bin.js")], {
        env: { ...process.env, NODE_OPTIONS },
      }).ended;
    const { status, stderr } = await limited("");
    // A Node that sees the limit by itself needs no remedy.
    const remedy = status === 0 ? "" : /"ulimit -v".* NODE_OPTIONS=([\w-]+)/.exec(stderr)[1];
    expect(await limited(remedy)).toMatchObject({ status: 0 });
  },
);
