/** @module-tag full */
import { afterAll, beforeAll, expect, test } from "vitest";
import { ENGINES } from "../../dist/node/browsers/driven.js";
import { buildSite } from "../../scripts/lib/build.mjs";
import { LONG } from "../support/builds.ts";
import { scratchFolder, startCli } from "../support/child.ts";
import { hasEngine } from "../support/engines.ts";
import { MY_SCHNORR, writeInto } from "../support/plugins.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
beforeAll(buildSite);

const installed = [];
for (const engine of ENGINES) if (await hasEngine(engine)) installed.push(engine);

test.runIf(LONG).each(installed)("%s times a plug-in and a sweep, with Node's fingerprints", async (engine) => {
  writeInto(scratch.path, "my-schnorr.ts", MY_SCHNORR);
  const own = ["--plugin", "my-schnorr.ts", "--param", "w=60"];
  const args = ["browsers", "my-schnorr", "stern-ts", ...own, "--browser", engine, "--seconds", "0.1", "--json"];
  const { status, stdout, stderr } = await startCli(args, { cwd: scratch.path }).ended;
  expect(status, stderr).toBe(0);
  const { runs, fingerprints } = JSON.parse(stdout);
  expect(runs[0].targets).toMatchObject([
    { id: "my-schnorr/default", plugin: "my-schnorr.ts" },
    { id: "stern-ts/paper-768:w=60", strength: { level: "unknown" } },
  ]);
  expect(fingerprints).toHaveLength(2);
  for (const { node, browsers } of fingerprints) expect(browsers).toEqual([node]);
});
