/** @module-tag full */
// What the package does to the process that it runs in.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { runScript, scratchFolder, start, startCli } from "../support/child.ts";

const urlOf = (path) => JSON.stringify(pathToFileURL(fromRoot(path)).href);

test("listeners and globals are the same after importing and running", async () => {
  const { stdout, stderr } = await runScript(`
    const snapshot = () => JSON.stringify({
      listeners: process.eventNames().map((name) => [String(name), process.listenerCount(name)]),
      globals: Reflect.ownKeys(globalThis).map(String).sort(),
    });
    await (await import("node:fs/promises")).readFile("package.json"); // Node sets some things up on first use
    const before = snapshot();
    const { run, bench } = await import("attestlab");
    const { Card } = await import("attestlab/stern");
    await run("ecc-daa");
    await bench("stern", { seconds: 0.01 });
    (await Card.create()).generateKey();
    console.log(JSON.stringify([before, snapshot()]));`);
  expect(stderr).toBe("");
  const [before, after] = JSON.parse(stdout).map(JSON.parse);
  expect(after).toEqual(before);
});

describe("the process ends by itself", () => {
  test.each([
    ["a run", 'await run("ecc-daa")', 0],
    ["a rejected run", 'await run("stern", { tamper: () => [] })', 0],
    [
      "a failure",
      'await run("stern", { onProgress() { throw new Error("mine"); } }).catch(() => (process.exitCode = 3))',
      3,
    ],
    [
      "a cancelled benchmark",
      'await bench("stern", { seconds: 600, signal: AbortSignal.timeout(300) }).catch(() => {})',
      0,
    ],
  ])("after %s", async (_, work, status) => {
    expect(await runScript(`import { bench, run } from "attestlab"; ${work};`)).toMatchObject({ status, signal: null });
  });

  test("with an idle worker left over, and after stopping one twice", async () => {
    const ended = await runScript(`
      import { resolveTarget } from ${urlOf("dist/schemes/catalog/targets.js")};
      import { castRoles, programOf } from ${urlOf("dist/workers/cast.js")};
      import { WorkerPlayer } from ${urlOf("dist/workers/worker-player.js")};
      const target = resolveTarget("stern");
      const { card, reader } = castRoles(target, "s", (setup) => new WorkerPlayer(programOf(target, "simd"), setup));
      reader.stop();
      reader.stop();
      console.log((await card.call("generateKey", [])).outcome.name);`);
    expect(ended).toMatchObject({ status: 0, stdout: "public-key\n" });
  });

  test("after Ctrl-C in a long benchmark, which shows its progress on standard error", async () => {
    const running = startCli(["bench", "stern", "--seconds", "60"]);
    await running.prints("stderr", /\d+% .*stern/);
    running.child.kill("SIGINT");
    expect(await running.ended).toMatchObject({
      status: 130,
      stdout: expect.any(String),
      stderr: expect.stringMatching(/Interrupted\.\n$/),
    });
  });

  test("quietly when its output is closed", async () => {
    const running = startCli(["run", "stern/modern-1280", "--json"]);
    running.child.stdout.destroy();
    expect(await running.ended).toMatchObject({ status: 0, stderr: expect.not.stringContaining("EPIPE") });
  });
});

test.skipIf(process.platform === "win32")(
  "the built command runs by its path, as npx starts it in a clone",
  async () => {
    expect(await start(fromRoot("dist/node/bin.js"), ["--version"]).ended).toMatchObject({ status: 0 });
  },
);

test.each(["dist/node/bin.js", "scripts/main.mjs"])("%s names a Node that is too old", async (entry) => {
  const ended = await runScript(`
    Object.defineProperty(process.versions, "node", { value: "18.20.1" });
    await import(${urlOf(entry)});`);
  expect(ended).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/needs Node 20\.19.*this is Node 18\.20\.1/),
  });
});

test("a plug-in that exits gives no success through npm run attestlab either", async () => {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  const plugin = join(folder.path, "exits.mjs");
  writeFileSync(plugin, "process.exit(0);");
  const args = [fromRoot("scripts/main.mjs"), "attestlab", "conformance", "--plugin", plugin];
  expect(await start(process.execPath, args).ended).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("ended before its work was done"),
  });
});
