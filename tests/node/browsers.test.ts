/** @module-tag full */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { bench, readRuns, run } from "attestlab";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { ENGINES } from "../../dist/node/browsers/driven.js";
import { startDriver } from "../../dist/node/browsers/driver-process.js";
import { buildSite } from "../../scripts/lib/build.mjs";
import { findProgram } from "../../scripts/lib/process.mjs";
import { LONG } from "../support/builds.ts";
import { cli, scratchFolder, startCli } from "../support/child.ts";
import { hasEngine } from "../support/engines.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
beforeAll(buildSite);

const at = (name) => join(scratch.path, name);
const readJson = (name) => JSON.parse(readFileSync(at(name), "utf8"));
const BRIEFLY = ["--seconds", "0.2"];

const installed = [];
for (const engine of ENGINES) if (await hasEngine(engine)) installed.push(engine);

test.runIf(installed.length > 0)(`one seed gives one fingerprint in Node and ${installed.join(", ")}`, async () => {
  const ended = await cli("browsers", "stern", "schnorr", "--rounds", "5", ...BRIEFLY, "--out", at("local.json"));
  expect(ended, ended.stderr).toMatchObject({ status: 0, stdout: expect.stringMatching(/same fingerprint/) });

  const { runs, fingerprints } = readJson("local.json");
  const { fingerprint } = await run("stern", { seed: runs[0].seed, rounds: 5 });
  expect(fingerprints[0]).toEqual({
    id: "stern/paper-768 rounds=5",
    node: fingerprint,
    browsers: installed.map(() => fingerprint),
  });
  expect(runs.map(({ environment }) => environment)).toMatchObject(
    installed.map((engine) => ({
      runtime: expect.stringMatching(new RegExp(`${engine}\\w* \\d+\\.\\d`, "i")),
      driver: expect.stringMatching(/Playwright \d|WebDriver/),
      machine: expect.any(String),
    })),
  );
  for (const { results } of runs) expect(results.find(({ phase }) => phase === "identify").meanMs).toBeGreaterThan(0);
  for (const { results, environment } of runs) {
    const { operations } = results.find(({ phase }) => phase === "identify");
    const pairsKeccak = operations.some(({ name }) => name === "Keccak permutation of two states");
    expect(pairsKeccak, environment.runtime).toBe(!/webkit/i.test(environment.runtime));
  }
  const inNode = await bench(["stern", "schnorr"], { rounds: 5, seconds: 0.01 });
  const countsOf = ({ targets }) => targets.map(({ counts }) => counts.rows);
  expect(runs.map(countsOf)).toEqual(installed.map(() => countsOf(inNode)));
  expect(await readRuns(readFileSync(at("local.json")))).toEqual(runs);
});

test.runIf(LONG && findProgram("chromedriver"))(
  "--webdriver repeats a saved benchmark through chromedriver",
  async () => {
    const driver = await startDriver("chromedriver", (port) => ["chromedriver", `--port=${port}`]);
    onTestFinished(driver.stop);
    const earlier = await bench("schnorr", { seconds: 0.1, seed: "again" });
    writeFileSync(at("earlier.json"), JSON.stringify(earlier));
    const ended = await cli("browsers", "--again", at("earlier.json"), "--webdriver", driver.endpoint.url, "--json");
    expect(ended, ended.stderr).toMatchObject({ status: 0 });

    const { runs, fingerprints } = JSON.parse(ended.stdout);
    const environment = { runtime: expect.stringMatching(/^chrome\S* \d+/), driver: "WebDriver", machine: null };
    expect(runs).toMatchObject([{ seed: "again", options: { seconds: 0.1 }, environment }]);
    expect(fingerprints[0].browsers).toEqual([(await run("schnorr", { seed: "again" })).fingerprint]);
  },
);

test.runIf(findProgram("chromedriver"))("--webdriver works where a script's promise is not awaited", async () => {
  const driver = await startDriver("chromedriver", (port) => ["chromedriver", `--port=${port}`]);
  onTestFinished(driver.stop);
  // Like Appium on iOS, it gives a promise as an empty object.
  const relay = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || "null");
    if (body?.script) body.script = `const value = (() => { ${body.script} })(); return value?.then ? {} : value;`;
    const answer = await fetch(driver.endpoint.url + request.url, {
      method: request.method,
      body: body && JSON.stringify(body),
    });
    response.writeHead(answer.status).end(await answer.text());
  });
  await new Promise((resolve) => relay.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => relay.close().closeAllConnections());
  const ended = await cli("browsers", "schnorr", ...BRIEFLY, "--webdriver", `127.0.0.1:${relay.address().port}`);
  expect(ended, ended.stderr).toMatchObject({ status: 0, stdout: expect.stringMatching(/same fingerprint/) });
});

describe("with no browser installed", () => {
  const bare = { env: { PATH: scratch.path, PLAYWRIGHT_BROWSERS_PATH: scratch.path } };

  test.runIf(process.platform === "linux")("it says how to get each", async () => {
    const { status, stderr } = await startCli(["browsers", "schnorr"], bare).ended;
    expect(status).toBe(2);
    expect(stderr).toMatch(
      /apt-get install chromium[^]*install firefox-esr[^]*install webkit2gtk-driver[^]*no browser/,
    );
  });

  test("a path that is no program is named", async () => {
    const env = { ...bare.env, ATTESTLAB_FIREFOX: at("nothing") };
    const ended = await startCli(["browsers", "--browser", "firefox"], { env }).ended;
    expect(ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/ATTESTLAB_FIREFOX is .*not a program/) });
  });
});

describe("against a stand-in for a WebDriver server", () => {
  let output;
  beforeAll(async () => {
    const results = await bench("schnorr", { seconds: 0.05, seed: "s" });
    output = { results, fingerprints: { "schnorr/bn-p256": (await run("schnorr", { seed: "s" })).fingerprint } };
  });
  const done = (changes) => ({ stage: "done", output: JSON.stringify({ ...output, ...changes }) });

  /** `open` may refuse a session with a status and a value, and `watch` plays the page. */
  async function serve({ open = () => undefined, watch = () => done() } = {}) {
    const requests = [];
    function answer({ path, body }) {
      const session = { sessionId: "1", capabilities: { browserName: "Phone", browserVersion: "7" } };
      if (path.endsWith("/session")) return open(body.capabilities) ?? [200, session];
      if (body.script?.includes("?.format")) return [200, output.results.format];
      return [200, body.script?.includes(".watch()") ? watch(requests) : null];
    }
    const server = createServer(async (request, response) => {
      const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || "{}");
      requests.push({ method: request.method, path: request.url, account: request.headers.authorization, body });
      const [status, value] = answer(requests.at(-1));
      response.writeHead(status, { location: "/elsewhere" }).end(JSON.stringify({ value }));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => server.close().closeAllConnections());
    const url = `http://ada:%40sesame@127.0.0.1:${server.address().port}/wd/hub/`;
    return { requests, start: (...args) => startCli(["browsers", "schnorr", "--webdriver", url, ...args]) };
  }

  test("the account and the capabilities are sent, and neither printed nor saved", async () => {
    const { requests, start } = await serve();
    writeFileSync(at("phone.json"), Buffer.from('\ufeff{"cloud:options":{"key":"sesame"}}\r\n', "utf16le"));
    const flags = ["--capabilities", at("phone.json"), "--page-url", "http://127.0.0.1/lab", "--out", at("cloud.json")];
    const { status, stdout, stderr } = await start(...flags).ended;
    expect(status, stderr).toBe(0);
    expect(requests.slice(0, 2)).toMatchObject([
      {
        path: "/wd/hub/session",
        account: `Basic ${btoa("ada:@sesame")}`,
        body: { capabilities: { alwaysMatch: { "cloud:options": { key: "sesame" } } } },
      },
      { body: { url: "http://127.0.0.1/lab/harness/index.html" } },
    ]);
    expect(stdout + stderr + readFileSync(at("cloud.json"))).not.toContain("sesame");
  });

  test("another fingerprint is named, with exit status 1", async () => {
    const { start } = await serve({ watch: () => done({ fingerprints: { "schnorr/bn-p256": "00ff" } }) });
    const { status, stdout, stderr } = await start().ended;
    expect([status, stdout.includes("same fingerprint")]).toEqual([1, false]);
    expect(stderr).toMatch(/schnorr\/bn-p256 has the fingerprint 00ff/);
  });

  test("a browser that is refused does not stop the next, whose results are kept", async () => {
    const refusal = [500, { error: "session not created", message: "No such node.\nBuild info: long" }];
    const { start } = await serve({
      open: ({ alwaysMatch }) => (alwaysMatch.browserName === "firefox" ? refusal : undefined),
    });
    const ended = await start("--browser", "firefox,chromium", "--out", at("some.json")).ended;
    expect(ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/answered: No such node\.\n/) });
    expect(readJson("some.json").runs).toHaveLength(1);
  });

  test("a target that fails in a browser is named, and the others' results are kept", async () => {
    const { start } = await serve({ watch: () => done({ failures: ["glp/paper failed. No luck."] }) });
    const ended = await start("--out", at("part.json")).ended;
    expect(ended).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("In Phone 7, glp/paper failed. No luck."),
    });
    expect(readJson("part.json").runs).toHaveLength(1);
  });

  test.each([
    [401, /wants a valid account/],
    [307, /does not answer as WebDriver does/],
  ])("status %i is explained, and nothing more is sent or written", async (code, reason) => {
    const { requests, start } = await serve({ open: () => [code, null] });
    const { status, stderr } = await start("--out", at("none.json")).ended;
    expect([status, requests.length, existsSync(at("none.json")), stderr.includes("sesame")]).toEqual([
      2,
      1,
      false,
      false,
    ]);
    expect(stderr).toMatch(reason);
  });

  test("a failure in the page is reported, and its session is closed", async () => {
    const { requests, start } = await serve({ watch: () => ({ stage: "failed", reason: "Out of memory." }) });
    expect(await start().ended).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/failed in Phone 7: Out of memory/),
    });
    expect(requests.at(-1).method).toBe("DELETE");
  });

  test.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("%s keeps what was measured, closes the session and opens no other", async (signal, status) => {
    let isSignalled;
    function watch(requests) {
      if (requests.some(({ body }) => body.script?.includes(".stop()"))) return done({ fingerprints: {} });
      isSignalled ??= started.child.kill(signal);
      return { stage: "working", text: "Timing" };
    }
    const { requests, start } = await serve({ watch });
    const started = start("--browser", "firefox,chromium", "--out", at(`${signal}.json`));
    expect(await started.ended).toMatchObject({ status, stderr: expect.not.stringContaining("error") });
    expect(readJson(`${signal}.json`).runs).toHaveLength(1);
    expect([requests.filter(({ path }) => path.endsWith("/session")).length, requests.at(-1).method]).toEqual([
      1,
      "DELETE",
    ]);
  });
});
