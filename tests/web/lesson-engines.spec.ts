// A lesson is finished, exported and restored in each engine, in an insecure context.
import { askCard } from "../../web/lessons/figures/count-powers.ts";
import { hasEngine, withEngine } from "../support/engines.ts";
import { ANSWERS } from "../support/lesson-answers.ts";
import { answer, exerciseOf, exported, fileOf, test } from "../support/lesson-page.ts";
import { readKeyOff, WALKS } from "../support/lesson-walks.ts";
import { button, expect, LONG } from "../support/page.ts";

test("chromium finishes, exports and restores a lesson over plain HTTP", { tag: "@full" }, async ({ page, open }) => {
  await open("/timing");
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await WALKS.timing(page);
  for (const [id, [, right]] of Object.entries(ANSWERS.timing)) await answer(exerciseOf(page, id), right);
  await open("");
  const saved = await exported(page);
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Clear").click();
  const entry = page.locator(".syllabus li").last();
  await expect(entry).toContainText("0 of 5 solved");
  await page.locator("input[type=file]").first().setInputFiles(fileOf("mine.json", saved));
  await expect(entry).toContainText("5 of 5 solved");
  expect(await exported(page)).toEqual(saved);
});

// The drivers of the stock Firefox and WebKit can only run scripts.

/** This is the server's own loopback address, in a spelling that browsers do not count as secure. */
const PLAIN_HOST = "[::ffff:127.0.0.1]";

function typeInto(place, text) {
  const option = document.querySelector(`${place} input[type=radio][value="${text}"]`);
  const field = document.querySelector(`${place} input[type=text]`);
  option?.click();
  if (field) {
    // React ignores a value that is set through its own wrapper of the property.
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, text);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return Boolean(option ?? field);
}

function press(place, words) {
  document.querySelector(place)?.scrollIntoView();
  const found = [...document.querySelectorAll(`${place} button`)].find(({ textContent }) => textContent === words);
  found?.click();
  return found !== undefined;
}

/** A driver cannot see a download or answer a dialog, so the page notes what it saves and agrees to what it is asked. */
function watchExports() {
  const makeUrl = URL.createObjectURL;
  URL.createObjectURL = (blob) => (void blob.text().then((text) => (window.savedText = text)), makeUrl(blob));
  HTMLAnchorElement.prototype.click = function () {
    window.savedName = this.download;
  };
  window.confirm = () => true;
}

function chooseFile(place, text) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([text], "mine.json"));
  const input = document.querySelector(`${place} input[type=file]`);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

function countsIn(place) {
  const rows = [...document.querySelectorAll(`${place} tbody tr`)];
  return rows.length === 9 && rows.map(({ cells }) => Number(cells[1].textContent.replaceAll(",", "")));
}

for (const engine of LONG ? ["firefox", "webkit"] : []) {
  test(`${engine} finishes, exports and restores a lesson over plain HTTP`, async ({ site }) => {
    test.skip(!(await hasEngine(engine)), `${engine} is not installed`);
    test.slow();
    await withEngine(engine, async ({ open, evaluate, until }) => {
      const shows = (place, words) =>
        until((within, wanted) => document.querySelector(within)?.textContent.includes(wanted), place, words);
      await open(`${site.replace("127.0.0.1", PLAIN_HOST)}#/learn/timing`);
      expect(await evaluate(() => isSecureContext)).toBe(false);

      const [leaky, careful] = [2, 3].map((place) => `figure.live:nth-of-type(${place})`);
      await until(press, leaky, "Ask them all");
      const counts = await until(countsIn, leaky);
      expect(counts[0]).toBe(await askCard("variable", "class", 0));
      await until(typeInto, leaky, readKeyOff(counts));
      await until(press, leaky, "Test the key");
      await shows(leaky, "You have the key.");
      await until(press, careful, "Ask them all");
      expect(new Set(await until(countsIn, careful)).size).toBe(1);

      for (const [id, [, right]] of Object.entries(ANSWERS.timing)) {
        const exercise = `[data-exercise="${id}"]`;
        await until(typeInto, exercise, right);
        await until(press, exercise, "Check");
        await shows(exercise, "Solved");
      }

      const [handIn, entry] = ['[aria-labelledby="hand-in"]', ".syllabus li:last-child"];
      await evaluate(() => void (location.hash = "#/learn"));
      await evaluate(watchExports);
      await until(typeInto, handIn, engine);
      await until(press, handIn, "Export");
      const text = await until(() => window.savedText);
      expect(await evaluate(() => window.savedName)).toBe(`attestlab-progress-${engine}.json`);
      await until(press, handIn, "Clear");
      await shows(entry, "0 of 5 solved");
      await evaluate(chooseFile, handIn, text);
      await shows(entry, "5 of 5 solved");
      expect(await evaluate(() => localStorage.getItem("attestlab.progress"))).toBe(text);
    });
  });
}
