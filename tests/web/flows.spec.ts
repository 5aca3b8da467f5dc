import { drawDiagram, run } from "attestlab";
import { frameMessages } from "../../dist/sizing/links/frames.js";
import { resolveLink } from "../../dist/sizing/links/presets.js";
import { button, card, downloaded, expect, test } from "../support/page.ts";

const details = (page) => page.getByRole("group", { name: "Details" }).first();
const shownBytes = async (page) => (await page.locator(".fields code").allTextContents()).join("").replaceAll(" ", "");

async function expectNodesTranscript(page, target, options) {
  const expected = await run(target, options);
  await expect(card(page, target).getByTestId("fingerprint")).toHaveText(expected.fingerprint);
  return expected;
}

test("targets run side by side in role workers, with Node's bytes and this browser's times", async ({
  page,
  visit,
}) => {
  const workers = [];
  page.on("worker", (worker) => workers.push(worker.url()));
  await visit("flows?targets=ecc-daa,stern");
  await expect(page.getByTestId("method")).toContainText("simd build");
  expect(workers.filter((url) => url.includes("role-worker"))).toHaveLength(6);
  await expect(button(page, /^TPM Sign [\d.]+ [µm]s, in the tpm$/)).toBeVisible();

  for (const target of ["glp/paper+hashed", "schnorr/bn-p256"]) {
    await button(page, "Add a target").click();
    await page.getByRole("button", { name: `Add ${target} (` }).click();
  }
  await expect(button(page, "At most 4")).toBeDisabled();
  await page.getByLabel("Seed", { exact: true }).fill("room 7 & é");
  await page.keyboard.press("Enter");
  await page.reload();

  const targets = ["ecc-daa/bn-cps", "stern/paper-768", "glp/paper+hashed", "schnorr/bn-p256"];
  for (const target of targets) await expectNodesTranscript(page, target, { seed: "room 7 & é" });
  const boxes = await Promise.all(targets.map((target) => card(page, target).boundingBox()));
  expect(new Set(boxes.map(({ y }) => y)).size).toBe(1);
  await expect(card(page, targets[2])).toContainText(/Attempt (\d+) of \1/);
});

test("a message opens into its fields, its equations and its frames", async ({ page, visit }) => {
  await visit("flows?targets=ecc-daa&seed=fields");
  await button(page, "Options").click();
  await page.getByLabel("Message", { exact: true }).fill("<b>é</b>");
  await page.getByLabel("Basename").fill("");
  await page.keyboard.press("Enter");
  const { messages } = await expectNodesTranscript(page, "ecc-daa/bn-cps", {
    seed: "fields",
    message: "<b>é</b>",
    basename: null,
  });

  await button(page, "signature 326 B, from host to verifier").click();
  await expect(page.locator(".fields dt b")).toHaveText("R S T W J K h s nV nT".split(" "));
  expect(await shownBytes(page)).toBe(messages.at(-1).hex);
  await expect(page.locator(".equation annotation").first()).toHaveText("e(R, Y) = e(S, P_2)");

  await button(page, /^sign-response/).click();
  await button(page, "On a link").click();
  const signing = messages.filter(({ phase }) => phase === "sign");
  const frames = frameMessages(resolveLink("spi"), signing).filter(
    ({ message }) => signing[message]?.name === "sign-response",
  );
  const lineBytes = frames.reduce((total, { bytes }) => total + bytes.length, 0);
  await expect(details(page)).toContainText(`Its 129 B become ${lineBytes} B in ${frames.length} frames`);
});

test("the keyboard steps and plays, and the address shows another tab the same place", async ({ page, visit }) => {
  const { messages } = await run("stern/toy", { seed: "keys", rounds: 5 });
  await page.clock.install();
  await visit("flows?targets=stern/toy&seed=keys&rounds=5");
  await expect(card(page, "stern/toy")).toContainText("Round 1 of 5");
  for (const key of ["ArrowRight", "End", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(card(page, "stern/toy")).toContainText("Round 5 of 5");
  await expect(details(page)).toContainText(`For the challenge ${messages.at(-2).bytes[0]}`);
  expect(await shownBytes(page)).toBe(messages.at(-1).hex);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect.poll(() => shownBytes(other)).toBe(messages.at(-1).hex);
  await other.close();

  const step = page.getByRole("slider", { name: "Step" });
  await page.clock.pauseAt(Date.now() + 3_600_000);
  for (const key of ["Home", "p"]) await page.keyboard.press(key);
  await expect(button(page, "Pause")).toBeVisible();
  await page.clock.runFor(1200);
  await expect(step).toHaveValue("1");
  await page.keyboard.press("p");
  await page.clock.runFor(5000);
  await expect(step).toHaveValue("1");
  await page.keyboard.press("Escape");
  await expect(page).not.toHaveURL(/step=/);
});

test("each role shows what it knows so far, and the reader never the secret", async ({ page, visit }) => {
  const { steps } = await run("stern/toy", { seed: "who", inspect: true });
  const secret = steps[0].values
    .find(({ name }) => name === "s")
    .value.join("")
    .replace(/.{8}(?=.)/g, "$& ");
  await visit("flows?targets=stern/toy&seed=who&step=1&tab=roles");
  const [cards, readers] = [page.locator(".knower").first(), page.locator(".knower").last()];
  const valueOf = (knower, name) =>
    knower.locator(".items > div", { has: page.getByText(name, { exact: true }) }).locator("code");
  await expect(valueOf(cards, "s")).toHaveText(secret);
  await expect(readers).toContainText("Nothing yet");
  await page.keyboard.press("End");
  await expect(readers).toContainText("public-key, commitments and response");
  await expect(valueOf(readers, "y")).toBeVisible();
  await expect(valueOf(readers, "s")).toHaveCount(0);
});

test("a diagram is saved as the library draws it", async ({ page, visit }) => {
  const untimed = (text) => text.replace(/, [\d.,]+ [nµm]?s</g, "<");
  const labels = (svg) => [...untimed(svg).matchAll(/>([^<]+ B)<\/text>/g)].map((match) => match[1]);
  await visit("flows?targets=schnorr&seed=paper");
  await expect(page.getByTestId("method")).toBeVisible();
  const svg = await downloaded(page, () => button(page, "SVG").click());
  expect(svg.name).toBe("schnorr-bn-p256.svg");
  expect(labels(svg.text)).toEqual(labels(drawDiagram(await run("schnorr", { seed: "paper" }), "svg")));
  expect(svg.text).toContain("Times are means");
  expect((await downloaded(page, () => button(page, "TikZ").click())).text).toContain("\\begin{tikzpicture}");
});

test("the table of π is fetched only for a set that needs it", async ({ page, visit }) => {
  const tables = [];
  page.context().on("request", (request) => request.url().endsWith(".bin") && tables.push(request.url()));
  await visit("flows?targets=cve&soundness=2^-32");
  await expect(card(page, "cve/paper-144")).toContainText("Round 1 of 33");
  expect(tables).toEqual([]);
  await visit("flows?targets=cve/fsb-128&rounds=3&seed=older");
  await expectNodesTranscript(page, "cve/fsb-128", { seed: "older", rounds: 3 });
  expect(tables).not.toEqual([]);
});

test("the largest run shows progress, can be cancelled, and its certificate opens page by page", async ({
  page,
  visit,
}) => {
  const target = "v-ldaa/sound";
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/v-ldaa*.wasm", (route) => released.then(() => route.continue()));
  await visit(`flows?targets=${target}&seed=large`);
  await expect(card(page, target).getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(card(page, target)).toContainText("Cancelled");
  await expect.poll(() => page.workers().length).toBe(0);

  release();
  await button(page, "Run again").click();
  const { messages } = await expectNodesTranscript(page, target, { seed: "large" });
  const certificate = messages.find(({ name }) => name === "certificate");
  expect(certificate.size).toBeGreaterThan(1e6);
  await button(page, /^certificate .* to verifier$/).click();
  await button(page, /^Show all/)
    .last()
    .click();
  await button(page, "Earlier bytes").click();
  const lastPage = (await page.locator(".fields code").last().textContent()).replaceAll(" ", "");
  expect([lastPage.length > 0, lastPage.length <= 1024, certificate.hex.endsWith(lastPage)]).toEqual([
    true,
    true,
    true,
  ]);
});
