// The page says what happened in the run that it shows, and nothing else.
import { bench, run } from "attestlab";
import { serialiseResults } from "../../dist/bench/results/file.js";
import { formatBytes, formatMs } from "../../dist/common/format.js";
import { button, card, cellsOf, drop, expect, exported, test } from "../support/page.ts";

const verdict = (page) => page.locator(".verdict");
const log = (page) => page.getByRole("list", { name: "What happened" }).getByRole("listitem");

test("the bold size is that of the drawn run, and a mean says that it is one", async ({ page, visit }) => {
  const uses = {
    "v-ldaa/128": ["create", "sign", "verify"],
    "stern/paper-768": ["identify"],
    "bliss/paper": ["identify"],
  };
  await visit(`flows?targets=${Object.keys(uses).join()}`);
  await expect(page.getByTestId("method")).toBeVisible();
  for (const [target, phases] of Object.entries(uses)) {
    const { messages } = await run(target, { seed: "attestlab" });
    const size = messages.reduce((total, { phase, size }) => total + (phases.includes(phase) ? size : 0), 0);
    await expect(card(page, target).locator(".cost strong").last()).toHaveText(formatBytes(size));
  }
  await expect(card(page, "bliss/paper").locator(".cost")).toContainText(/The mean of the timed runs is [\d,]+ B/);
});

for (const target of ["ecc-daa", "v-ldaa/128"]) {
  test(`a revoked signer of ${target} stays linked, and is refused in a plain sentence`, async ({ page, visit }) => {
    await visit(`break/platforms?target=${target}&do=join-0,sign-0-shop,sign-0-shop,revoke-0,link-1-2,sign-0-shop`);
    await expect(log(page).nth(4)).toContainText("Yes: linked");
    await expect(log(page).nth(5)).toContainText(/refuses, by rogue\. (The key is on|A leaked key on) the rogue list/);
  });
}

test("a join that was cancelled makes no member, and can be asked for again", async ({ page, visit }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/rsa-daa*.wasm", (route) => released.then(() => route.continue()));
  await visit("break/platforms?target=rsa-daa");
  const platform = page.getByRole("group", { name: "Platform A" });
  await button(platform, "Join").click();
  await expect(platform).toContainText("joining…");
  await button(page, "Cancel").click();
  await expect(platform).toContainText("not a member");
  release();
  await button(platform, "Join").click();
  await expect(platform.locator(".note")).toHaveText("a member");
  await expect(log(page)).toHaveCount(1);
});

test("a forgery names its weakened target, and the pace of a trial leaves out the start", async ({ page, visit }) => {
  await visit("break/forge?rounds=5");
  await button(page, "Forge a signature").click();
  await expect(verdict(page)).toContainText(/A reader of 5 rounds accepts.*A reader of all 219 refuses them/);
  await expect(page.getByTestId("victim")).toContainText(/5 rounds in place of its 219.*forgeable/);
  await expect(page.getByRole("main")).not.toContainText("128 bits, strong");
  // Counting the start would add milliseconds to each of a handful of trials.
  await expect(page.getByRole("row", { name: /^28 / })).toContainText(/ µs[\d.]+ (m?s|minutes)$/);
});

test("the diagram under attack is of the run that happened", async ({ page, visit }) => {
  const tamper = ({ bytes, fields }, at) =>
    at === 2 ? bytes.map((byte, index) => (index === fields[0].end - 1 ? byte ^ 1 : byte)) : undefined;
  const { messages, rejection } = await run("dousti-jalili", { seed: "attestlab", tamper });
  expect([rejection, messages.filter(({ name }) => name === "abort").length]).toEqual([null, 1]);
  await visit("break/tamper?target=dousti-jalili&message=3");
  await expect(verdict(page)).toContainText("The card aborted this attempt");
  await expect(page.locator(".fold")).toContainText(/Attempt 1 of 2, aborted.*abort 0 B/);
  await button(page, "Next attempt").click();
  await expect(page.locator(".fold")).toContainText(/Attempt 2 of 2.*response/);
  await expect(page).toHaveURL(/message=3$/);

  await visit("break/tamper?target=bliss&mode=replay");
  await expect(verdict(page)).toContainText("The reader refuses");
  const later = Number(/refuses (\d+) messages later/.exec(await verdict(page).textContent())[1]);
  // An aborted attempt has four messages, and the last attempt two after its commitment.
  await expect(page.locator(".fold").last()).toContainText(`of ${(later - 2) / 4 + 1}`);
  await expect(button(page, /in the reader, which refuses$/)).toBeVisible();
});

test("runs keep their names and their times under a filter, in every table and in an export", async ({
  page,
  visit,
}) => {
  const runtime =
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36";
  const files = {};
  const times = [];
  for (const [at, [target, options]] of [
    ["bliss"],
    ["stern/toy", { rounds: 5 }],
    ["stern/toy", { rounds: 5 }],
  ].entries()) {
    const results = await bench(target, { seconds: 0.02, count: false, ...options });
    files[`${at}.json`] = serialiseResults({
      ...results,
      environment: { ...results.environment, runtime, machine: null },
    });
    times.push(formatMs(results.results.find(({ phase, role }) => phase === "identify" && role === "all").meanMs));
  }
  await visit("compare?filter=stern");
  await expect(page.locator(".results")).toBeVisible();
  await drop(page, files);
  const listed = page.getByRole("list", { name: "Runs" }).locator("b");
  await expect(listed).toHaveText(["Reference", "Chrome 140 (1)", "Chrome 140 (2)", "Chrome 140 (3)"]);
  await page.getByRole("checkbox", { name: /^Chrome 140 \(1\)/ }).uncheck();
  for (const at of [1, 2]) {
    await expect(page.locator(".results tr", { hasText: `Chrome 140 (${at + 1})` })).toContainText(times[at]);
  }

  await page.getByText("Every table").click();
  const table = page.getByRole("group", { name: /^Measured time of one use in each run/ });
  await expect(table.getByRole("columnheader")).toHaveText(["Target", "Strength", "Chrome 140 (2)", "Chrome 140 (3)"]);
  const [[, , ...shown]] = await cellsOf(table);
  expect(shown.map((text) => text.replace(/ ±.*/, ""))).toEqual(times.slice(1));
  await expect(page.getByRole("group", { name: "Runs", exact: true })).not.toContainText("Mozilla");
  await expect(page.getByRole("group", { name: "What each target rests on" })).toContainText("stern/toy rounds=5");

  const markdown = await exported(page, "Markdown");
  expect(markdown).toMatch(new RegExp(`Chrome 140 \\(2\\) +\\| +Chrome 140 \\(3\\).*\n.*\n.*${times[1]}.*${times[2]}`));
  expect(markdown).not.toContain("Chrome 140 (1)");
});
