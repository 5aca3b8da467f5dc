// What an earlier version of the page stored, and the links that people have passed on, still work.
import { readFixture, readJsonFixture } from "../promises/stored.ts";
import { expect, test } from "../support/page.ts";

const textOf = (name) => readFixture(name).toString();

test("stored results, answers, measured papers and the theme are found", async ({ page, visit }) => {
  const stored = {
    "attestlab.theme": "dark",
    "attestlab.progress": textOf("page/progress.json"),
    "attestlab.results.file.0123456789abcdef": textOf("results/bench.json"),
    "attestlab.papers.lattice": textOf("page/papers.json"),
  };
  await page.addInitScript((entries) => Object.assign(localStorage, entries), stored);
  await visit("learn");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.getByLabel("Your name")).toHaveValue("Élève 7");
  await expect(page.getByText("1 of 4 solved")).toBeVisible();

  await visit("compare");
  await expect(page.getByRole("list", { name: "Runs" })).toContainText("fixture");

  await visit("papers/lattice");
  const { conclusions } = readJsonFixture("page/papers.json").papers[0];
  await expect(page.locator(".outcome")).toHaveText(conclusions.map(({ verdict }) => verdict));
  await expect(page.getByRole("columnheader", { name: "Here", exact: true }).first()).toBeVisible();
});

test("stored addresses lead where they did, with no notice of a fault", async ({ page, visit }) => {
  for (const [address, words] of Object.entries(readJsonFixture("page/addresses.json"))) {
    await visit(address);
    await expect(page.getByRole("main"), address).toContainText(words);
    await expect(page.getByRole("alert"), address).toHaveCount(0);
  }
});
