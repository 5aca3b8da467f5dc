// The package where its code runs but its other files are out of reach. Each call rejects, and names the remedy.
import { join } from "node:path";
import * as esbuild from "esbuild";
import { afterAll, expect, test } from "vitest";
import { readAsset } from "../../dist/wasm/bindings/platform/node.js";
import { ROOT } from "../../scripts/lib/paths.mjs";
import { scratchFolder, start } from "../support/child.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
afterAll(esbuild.stop);

/** Node ends this with status 1 if any rejection is left unhandled. */
const CALLS = `
  import { bench, count, keygen, Party, run } from "attestlab";
  import { Card } from "attestlab/stern";
  const calls = [
    () => Card.create(),
    () => run("ecc-daa"),
    () => run("stern-ts/toy"),
    () => run("schnorr", { device: "cortex-m0" }),
    () => bench("schnorr"),
    () => count("schnorr"),
    () => keygen("cve-sig"),
    () => Party.open("ecc-daa", { as: "issuer,verifier" }),
  ];
  for (const call of calls) console.log(await call().then(() => "It worked.", ({ code, message }) => code + " " + message));`;

async function expectEachToReject(name, settings, remedy) {
  const outfile = join(scratch.path, `${name}.mjs`);
  const stdin = { contents: CALLS, resolveDir: ROOT };
  await esbuild.build({ stdin, tsconfigRaw: {}, bundle: true, format: "esm", outfile, ...settings });
  const { status, stdout, stderr } = await start(process.execPath, [outfile]).ended;
  expect([status, stderr]).toEqual([0, ""]);
  const rejection = expect.stringMatching(new RegExp(`^(LOAD|WORKER)_FAILED .*${remedy}`));
  expect(stdout.trimEnd().split("\n")).toEqual(Array(8).fill(rejection));
}

test("as under Jest with jsdom, the code for browsers has neither fetch nor workers", async () => {
  const settings = { platform: "browser", banner: { js: "delete globalThis.fetch; delete globalThis.Worker;" } };
  await expectEachToReject("jsdom", settings, 'use the test environment "node"');
});

test("a bundle for Node has left the modules and the workers behind", async () => {
  await expectEachToReject("server", { platform: "node" }, 'keep "attestlab" external');
});

test("webpack has put a browser's address in place of a module's path, as in a route of Next.js", async () => {
  const href = "/_next/static/media/stern.simd.730fca1f.wasm";
  await expect(readAsset({ href, pathname: href, protocol: "" })).rejects.toThrow("serverExternalPackages");
});
