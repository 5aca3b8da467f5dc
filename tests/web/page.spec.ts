import { createServer } from "node:http";
import { expect, test } from "@playwright/test";
import { run } from "attestlab";
import sirv from "sirv";
import { serveSite } from "../../dist/node/server.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { TRAPS } from "../support/tiny-wasm.ts";

let site;
test.beforeAll(async () => (site = await serveSite("127.0.0.1", 0)));
test.afterAll(() => site.server.close().closeAllConnections());

const card = (page, target) => page.getByRole("region", { name: target, exact: true });

function watchProblems(page) {
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  return problems;
}

async function addTarget(page, scheme, set) {
  await page.getByLabel("Scheme").selectOption(scheme);
  await page.getByLabel("Parameter set").selectOption(`${scheme}/${set}`);
  await page.getByRole("button", { name: "Add" }).click();
}

async function runWithSeed(page, seed) {
  await page.getByLabel("Seed").fill(seed);
  await page.getByRole("button", { name: "Run again" }).click();
}

async function expectNodesTranscript(page, target, options) {
  const expected = await run(target, options);
  await expect(card(page, target).getByTestId("fingerprint")).toHaveText(expected.fingerprint);
  return expected;
}

test("chosen targets run side by side in role workers, with Node's bytes, sizes and timings", async ({ page }) => {
  const problems = watchProblems(page);
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  await page.goto(site.url);
  await expect(page.getByTestId("method")).toContainText("simd build");
  expect(workers.filter((worker) => worker.url().includes("role-worker"))).toHaveLength(6);

  await addTarget(page, "stern", "modern-1280+qc");
  await runWithSeed(page, "room 7");
  const targets = ["ecc-daa/bn-cps", "stern/paper-768", "stern/modern-1280+qc"];
  for (const target of targets) await expectNodesTranscript(page, target, { seed: "room 7" });
  await expect(card(page, targets[0]).getByRole("button", { name: /^TPM Sign [\d.]+ [µm]s$/ })).toBeVisible();
  await expect(card(page, targets[2])).toContainText("Round 1 of 219");

  const [left, right] = await Promise.all(targets.slice(0, 2).map((target) => card(page, target).boundingBox()));
  expect([right.y, right.x >= left.x + left.width]).toEqual([left.y, true]);
  await expect.poll(() => page.workers().length).toBe(0);
  expect(problems).toEqual([]);
});

test("a message opens into its fields, and rounds can be stepped through", async ({ page }) => {
  await page.goto(site.url);
  await page.getByLabel("Message to sign").fill("<b>é</b>");
  await page.getByLabel("Basename").fill("");
  await runWithSeed(page, "fields");
  const daa = await expectNodesTranscript(page, "ecc-daa/bn-cps", {
    seed: "fields",
    message: "<b>é</b>",
    basename: null,
  });
  const stern = await expectNodesTranscript(page, "stern/paper-768", { seed: "fields" });
  const dialog = page.getByRole("dialog");
  const shownBytes = async () => (await dialog.locator("code").allTextContents()).join("").replaceAll(" ", "");

  await page.getByRole("button", { name: "signature from host to verifier, 326 B" }).click();
  await expect(dialog.locator("dt b")).toHaveText("R S T W J K h s nV nT".split(" "));
  expect(await shownBytes()).toBe(daa.messages.at(-1).hex);
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Previous round" }).click();
  await page.getByRole("button", { name: /^response from card/ }).press("Enter");
  await expect(dialog).toContainText("The random opening");
  expect(await shownBytes()).toBe(stern.messages.at(-1).hex);
  await dialog.getByRole("button", { name: "Close" }).click();
  await expect(dialog).toHaveCount(0);
});

test("soundness sets the rounds, and the table of π is fetched only for a set that needs it", async ({ page }) => {
  const tables = [];
  page.context().on("request", (request) => request.url().endsWith(".bin") && tables.push(request.url()));
  await page.goto(site.url);
  await page.getByRole("button", { name: "Remove ecc-daa/bn-cps" }).click();
  await page.getByLabel("Soundness").fill("often");
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.getByRole("alert")).toContainText("as in 32 or 2^-32");

  await page.getByLabel("Soundness").fill("2^-32");
  await addTarget(page, "cve", "paper-144");
  await expect(card(page, "stern/paper-768")).toContainText(/55 rounds.*2\^-32\.1.*Round 1 of 55/);
  await expect(card(page, "cve/paper-144")).toContainText("Round 1 of 33");
  expect(tables).toEqual([]);

  await addTarget(page, "cve-sig", "fsb-128");
  await runWithSeed(page, "older");
  await expectNodesTranscript(page, "cve-sig/fsb-128", { seed: "older", soundness: 32 });
  expect(tables).not.toEqual([]);
});

const FAULTS = {
  "a missing worker script": ["**/role-worker-*.js", (route) => route.abort(), "its script did not load"],
  "a page in place of the module": [
    "**/stern.*.wasm",
    (route) => route.fulfill({ body: "<html>" }),
    "it is not WebAssembly",
  ],
};

for (const [fault, [pattern, handler, cause]] of Object.entries(FAULTS)) {
  test(`${fault} shows as a message naming the role, and the next run works`, async ({ page }) => {
    await page.route(pattern, handler);
    await page.goto(site.url);
    await expect(card(page, "stern/paper-768").getByRole("alert")).toContainText(
      new RegExp(`The card failed.*${cause}`),
    );
    await page.unroute(pattern);
    await runWithSeed(page, "again");
    await expectNodesTranscript(page, "stern/paper-768", { seed: "again" });
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("a role that traps is named, and the other target is still timed", async ({ page }) => {
  await page.route("**/stern.*.wasm", (route) => route.fulfill({ body: Buffer.from(TRAPS) }));
  await page.goto(site.url);
  await expect(card(page, "stern/paper-768").getByRole("alert")).toContainText('The card failed in step "generateKey"');
  await expect(page.getByTestId("method")).toBeVisible();
});

test("pitfall 3: a browser without SIMD gets the same bytes from the scalar build", async ({ page }) => {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.goto(site.url);
  await runWithSeed(page, "scalar");
  await expectNodesTranscript(page, "ecc-daa/bn-cps", { seed: "scalar" });
  await expect(page.getByTestId("method")).toContainText("scalar build");
});

test("pitfall 16: a phone gets it all over plain HTTP, from a sub-path of a static host", async ({ page }) => {
  const files = sirv(fromRoot("dist"));
  const server = createServer(files);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://classroom.test:${server.address().port}`;
  const problems = watchProblems(page);
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  try {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.addInitScript(() => (Math.random = () => 0.5));
    await page.goto(`${origin}/site/`);
    expect(await page.evaluate(() => [isSecureContext, crossOriginIsolated])).toEqual([false, false]);
    await expect(page.getByTestId("method")).toContainText("clock tick 100 µs");
    await expect(page.getByText("Accepted", { exact: true })).toHaveCount(2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    // With Math.random stuck, keys are still fresh.
    const fingerprint = page.getByTestId("fingerprint").first();
    const first = await fingerprint.textContent();
    await page.reload();
    await expect(fingerprint).toHaveText(/^[0-9a-f]{64}$/);
    await expect(fingerprint).not.toHaveText(first);
    expect([requests.filter((url) => !url.startsWith(origin)), problems]).toEqual([[], []]);
  } finally {
    server.close().closeAllConnections();
  }
});
