// The views that show figures: Compare, Papers and Fit.
import { bench, report } from "attestlab";
import { serialiseResults } from "../../dist/bench/results/file.js";
import { formatMs } from "../../dist/common/format.js";
import { button, downloaded, drop, expect, exported, LONG, test } from "../support/page.ts";

const column = (page, at) => page.locator(`.results tbody td:nth-child(${at})`);
const runs = (page) => page.getByRole("list", { name: "Runs" }).getByRole("listitem");

test("the reference results are labelled, and the table sorts and filters by the address", async ({ page, visit }) => {
  await visit("compare");
  await expect(runs(page)).toHaveText([/^Reference not this device/]);
  await expect(page.getByRole("row", { name: /^stern\/modern-1280/ })).toContainText("128 bits, strong");
  await expect(page.locator(".results").getByRole("rowheader")).toHaveText(Array(3).fill(/: 128 bits or more, in C$/));
  await expect(page.getByText(/^bliss is left out/)).toBeVisible();
  await expect(button(page, "Time 19 targets")).toBeVisible();
  await page.getByText("As published").click();
  await expect(button(page, "Time 27 targets")).toBeVisible();
  await expect(page.locator(".chart svg")).toHaveCount(2);

  for (let presses = 0; presses < 2; presses++) await button(page, "Network").click();
  await page.getByLabel("Family").selectOption("Signatures");
  await page.getByLabel("Filter").fill("DECODING modern");
  await page.reload();
  await expect(column(page, 1)).toHaveText([/^cve-sig/, /^veron-jkpt-sig/, /^stern-sig/]);
  const [larger, smaller] = (await column(page, 6).allTextContents()).map((text) => Number(text.replace(/\D/g, "")));
  expect(larger).toBeGreaterThan(smaller);

  await visit("compare?strong=1");
  await expect(page.locator(".results .badge.strong").first()).toBeVisible();
  await expect(page.locator(".results .badge:not(.strong)")).toHaveCount(0);
});

test(
  "a benchmark runs here, and what it has measured outlasts a cancellation or a reload",
  { tag: "@full" },
  async ({ page, visit }) => {
    await visit("compare?targets=schnorr,stern/toy&seconds=0.1");
    await page.getByLabel("Name of this run").fill("<i>mine</i>");
    await button(page, "Time 2 targets").click();
    await expect(column(page, 4)).toHaveText(["<i>mine</i>", "<i>mine</i>"]);

    await page.getByLabel("Time for each").selectOption("10.0");
    for (const [at, interrupt] of [() => button(page, "Cancel").click(), () => page.reload()].entries()) {
      await button(page, "Time 2 targets").click();
      await expect(page.getByText("Timing schnorr")).toBeVisible();
      await expect(page.getByText("Timing stern")).toBeVisible();
      await interrupt();
      await expect(runs(page).filter({ hasText: "interrupted" })).toHaveCount(at + 1);
    }
    await expect(runs(page)).toHaveCount(4);
    await button(page, /^Remove <i>/)
      .last()
      .click();
    await page.reload();
    await expect(runs(page)).toHaveCount(3);
  },
);

test("dropped files stand side by side, wrong ones are named, and exports equal the command's", async ({
  page,
  visit,
}) => {
  const results = await bench("ecdsa", { seconds: 0.05, label: "a classmate" });
  const text = serialiseResults(results);
  await visit("compare?filter=ecdsa/");
  await expect(runs(page)).toHaveCount(1);
  await drop(page, {
    "notes.txt": "hello",
    "good.json": `\ufeff${text}`,
    "copy.json": text,
    "half.json": text.slice(0, 900),
    "later.json": text.replace("attestlab-results/1", "attestlab-results/9"),
  });
  await expect(page.getByRole("alert")).toHaveText([
    /notes\.txt.*not a JSON object/,
    /half\.json.*cut short/,
    /later\.json.*version 9/,
  ]);
  await expect(column(page, 4)).toHaveText(["a classmate"]);
  const { meanMs } = results.results.find(({ phase, role }) => phase === "identify" && role === "all");
  await expect(column(page, 2)).toContainText(formatMs(meanMs));

  const formats = {
    Markdown: "markdown",
    "LaTeX tables": "latex",
    CSV: "csv",
    "CSV for Excel": "excel",
    "CSV of the raw samples": "samples",
    "pgfplots of both plots": "pgfplots",
  };
  for (const [title, format] of Object.entries(formats))
    expect(await exported(page, title)).toBe(await report(results, { format }));
  expect(await exported(page, "SVG of both plots")).toMatch(/<svg.*ecdsa/s);
  expect(await exported(page, "HTML page")).toMatch(/<table.*<\/html>/s);
  expect(JSON.parse((await downloaded(page, () => button(page, /^Save a classmate/).click())).text)).toEqual(
    JSON.parse(text),
  );

  await page.getByRole("checkbox", { name: /^Reference/ }).check();
  await expect(column(page, 4)).toHaveCount(2);
  await page.getByText("Every table").click();
  await expect(page.locator(".sheet")).toContainText("Key Generation");
});

test("a paper's tables show at once, and in a long run its claims are tested here and kept", async ({
  page,
  visit,
}) => {
  test.slow();
  await visit("papers/lattice");
  await expect(page.locator(".chart svg").first()).toBeVisible();
  await expect(page.locator(".outcome")).toHaveCount(0);
  if (!LONG) return; // measuring takes a quarter of a minute
  await button(page, "Measure here").click();
  await expect(page.getByText("Tested in this browser")).toBeVisible({ timeout: 200_000 });
  await page.reload();
  await expect(page.locator(".outcome").first()).toHaveText(/hold|cannot tell/);
  await expect(page.getByRole("columnheader", { name: "Here", exact: true }).first()).toBeVisible();
  expect((await downloaded(page, () => button(page, "Export").click())).text).toContain("tested here");
});

test(
  "the sliders of Fit change the verdict, and one's own link can be opened",
  { tag: "@full" },
  async ({ page, visit }) => {
    await visit("fit?targets=schnorr&device=software&link=contact-9600&budget=100");
    const row = page.getByRole("listitem", { name: "schnorr/bn-p256" });
    const linkMs = async () => Number(/link ([\d.]+) ms/.exec(await row.textContent())[1]);
    await expect(row.locator(".outcome")).toHaveText("misses");
    const lineBytes = Number(/modelled, (\d+) B/.exec(await row.textContent())[1]);
    expect(await linkMs()).toBeCloseTo((1000 * lineBytes * 12) / 9600, -0.5);

    await page.getByRole("slider", { name: "Budget" }).press("End");
    await expect(row.locator(".outcome")).toHaveText("fits");
    await page.getByRole("slider", { name: "Its rate" }).press("ArrowRight");
    await expect(page).toHaveURL(/budget=60000&rate=10000/);
    expect(await linkMs()).toBeCloseTo((1000 * lineBytes * 12) / 10_000, -0.5);

    const open = (text) =>
      page
        .locator("input[type=file]")
        .first()
        .setInputFiles({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text) });
    await open('{"rate": "fast"}');
    await expect(page.getByRole("alert")).toContainText('Cannot read the link file "mine.json"');
    await open('{"name": "mine", "rate": "1 Mbit/s", "roundTrip": "100 ms"}');
    await expect(row).toContainText("link 201 ms");

    await visit("fit?targets=bliss&device=avr&clock=32000000");
    const cardMs = async () => Number(/card ([\d.]+) ms emulated/.exec(await page.locator(".fits").textContent())?.[1]);
    await expect.poll(cardMs).toBeGreaterThan(0);
    const at32MHz = await cardMs();
    await page.getByRole("slider", { name: "Its clock" }).press("ArrowRight");
    expect((await cardMs()) / at32MHz).toBeCloseTo(32 / 40, 1);

    await visit("fit?scenario=vehicles&targets=ecc-daa,glp");
    await expect(page.locator(".fits > li")).toHaveText([
      /room for \d+ vehicles?.*A signature has 326 B/,
      /cannot sign a broadcast/,
    ]);
  },
);
