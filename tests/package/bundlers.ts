// Fresh apps around the installed package, in Chromium. install.test.ts calls this, to share its installation.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { run } from "attestlab";
import * as esbuild from "esbuild";
import sirv from "sirv";
import * as vite from "vite";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { hasEngine, withEngine } from "../support/engines.ts";
import { succeed } from "../support/installed.ts";

const SUB_PATH = "/course/week 3/";
const STRICT = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";
const NO_WASM = STRICT.replace(" 'wasm-unsafe-eval'", "");
const PAGE = '<!doctype html><title>app</title><script type="module" src="./app.js"></script>';

/** A module for each role, a script that is loaded late, and a module with a table. */
const TARGETS = ["ecc-daa", "stern-ts/toy", "cve/fsb-128"];

const APP = `
  import { bench, run } from "attestlab";
  import { Card } from "attestlab/schnorr";
  const settle = (work) => work.catch(({ code, message }) => code + ": " + message);
  globalThis.makeKey = () => settle(Card.create().then((card) => card.generateKey().name));
  globalThis.fingerprint = (target) => settle(run(target, { seed: "app" }).then((result) => result.fingerprint));
  globalThis.time = () => settle(bench("schnorr", { seconds: 0.01 }).then(({ results }) => results[0].target));`;

const WITH_BASE = `
  import { setAssetBase } from "attestlab";
  if (!location.search) setAssetBase(new URL("attestlab/", import.meta.url));`;

/** Like a host for single-page apps, it answers with the page for a file that it lacks. */
async function serve(folder, policy) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const sendPage = () => response.setHeader("Content-Type", "text/html").end(PAGE);
    response.setHeader("Content-Security-Policy", policy);
    if (!request.url.startsWith(encodeURI(SUB_PATH))) return sendPage();
    request.url = request.url.slice(encodeURI(SUB_PATH).length - 1);
    files(request, response, sendPage);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${encodeURI(SUB_PATH)}`;
}

function inApp(url, work) {
  return withEngine("chromium", async ({ open, until, evaluate }) => {
    await open(url);
    await until(() => "time" in globalThis);
    return work((name, ...args) => evaluate((name, args) => globalThis[name](...args), name, args));
  });
}

const fingerprints = new Map();

async function expectToWork(call, targets = TARGETS) {
  expect(await call("makeKey")).toBe("public-key");
  for (const target of targets) {
    if (!fingerprints.has(target)) fingerprints.set(target, (await run(target, { seed: "app" })).fingerprint);
    expect(await call("fingerprint", target)).toBe(fingerprints.get(target));
  }
  expect(await call("time")).toBe("schnorr/bn-p256");
}

function makeApp(root, source) {
  mkdirSync(root);
  writeFileSync(join(root, "index.html"), PAGE);
  writeFileSync(join(root, "app.js"), source);
}

const hasChromium = await hasEngine("chromium");

export function describeBundlers(project) {
  describe.skipIf(!hasChromium)("in Vite, with no configuration", () => {
    const root = join(project, "vite");
    const settings = { root, configFile: false, logLevel: "error" };

    beforeAll(async () => {
      makeApp(root, APP);
      await vite.build({ ...settings, base: encodeURI(SUB_PATH) });
    });

    test("a build runs under a sub-path and a strict policy", async () => {
      await inApp(await serve(join(root, "dist"), STRICT), expectToWork);
    });

    test("where the policy forbids WebAssembly, loading rejects and names the directive", async () => {
      await inApp(await serve(join(root, "dist"), NO_WASM), async (call) => {
        expect(await call("makeKey")).toMatch(/^LOAD_FAILED.*needs script-src 'wasm-unsafe-eval'/);
        expect(await call("fingerprint", "stern")).toMatch(/^LOAD_FAILED.*needs script-src 'wasm-unsafe-eval'/);
      });
    });

    test.runIf(LONG)("the development server runs it too", async () => {
      const server = await vite.createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
      onTestFinished(() => server.close());
      await server.listen();
      await inApp(server.resolvedUrls.local[0], expectToWork);
    });
  });

  describe.skipIf(!hasChromium)("in esbuild, with one copy step", () => {
    const root = join(project, "esbuild");
    const out = join(root, "out");

    beforeAll(async () => {
      makeApp(root, APP + WITH_BASE);
      const settings = { entryPoints: [join(root, "app.js")], bundle: true, format: "esm", outdir: out };
      expect((await esbuild.build(settings)).warnings).toEqual([]);
      await esbuild.stop();
      writeFileSync(join(out, "index.html"), PAGE);
      expect(readFileSync(fromRoot("docs/guide/library.md"), "utf8")).toContain(
        "npx attestlab copy-assets out/attestlab",
      );
      await succeed("npx", ["--no", "attestlab", "copy-assets", "out/attestlab"], root);
    });

    test("a bundle runs under a sub-path and a strict policy", async () => {
      await inApp(await serve(out, STRICT), expectToWork);
    });

    test("without the base, the server sends a page, and the error gives the URL and the remedy", async () => {
      await inApp(`${await serve(out, STRICT)}?no-base`, async (call) => {
        expect(await call("makeKey")).toMatch(/http:\S+schnorr\S+\.wasm: it is not WebAssembly.*copy-assets/);
        expect(await call("time")).toMatch(/^WORKER_FAILED.*its script did not load.*copy-assets/);
      });
    });
  });
}
