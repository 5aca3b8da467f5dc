// Nothing that the reader has chosen, opened or measured is lost in silence.
import { readFixture } from "../promises/stored.ts";
import { button, drop, expect, exported, LONG, tab, test, type } from "../support/page.ts";

test("a link file and a device file outlast a reload and a change of view, even under a preset's name", async ({
  page,
  visit,
}) => {
  await visit("fit?targets=schnorr&link=contact-9600&device=software&budget=100");
  const row = page.getByRole("listitem", { name: "schnorr/bn-p256" });
  await expect(row.locator(".outcome")).toHaveText("misses");
  const files = [
    { name: "contact-9600", title: "Quick & é", basedOn: "contact-9600", rate: "1 Mbit/s" },
    {
      name: "avr",
      title: "My card",
      role: "card",
      costs: [{ target: "schnorr/bn-p256", phase: "identify", time: "12 ms" }],
    },
  ];
  for (const [at, content] of files.entries()) {
    const buffer = Buffer.from(`\ufeff${JSON.stringify(content, null, 2)}`);
    await page
      .locator("input[type=file]")
      .nth(at)
      .setInputFiles({ name: "mine.json", mimeType: "application/json", buffer });
    await expect(page.getByRole("option", { name: `Your file: ${content.title}` })).toBeAttached();
  }
  async function goAndReturn() {
    await tab(page, "Papers").click();
    await tab(page, "Fit").click();
  }
  for (const leave of [() => undefined, () => page.reload(), goAndReturn]) {
    await leave();
    await expect(row).toContainText(/fits.*card 12\.0 ms/);
    await expect(page.getByRole("main")).toContainText(/Link: Quick & é, 1 Mbit\/s.*Card or TPM: My card/);
  }

  await page.getByLabel("Link", { exact: true }).selectOption("contact-9600");
  await expect(row.locator(".outcome")).toHaveText("misses");
  await visit("fit?targets=schnorr&link=file");
  await expect(page.getByRole("status")).toContainText("No such file has been opened");
});

test("every tab leads back to what was left, and the seed goes along", async ({ page, visit, site }) => {
  await visit("");
  await page.goto(site);
  await button(page, "Remove ml-dsa/44").click();
  await type(page, "Seed", "room7");
  await tab(page, "Break it").click();
  await expect(page.getByLabel("Seed", { exact: true })).toHaveValue("room7");
  await page.getByRole("link", { name: "Forge a signature" }).click();
  await page.getByRole("slider", { name: "Rounds" }).press("Home");
  for (const name of ["Forge a signature", "Extract the key", "Forge a signature"]) {
    await page.getByRole("link", { name }).click();
    await expect(page.getByRole("link", { name })).toHaveAttribute("aria-current", "page");
  }
  await tab(page, "Break it").click();
  await expect(page).toHaveURL(/break\/forge\?.*rounds=1/);
  await tab(page, "Flows").click();
  await expect(page).toHaveURL(/flows\?targets=glp\/modern-1024&seed=room7$/);

  await visit("learn/stern?seed=monday");
  await expect(tab(page, "Learn")).toHaveAttribute("aria-current", "page");
  await tab(page, "Learn").click();
  await expect(page).toHaveURL(/learn\?seed=monday$/);
});

test("Fit keeps each question's settings, whichever tab is pressed", async ({ page, visit }) => {
  const address = "fit?targets=schnorr&link=contact&device=software&budget=70";
  await visit(address);
  await button(page, "A card's time").click();
  await tab(page, "Fit").click();
  expect(page.url()).toContain(address);
  await button(page, "Vehicles").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue("802.11p");
  await button(page, "A card's time").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue("contact");
  await expect(page.getByRole("textbox", { name: "Budget" })).toHaveValue("70 ms");
  await expect(page.locator(".chip")).toHaveText(["schnorr/bn-p256"]);
});

test(
  "a paper's measurement goes on in another view, and stays when the storage is full",
  { tag: "@full" },
  async ({ page, visit }) => {
    test.skip(!LONG, "It measures a whole paper.");
    test.slow();
    await page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    const paper = (at) => page.getByRole("navigation", { name: "Papers" }).getByRole("link").nth(at);
    await visit("papers/lattice");
    const name = await page.locator(".tabs [aria-current]").textContent();
    await button(page, "Measure here").click();
    await paper(0).click();
    await expect(page.getByRole("status")).toContainText("is still running");
    await tab(page, "Break it").click();
    await page.getByRole("status").getByRole("link", { name }).click();
    await expect(page.getByText("Tested in this browser")).toBeVisible({ timeout: 200_000 });
    await paper(0).click();
    await page.getByRole("navigation", { name: "Papers" }).getByRole("link", { name }).click();
    await expect(page.getByRole("status")).toContainText("no room to keep this measurement");
    expect(await exported(page, "Markdown")).toContain("tested here");
  },
);

test("a benchmark goes on in another view, whose own timing waits for it", async ({ page, visit }) => {
  await visit("compare?targets=schnorr&seconds=10.0");
  await button(page, "Time 1 target").click();
  await tab(page, "Flows").click();
  await expect(page.getByTestId("fingerprint")).toHaveCount(2);
  await expect(page.getByText("Timing the steps…")).toBeVisible();
  expect(await page.locator(".cost strong").first().textContent()).toBe("…");
  await page.getByRole("link", { name: "The benchmark" }).click();
  await expect(page.getByText("Timing schnorr")).toBeVisible();
  await button(page, "Cancel").click();
  await tab(page, "Flows").click();
  await expect(page.getByTestId("method")).toBeVisible();
});

test("a removed run can be brought back, and is then stored again", async ({ page, visit }) => {
  await visit("compare");
  await expect(page.locator(".results")).toBeVisible();
  await drop(page, { "old.json": readFixture("results/bench.json").toString() });
  const ownRows = page.locator(".results .run", { hasText: "fixture" });
  await expect(ownRows.first()).toBeVisible();
  await button(page, "Remove fixture").click();
  await expect(ownRows).toHaveCount(0);
  await expect(button(page, "Undo removing fixture")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(ownRows.first()).toBeVisible();
});

for (const { start, action, own, others } of [
  { start: "learn/8", action: "Run the benchmark", own: "learn/Benchmarks", others: ["learn", "learn/glossary"] },
  { start: "papers/lattice", action: "Measure here", own: "papers/lattice", others: ["papers"] },
]) {
  test(`a measurement of ${start} is announced wherever it is not shown`, async ({ page, visit }) => {
    // Its worker never arrives, so it runs for as long as the test looks.
    await page.route("**/bench-worker*", () => {});
    const notice = page.getByText("is still running");
    const goTo = (path) => page.evaluate((hash) => (location.hash = hash), `#/${path}`);
    await visit(start);
    await page.locator("figure.live, .tabs").last().scrollIntoViewIfNeeded();
    await button(page, action).click();
    await expect(button(page, "Cancel")).toBeVisible();
    await expect(notice).toHaveCount(0);
    for (const other of others) {
      await goTo(other);
      await expect(notice).toBeVisible();
      await goTo(own);
      await expect(notice).toHaveCount(0);
    }
  });
}
