// No work is lost or mixed: not by opening files, not by restoring one, and not when a lesson fails to load.
import { readFileSync } from "node:fs";
import { bench, serialiseResults } from "attestlab";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { POOLED } from "../../web/lessons/figures/pool-table.ts";
import { answer, exerciseOf, exported, fileOf, test } from "../support/lesson-page.ts";
import { button, expect } from "../support/page.ts";

const work = (text, more) => ({ answer: text, tries: 1, hints: 0, sawSolution: false, ...more });
const progressOf = (student, exercises) => ({ format: "attestlab-progress/1", student, exercises });
const restore = (page, file) =>
  page.getByRole("region", { name: "Your answers" }).locator("input[type=file]").setInputFiles(file);

test("an answer whose meaning is unclear is queried, and costs no try", async ({ page, open }) => {
  await open("/attestation");
  const rogues = exerciseOf(page, "rogues");
  await answer(rogues, "16,100 s");
  await expect(rogues.getByRole("status")).toHaveText(/^\s*Does 16,100 mean 16100 or 16\.1\?/);
  await answer(rogues, "16.1 bytes");
  await expect(rogues.getByRole("status")).toContainText("The question asks for a time");
  await answer(rogues, "16100 ms");
  await open("/cost");
  await answer(exerciseOf(page, "bytes"), "2617 bits");
  await expect(exerciseOf(page, "bytes").getByRole("status")).toContainText("Not yet.");
  await open("");
  expect((await exported(page)).exercises).toEqual({
    "attestation/rogues": work("16100 ms"),
    "cost/bytes": work("2617 bits"),
  });
});

test("an answer that was stored as right stays solved, although it would now be queried", async ({ page, open }) => {
  const stored = JSON.stringify(progressOf("", { "vehicles/length": work("85,781") }));
  await page.addInitScript((text) => localStorage.setItem("attestlab.progress", text), stored);
  await open("");
  await expect(page.getByText("1 of 4 solved")).toBeVisible();
  await open("/vehicles");
  await expect(exerciseOf(page, "length")).toContainText(/Solved.+Right\./s);
});

test("the class's answers add up, and outlast a visit to a lesson", async ({ page, open }) => {
  await open("");
  const marking = page.getByRole("region", { name: "For the teacher" });
  const [first, second] = ["One", "Two"].map((name) =>
    fileOf(`${name}.json`, progressOf(name, { "stern/odds": work("2/3") })),
  );
  const students = marking.locator("td:first-child");
  await marking.locator("input[type=file]").setInputFiles(first);
  await expect(students).toHaveText(["One"]);
  await marking.locator("input[type=file]").setInputFiles([second, fileOf("bad.json", {})]);
  await expect(students).toHaveText(["One", "Two"]);
  await open("/glossary");
  await page.getByRole("link", { name: "All lessons" }).click();
  await expect(students).toHaveText(["One", "Two"]);
  await button(marking, "Close the files").click();
  await expect(students).toHaveCount(0);
});

test("the class's results add up, and outlast a visit to the list of lessons", async ({ page, open }) => {
  const results = JSON.parse(serialiseResults(await bench(POOLED, { seconds: 0.05, count: false })));
  const pool = page.locator("figure.live").filter({ hasText: "each device of the class" });
  for (const [seed, summary] of Object.entries({ one: "Of 1 run,", two: "Of 2 runs," })) {
    await open("/benchmarks");
    await pool.scrollIntoViewIfNeeded();
    await pool.locator("input[type=file]").setInputFiles(fileOf(`${seed}.json`, { ...results, seed }));
    await expect(pool).toContainText(summary);
    await page.getByRole("link", { name: "All lessons" }).click();
    await expect(pool).toHaveCount(0);
  }
});

test("an older file lowers no count, and another student's is added only on request", async ({ page, open }) => {
  await open("/stern");
  for (const wrong of ["1", "2", "3"]) await answer(exerciseOf(page, "rounds"), wrong);
  await open("");
  await page.getByLabel("Your name").fill("Group 4");
  await restore(page, fileOf("older.json", progressOf("group 4", { "stern/rounds": work("1") })));
  await expect(page.getByText("“older.json” were added")).toBeVisible();
  const own = progressOf("Group 4", { "stern/rounds": work("3", { tries: 3 }) });
  expect(await exported(page)).toEqual(own);

  const buffer = readFileSync(fromRoot("tests/promises/fixtures/page/progress.json"));
  const other = { name: "other.json", mimeType: "application/json", buffer };
  const questions = [];
  page.once("dialog", (dialog) => questions.push(dialog.message()) && dialog.dismiss());
  await restore(page, other);
  await expect(page.getByText("“other.json” were not added")).toBeVisible();
  expect(questions).toEqual([expect.stringMatching(/by “Élève 7”.+by “Group 4”/)]);
  expect(await exported(page)).toEqual(own);

  page.once("dialog", (dialog) => dialog.accept());
  await restore(page, other);
  await expect(page.getByText("1 of 4 solved")).toBeVisible();
});

test.describe("when a file cannot be fetched", () => {
  test.use({ expected: /Cross-Origin-Opener-Policy|ERR_FAILED|dynamically imported module|preload CSS/ });

  test("one lesson fails alone, and the answers can still be exported", async ({ page, open }) => {
    await page.route(/\/assets\/stern-[\w-]+\.js$/, (route) => route.abort());
    await open("/stern");
    await expect(page.getByRole("alert")).toContainText("could not be shown");
    await page.getByRole("link", { name: /^Next:/ }).click();
    await answer(exerciseOf(page, "five"), "1/7+3/7");
    await page.getByRole("link", { name: "All lessons" }).click();
    expect((await exported(page)).exercises).toEqual({ "signatures/five": work("1/7+3/7") });
  });

  test("the list and its Export need none of the code for formulas", async ({ page, open }) => {
    await page.route(/\/assets\/(katex|LessonText)/, (route) => route.abort());
    await open("/proving");
    await expect(page.getByRole("alert")).toContainText("could not be shown");
    await page.getByRole("link", { name: "All lessons" }).click();
    expect(await exported(page)).toEqual(progressOf("", {}));
  });
});
