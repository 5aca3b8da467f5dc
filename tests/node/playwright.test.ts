import { join } from "node:path";
import { bench, count, readRuns, report, serialiseResults } from "attestlab";
import { benchPage, sideBySide } from "attestlab/playwright";
import { chromium } from "playwright-core";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../dist/node/browsers/installed.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { scratchFolder, start } from "../support/child.ts";
import { hasEngine, withEngine } from "../support/engines.ts";
import { echoPlugin, writeInto } from "../support/plugins.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

const [inChromium, inFirefox] = await Promise.all(["chromium", "firefox"].map(findBrowser));

async function openPage() {
  const args = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const browser = await chromium.launch({ executablePath: inChromium.where, args });
  onTestFinished(() => browser.close());
  return browser.newPage();
}

test.each([
  [["stern"], "a Playwright page first"],
  [[{ goto() {} }, "sterm"], 'no target "sterm"'],
  [[{ goto() {} }, "stern", { secnds: 1 }], "seconds"],
  [[{ goto() {} }, "stern", { onProgress() {} }], "onProgress"],
])("%j is refused before the page is used", (args, said) => expect(benchPage(...args)).rejects.toThrow(said));

describe.runIf(inChromium.found)("in Chromium", { tags: ["full"] }, () => {
  test.runIf(LONG)("a page whose browser is of the brand Edge is recorded as Edge", async () => {
    const page = await openPage();
    await page.addInitScript(() => {
      const brands = ["Not A;Brand", "Chromium", "Microsoft Edge"].map((brand) => ({ brand }));
      Object.defineProperty(navigator, "userAgentData", { value: { brands } });
    });
    expect((await benchPage(page, "schnorr", { seconds: 0.01 })).environment.runtime).toMatch(/^Edge \d+\./);
  });

  test("one call gives results that report reads, from this machine and with Node's counts", async () => {
    const page = await openPage();
    const message = Uint8Array.of(0, 255);
    const plugins = [writeInto(scratch.path, "echo.mjs", echoPlugin("echo"))];
    const results = await benchPage(page, ["ecdsa-sig", "echo"], { seconds: 0.1, message, plugins });
    const inNode = await bench("ecdsa-sig", { seconds: 0.01, count: false });
    expect(results).toMatchObject({
      environment: { runtime: expect.stringMatching(/^Chromium \d+\./), machine: inNode.environment.machine },
      options: { messageHex: "00ff" },
    });
    expect((await count("ecdsa-sig", { message })).results).toMatchObject(results.targets[0].counts.rows);
    expect(await page.evaluate("crossOriginIsolated")).toBe(true);
    await expect(fetch(page.url()), "the server has stopped").rejects.toThrow();

    const text = await report([...(await readRuns(serialiseResults(results))), inNode]);
    expect(text).toMatch(/Machine 1: Chromium[^]*echo\/small[^]*Machine 1: Node/);
    expect(sideBySide([results, inNode], "markdown")).toMatch(/^\| Target \| Strength \| Chromium \d+ \| Node \d+ \|/m);
  });

  test("a target that fails in the page fails the call, and so does an abort", async () => {
    const page = await openPage();
    const source = echoPlugin("shy", 'prepare() { if (!globalThis.process) throw new Error("Not in a page"); }');
    const plugins = [writeInto(scratch.path, "shy.mjs", source)];
    await expect(benchPage(page, ["schnorr", "shy"], { seconds: 0.01, plugins })).rejects.toThrow(
      /In Chromium.*Not in a page/,
    );
    const stopped = benchPage(page, "schnorr", { seconds: 600, signal: AbortSignal.timeout(1000) });
    await expect(stopped).rejects.toMatchObject({ code: "CANCELLED" });
  });

  // Debian's WebKit is no build of Playwright's, so the next test drives it in another way.
  test.runIf(LONG && inFirefox.found)("the example project prints one table", async () => {
    const env = { ...process.env, ATTESTLAB_CHROMIUM: inChromium.where, ATTESTLAB_FIREFOX: inFirefox.where };
    const flags = [
      "-c",
      "examples/playwright",
      "--output",
      join(scratch.path, "out"),
      "--project",
      "chromium",
      "firefox",
    ];
    const ended = await start(process.execPath, [fromRoot("node_modules/@playwright/test/cli.js"), "test", ...flags], {
      env,
    }).ended;
    expect(ended.status, ended.stdout + ended.stderr).toBe(0);
    expect(ended.stdout.match(/^Target .*/gm)).toEqual([expect.stringMatching(/Chromium \d+ +Firefox \d+$/)]);
    expect(ended.stdout).toMatch(/^stern\/modern-1280 .* ms ±.* ms ±/m);
    expect(ended.stdout).not.toContain("not all from one machine");
  });
});

test.runIf(LONG && (await hasEngine("webkit")))(
  "a page that knows no browser is named by its user agent",
  { tags: ["full"] },
  () =>
    withEngine("webkit", async ({ open, evaluate }) => {
      const inPage = (expression) => evaluate(`() => ${expression}`);
      const page = { goto: open, evaluate: inPage, context: () => ({ browser: () => null }) };
      expect((await benchPage(page, "schnorr", { seconds: 0.05 })).environment.runtime).toMatch(/^WebKit \d+$/);
    }),
);
