// The course as a class meets it: on a phone's screen, over plain HTTP, with no other server.
import AxeBuilder from "@axe-core/playwright";
import { LESSONS } from "../../web/lessons/syllabus.ts";
import { ANSWERS, WALKS } from "../support/lesson-walks.ts";
import { button, downloaded, expect, test as base } from "../support/page.ts";

const test = base.extend({
  open: ({ visit, site }, use) => use((path) => visit(`learn${path}`, site.replace("127.0.0.1", "classroom.test"))),
});

test.describe.configure({ timeout: 420_000 });
// Without HTTPS the browser remarks that it ignores the header for isolation.
test.use({ viewport: { width: 360, height: 740 }, expected: /Cross-Origin-Opener-Policy/ });

const exerciseOf = (page, id) => page.locator(`[data-exercise="${id}"]`);

async function answer(exercise, text) {
  const option = exercise.locator(`input[type=radio][value="${text}"]`);
  await exercise.waitFor();
  await ((await option.count()) > 0 ? option.check() : exercise.getByRole("textbox").fill(text));
  await exercise.getByRole("button", { name: "Check" }).click();
}

async function expectUsable(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120))}`)).toEqual([]);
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
    await expectUsable(page);

    await page.getByRole("link", { name: "All lessons" }).click();
    const count = Object.keys(keys).length;
    await expect(page.getByRole("listitem").filter({ hasText: title })).toContainText(`${count} of ${count} solved`);
    await expect.poll(() => page.workers().length).toBe(0);
  });
}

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
  await expect(marking.getByRole("cell")).toHaveText(["=1+1 <b>", ..."01000000110"]);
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
  await page.emulateMedia({ colorScheme: "dark" });
  await open("/cost?seed=monday");
  await page.getByRole("link", { name: "cycles" }).press("Enter");
  await expect(page.locator(".definition")).toContainText("One beat of a processor's clock");
  await expectUsable(page);
  await page.getByRole("link", { name: "Glossary" }).click();
  await expect(page.locator("#term-cycle")).toBeInViewport();
  expect(page.url()).toContain("#/learn/glossary/cycle?seed=monday");
  await expectUsable(page);
  await open("/9");
  await expect(page.getByText("There is no lesson “9”")).toBeVisible();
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
