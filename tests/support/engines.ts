import { setTimeout as sleep } from "node:timers/promises";
import { findBrowser } from "../../dist/node/browsers/installed.js";

const PATIENCE_MS = 80_000;

export const hasEngine = async (engine) => (await findBrowser(engine)).found;

/**
 * Drives "chromium", "firefox" or "webkit" alike. `evaluate(fn, ...args)` runs a function in the page, and `until` does
 * so again and again until it gives something truthy.
 */
export async function withEngine(engine, work) {
  const browser = await (await findBrowser(engine)).launch();
  const evaluate = (fn, ...args) => browser.evaluate(`(${fn})(...${JSON.stringify(args)})`);
  async function until(fn, ...args) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(200)) {
      const value = await evaluate(fn, ...args);
      if (value) return value;
    }
    throw new Error(`${engine} never met ${fn}. The page says: ${await evaluate(() => document.body.innerText)}`);
  }
  try {
    return await work({ open: browser.open, evaluate, until });
  } finally {
    await browser.close();
  }
}

/** Runs in a page, or on the document of its first frame. Presses the button whose name starts so, if there is one. */
export function press(start) {
  const page = document.querySelector("iframe")?.contentDocument ?? document;
  const found = [...page.querySelectorAll("button")].find((one) =>
    (one.ariaLabel ?? one.textContent).trim().startsWith(start),
  );
  found?.click();
  return found !== undefined;
}
