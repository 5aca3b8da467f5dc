// No text is cut off or printed over other text, in any engine. Two of the drivers cannot size a window, so a frame stands for it.
import { LESSONS } from "../../web/lessons/syllabus.ts";
import { hasEngine, press, withEngine } from "../support/engines.ts";
import { unreadableText } from "../support/overlaps.ts";
import { expect, LONG, PHONE, test, TOUR } from "../support/page.ts";

const SIZES = [
  [360, 740],
  [1280, 800],
];

const STOPS = [
  ...TOUR,
  ["flows?targets=stern", "Add a target", "unreviewed"],
  ["flows?targets=ecc-daa/bls12-381+hardened,veron-jkpt-sig+qc&step=2", null, "The host"],
  ["learn", null, LESSONS[0].title],
  ["learn/glossary", null, "Issuer"],
  ...LESSONS.map(({ name }) => [`learn/${name}`, null, "Worked answer"]),
];

function openInFrame(address) {
  const frame = Object.assign(document.createElement("iframe"), { src: address });
  frame.style.border = "0";
  document.body.replaceChildren(frame);
}

function hasSettled(words) {
  const page = document.querySelector("iframe").contentDocument;
  const isBusy = page.querySelector("progress, .equation:empty, .chart:empty") || page.fonts.status !== "loaded";
  return !isBusy && page.querySelector("main")?.textContent.includes(words);
}

/** Charts and docks follow a new width a few frames later. */
function resize(width, height) {
  Object.assign(document.querySelector("iframe"), { width, height });
  window.isResized = false;
  let frames = 0;
  const count = () => (++frames < 6 ? requestAnimationFrame(count) : (window.isResized = true));
  count();
}

// Outside the long run, access.spec.ts and lessons.spec.ts look for overlaps in the pages that they open anyway.
for (const engine of LONG ? ["chromium", "firefox", "webkit"] : []) {
  test(`no text overlaps in ${engine}, on a phone or a laptop`, async ({ site }) => {
    test.skip(!(await hasEngine(engine)), `${engine} is not installed`);
    test.setTimeout(600_000);
    await withEngine(engine, async ({ open, evaluate, until }) => {
      await open(`${site}#/flows?targets=`);
      await until(() => document.querySelector("main .empty") !== null);
      for (const [address, control, words] of STOPS) {
        await evaluate(openInFrame, `${site}index.html#/${address}`);
        await evaluate(resize, ...SIZES[1]);
        if (control) await until(press, control.source?.slice(1) ?? control);
        await until(hasSettled, words);
        for (const size of SIZES.toReversed()) {
          await evaluate(resize, ...size);
          await until(() => window.isResized);
          await expect
            .configure({ soft: true })
            .poll(() => evaluate(unreadableText), { message: `${address} at ${size[0]} px`, timeout: 5000 })
            .toEqual([]);
        }
      }
    });
  });
}

test("the search for overlaps finds rows that were squeezed together", async ({ page, visit }) => {
  await page.setViewportSize(PHONE);
  await visit("flows?targets=ecc-daa&step=35");
  await expect(page.locator(".katex").first()).toBeVisible();
  expect(await page.evaluate(unreadableText)).toEqual([]);
  await page.locator(".inspector-body").evaluate(({ style }) => (style.gridAutoRows = "2rem"));
  expect(await page.evaluate(unreadableText)).not.toEqual([]);
});
