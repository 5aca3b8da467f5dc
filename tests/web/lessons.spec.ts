// Each lesson from its first figure to its last exercise, and what surrounds the lessons.
import AxeBuilder from "@axe-core/playwright";
import { LESSONS } from "../../web/lessons/syllabus.ts";
import { ANSWERS } from "../support/lesson-answers.ts";
import { unreadableText } from "../support/overlaps.ts";
import { answer, exerciseOf, test } from "../support/lesson-page.ts";
import { WALKS } from "../support/lesson-walks.ts";
import { button, downloaded, expect, LAPTOP, LONG, PHONE, type } from "../support/page.ts";

test.describe.configure({ timeout: 420_000 });

/** Looks at the page on a laptop in the dark theme, and then on a phone in the light one. */
async function expectUsable(page) {
  for (const [colorScheme, screen] of Object.entries({ dark: LAPTOP, light: PHONE })) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(screen);
    await expect.poll(() => page.evaluate(unreadableText), { timeout: 10_000 }).toEqual([]);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120))}`)).toEqual([]);
  }
}

for (const { name, title, keys } of LESSONS) {
  test(`a student completes "${title}"`, { tag: name === "proving" ? [] : "@full" }, async ({ page, open }) => {
    await open(`/${name}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await WALKS[name](page);

    expect(Object.keys(ANSWERS[name])).toEqual(Object.keys(keys));
    for (const [id, [wrong, right]] of Object.entries(ANSWERS[name])) {
      const exercise = exerciseOf(page, id);
      await answer(exercise, wrong);
      await expect(exercise.getByRole("status")).toContainText("Not yet.");
      await expect(exercise.getByText("Solved")).toHaveCount(0);
      await exercise.getByRole("button", { name: "Hint" }).click();
      await answer(exercise, right);
      await expect(exercise.getByRole("status")).toContainText(/^Right\.\s*Hint\./);
      await exercise.getByRole("button", { name: "Worked answer" }).click();
    }
    if (LONG || name === "proving") await expectUsable(page);
    else await expect.poll(() => page.evaluate(unreadableText)).toEqual([]);

    await page.getByRole("link", { name: "All lessons" }).click();
    const count = Object.keys(keys).length;
    await expect(page.getByRole("listitem").filter({ hasText: title })).toContainText(`${count} of ${count} solved`);
    await expect.poll(() => page.workers().length).toBe(0);
  });
}

test("16 bits fit into their field on a phone, and text that cannot be read is found", async ({ page, open }) => {
  await open("/stern");
  await answer(exerciseOf(page, "search"), "0000 0000 1000 1000");
  await answer(exerciseOf(page, "extract"), ANSWERS.stern.extract[1]);
  expect(await page.evaluate(unreadableText)).toEqual([]);

  const restyle = (selector, style) =>
    page.evaluate(([at, changes]) => Object.assign(document.querySelector(at).style, changes), [selector, style]);
  await restyle(".answer-field input", { width: "5rem" });
  await restyle("h1", { width: "5rem", overflow: "hidden", whiteSpace: "nowrap" });
  await restyle(".goals li", { marginBottom: "-1.6em" });
  expect(await page.evaluate(unreadableText)).toEqual([
    '"Stern by hand" is cut off',
    expect.stringMatching(/^"Play both sides.+ lies on "Cheat in it/),
    '"0000 0000 1000 1000" is cut off in its field',
  ]);
});

test("answers outlast a reload, are exported, checked again by the teacher, and restored", async ({ page, open }) => {
  await open("/2");
  await answer(exerciseOf(page, "odds"), "two thirds");
  await expect(exerciseOf(page, "odds")).toContainText("Type a number");
  await answer(exerciseOf(page, "odds"), "0,667");
  await answer(exerciseOf(page, "rounds"), "27");
  await page.reload();
  await expect(exerciseOf(page, "odds")).toContainText("Solved");

  await open("");
  await page.getByLabel("Your name").fill("李明 Zoë/2");
  expect((await downloaded(page, () => button(page, "Export").click())).name).toBe(
    "attestlab-progress-李明-Zoë-2.json",
  );
  await page.getByLabel("Your name").fill("=1+1 <b>");
  const saved = async (name) => Buffer.from((await downloaded(page, () => button(page, name).click())).text);
  const buffer = await saved("Export");
  const work = { tries: 1, hints: 0, sawSolution: false };
  expect(JSON.parse(buffer)).toEqual({
    format: "attestlab-progress/1",
    student: "=1+1 <b>",
    exercises: { "stern/odds": { answer: "0,667", ...work }, "stern/rounds": { answer: "27", ...work } },
  });

  const file = { name: "mine.json", mimeType: "application/json", buffer };
  const newer = { ...file, name: "newer.json", buffer: Buffer.from(`${buffer}`.replace("progress/1", "progress/2")) };
  const marking = page.getByRole("region", { name: "For the teacher" });
  await marking.locator("input[type=file]").setInputFiles([newer, file]);
  await expect(marking.getByRole("alert")).toContainText('"newer.json": it has format version 2');
  await expect(marking.getByRole("cell")).toHaveText(["=1+1 <b>", ..."01000000000110"]);
  expect(`${await saved("Save as CSV")}`).toContain("'=1+1 <b>,0,1,");
  await expectUsable(page);

  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Clear" }).click();
  await expect(page.getByText("1 of 4 solved")).toHaveCount(0);
  await page.getByRole("region", { name: "Your answers" }).locator("input[type=file]").setInputFiles(file);
  await expect(page.getByText("1 of 4 solved")).toBeVisible();
});

test("stored answers that cannot be read are reported, and are not overwritten", async ({ page, open }) => {
  const newer = '{"format":"attestlab-progress/9"}';
  await page.addInitScript((text) => localStorage.setItem("attestlab.progress", text), newer);
  await open("/benchmarks");
  await answer(exerciseOf(page, "median"), "5");
  await expect(exerciseOf(page, "median")).toContainText("Solved");
  await expect(page.getByRole("alert")).toContainText("format version 9");
  expect(await page.evaluate(() => localStorage.getItem("attestlab.progress"))).toBe(newer);
});

test("a term opens in place and leads to the glossary, the seed is kept, and a wrong address is explained", async ({
  page,
  open,
}) => {
  await open("/cost?seed=monday");
  await page.getByRole("link", { name: "cycles" }).press("Enter");
  await expect(page.locator(".definition")).toContainText("One beat of a processor's clock");
  await expectUsable(page);
  await page.getByRole("link", { name: "Glossary" }).click();
  await expect(page.locator("#term-cycle")).toBeInViewport();
  expect(page.url()).toContain("#/learn/glossary/cycle?seed=monday");
  await expectUsable(page);
  await open("/12");
  await expect(page.getByText("There is no lesson “12”")).toBeVisible();
});

test("a space that a phone adds to the room's seed is dropped", async ({ page, open }) => {
  await open("");
  await expect(page.getByLabel("Seed", { exact: true })).toHaveValue("class");
  await type(page, "Seed", "monday ");
  await expect(page).toHaveURL(/learn\?seed=monday$/);
});

test("a handout has the exercises and the terms, and the worked answers only on request", async ({ page, open }) => {
  await open("/stern");
  await answer(exerciseOf(page, "odds"), "2/3");
  await exerciseOf(page, "odds").getByRole("button", { name: "Worked answer" }).click();
  const shown = (selector) => page.locator(selector).filter({ visible: true });
  await page.emulateMedia({ media: "print" });
  await expect(shown(".answer-line")).toHaveCount(4);
  await expect(shown(".solution, .feedback, button, input")).toHaveCount(0);
  await expect(shown(".glossary dt")).toContainText(["Commitment", "Extractor", "Weight"]);

  await page.emulateMedia({ media: "screen" });
  await page.getByLabel("with the worked answers").check();
  await page.emulateMedia({ media: "print" });
  await expect(shown(".solution")).toHaveCount(4);
});
