/** @module-tag full */
// A full disk, a closed pipe and a port in use each give a clear outcome, and lose nothing.
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseResults } from "attestlab";
import { afterAll, describe, expect, test } from "vitest";
import { cannot } from "../../dist/node/files.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { scratchFolder, start, startCli } from "../support/child.ts";
import { listenOnLoopback, openParty } from "../support/sides.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const QUICK_BENCH = "bench schnorr --seconds 0.01 --json";

function folderWith(files = {}) {
  const cwd = mkdtempSync(join(scratch.path, "case"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const contents = () =>
    Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), "utf8")]));
  return { cwd, contents, begin: (line) => startCli(line.split(" "), { cwd }) };
}

describe.skipIf(process.platform === "win32")("a full disk", () => {
  /** The system takes some blocks of 512 bytes of a file and refuses the rest, as a disk that fills up does. */
  const cramped = (cwd, line, blocks = 1) =>
    start("sh", ["-c", `ulimit -f ${blocks}; exec "$0" "$1" ${line}`, process.execPath, fromRoot("dist/node/bin.js")], {
      cwd,
    }).ended;
  const refusal = (name) => ({ status: 2, stderr: expect.stringContaining(`Cannot write "${name}": it is too large`) });

  test("a benchmark's figures are still printed, and the earlier file stays", async () => {
    const { cwd, contents } = folderWith({ "r.json": "earlier" });
    const ended = await cramped(cwd, `${QUICK_BENCH} --out r.json`);
    expect(ended).toMatchObject(refusal("r.json"));
    expect([parseResults(ended.stdout).complete, contents()]).toEqual([true, { "r.json": "earlier" }]);
  });

  test("neither file of a key pair is replaced", async () => {
    const earlier = { "me.key": "secret", "me.pub": "public" };
    const { cwd, contents } = folderWith(earlier);
    expect(await cramped(cwd, "keygen cve-sig --out me --force", 0)).toMatchObject(refusal("me.key"));
    expect(contents()).toEqual(earlier);
  });

  test("a state file stays as it was and unlocked, and takes the change later", async () => {
    const key = (await openParty("glp", "card")).exportKey();
    const { cwd, contents, begin } = folderWith({ "card.json": JSON.stringify(key) });
    await (await openParty("glp", "reader", join(cwd, "state"))).close();
    const before = contents();
    expect(await cramped(cwd, "admit card.json --state state")).toMatchObject(refusal("state"));
    expect(contents()).toEqual(before);
    expect(await begin("admit card.json --state state").ended).toMatchObject({ status: 0 });
  });

  test("standard output that is cut short is an error", async () => {
    expect(await cramped(folderWith().cwd, "list --json > list.json")).toMatchObject(refusal("standard output"));
  });

  test.each(["ENOSPC", "EDQUOT"])("%s is put in words", (code) => {
    expect(cannot("write", "r.json", { code }).message).toMatch(
      /^Cannot write "r.json": (the disk|your quota) is full/,
    );
  });
});

describe("a closed pipe", () => {
  test("does not keep a benchmark from writing its file", async () => {
    const { begin, contents } = folderWith();
    const { child, ended } = begin("bench schnorr --seconds 0.01 --loopback --out r.json");
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await ended).toMatchObject({ status: 0 });
    expect(parseResults(contents()["r.json"]).complete).toBe(true);
  });

  test("does not change the exit status of wrong usage", async () => {
    const { child, ended } = folderWith().begin("run --nothing");
    child.stderr.destroy();
    expect(await ended).toMatchObject({ status: 2 });
  });
});

test.each(["", " --websocket"])("a port in use is named, and the state stays whole and unlocked:%s", async (flag) => {
  const port = await listenOnLoopback(() => {});
  const { cwd, contents, begin } = folderWith();
  await (await openParty("schnorr", "reader", join(cwd, "state"))).close();
  const before = contents();
  const ended = await begin(`play schnorr --as reader --state state --serve --listen ${port}${flag}`).ended;
  expect(ended).toMatchObject({ status: 2, stderr: expect.stringMatching(`${port}.*the port is in use`) });
  expect(contents()).toEqual(before);
});
