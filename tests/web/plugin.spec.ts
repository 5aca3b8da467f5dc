// A plug-in in the page, under the served content security policy and from a static copy under a sub-path.
import { createServer } from "node:http";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { run } from "attestlab";
import { addPluginFile } from "attestlab/plugin-files";
import sirv from "sirv";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { scratchFolder, startCli } from "../support/child.ts";
import { echoPlugin, MY_SCHNORR, writeInto } from "../support/plugins.ts";

const scratch = scratchFolder();
const cli = (...args) => startCli(args, { cwd: scratch.path });
const PLUGINS = ["--plugin", "my-schnorr.ts", "--plugin", "with-package.mjs"];
const TARGETS = ["my-schnorr/default", "with-package/small:bytes=6", "cve-ts/fsb-128:w=40", "stern-ts/toy"];

test.slow();
test.beforeAll(async () => {
  symlinkSync(fromRoot("node_modules"), join(scratch.path, "node_modules"), "junction");
  writeInto(scratch.path, "my-schnorr.ts", MY_SCHNORR);
  const summary = 'summary: "<b>" + sha3_256("").slice(0, 8)';
  writeInto(
    scratch.path,
    "with-package.mjs",
    `import { sha3_256 } from "js-sha3";${echoPlugin("with-package", summary)}`,
  );
  for (const file of ["my-schnorr.ts", "with-package.mjs"]) await addPluginFile(join(scratch.path, file));
});
test.afterAll(scratch.remove);

let served;
test.afterEach(() => served?.child.kill());

const card = (page, name) => page.getByRole("group", { name, exact: true });

async function expectNodesFingerprints(page, url, targets) {
  await page.goto(`${url}#/flows?${new URLSearchParams({ targets: targets.join(), seed: "s" })}`);
  for (const target of targets) {
    const { fingerprint } = await run(target, { seed: "s" });
    await expect(card(page, target).getByTestId("fingerprint")).toHaveText(fingerprint, { timeout: 120_000 });
  }
}

async function withServer(flags, work) {
  served = cli("serve", "--port", "0", ...flags);
  await work(await served.prints("stdout", /http:\S+(?=\n)/));
}

test(
  "serve --plugin: plug-ins and scripted schemes give Node's fingerprints, and say what they are",
  { tag: "@full" },
  ({ page }) =>
    withServer(PLUGINS, async (url) => {
      await expectNodesFingerprints(page, url, TARGETS);
      await expect(card(page, TARGETS[0])).toContainText(/no estimate.*TypeScript, attestlab\/primitives/);
      await expect(card(page, TARGETS[1])).toContainText("<b>a7ffc6f8");
      await expect(page.getByRole("alert")).toHaveCount(0);
    }),
);

test("export-site --plugin works under a sub-path", { tag: "@full" }, async ({ page }) => {
  expect((await cli("export-site", "www/lab", ...PLUGINS).ended).status).toBe(0);
  const server = createServer(sirv(join(scratch.path, "www")));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    await expectNodesFingerprints(page, `http://127.0.0.1:${server.address().port}/lab/`, TARGETS.slice(0, 1));
  } finally {
    server.close().closeAllConnections();
  }
});

test("a plug-in that fails only in a browser is named, and the page works without it", { tag: "@full" }, ({ page }) => {
  writeInto(scratch.path, "node-only.mjs", `export const folder = process.cwd();${echoPlugin("node-only")}`);
  return withServer(["--plugin", "node-only.mjs"], async (url) => {
    await page.goto(`${url}#/flows?targets=schnorr`);
    await expect(page.getByRole("alert")).toContainText('"node-only.mjs": process is not defined');
    await expect(page.getByTestId("fingerprint")).toBeVisible();
  });
});
