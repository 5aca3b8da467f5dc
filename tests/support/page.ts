import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { serveSite } from "../../dist/node/sockets/site-server.js";

export { expect };

export const LONG = process.env.ATTESTLAB_LONG === "1";

export const PHONE = { width: 360, height: 740 };
export const LAPTOP = { width: 1280, height: 800 };

/**
 * Every test runs under the server's content security policy, and fails on a console error, an uncaught one, or a
 * request to another origin. A test that provokes an error matches it with `expected`.
 */
export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const { server, url } = await serveSite("127.0.0.1", 0);
      await use(url);
      server.close().closeAllConnections();
    },
    { scope: "worker" },
  ],
  expected: [undefined, { option: true }],
  visit: async ({ page, site, expected }, use) => {
    const problems = [];
    let origin;
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.context().on("request", (request) => new URL(request.url()).origin !== origin && problems.push(request.url()));
    await use((address, root = site) => {
      origin = new URL(root).origin;
      return page.goto(`${root}#/${address}`);
    });
    expect(problems.filter((problem) => !expected?.test(problem))).toEqual([]);
  },
});

export const card = (page, target) => page.getByRole("group", { name: target, exact: true });
export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });

export const tab = (page, name) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name });

export async function type(page, label, text) {
  await page.getByRole("textbox", { name: label, exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export async function cellsOf(table) {
  const rows = await table.locator("tbody tr").all();
  return Promise.all(rows.map((row) => row.locator("th, td").allTextContents()));
}

export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export async function exported(page, title) {
  await page.getByLabel("Export as").selectOption(title);
  return (await downloaded(page, () => button(page, "Export").click())).text;
}

export async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** Each view in a state with something to see: its address, the button to press if any, and words that then appear. */
export const TOUR = [
  ["flows?step=3", null, "on average"],
  ["flows?targets=ecc-daa&step=35", null, "The verifier checks"],
  ["flows?targets=ecc-daa,stern,epid,cross&step=35&seed=four", null, "The verifier checks"],
  ["flows?targets=glp,schnorr&step=9&tab=roles", null, "Never sees"],
  ["flows?targets=stern/toy&step=5&tab=frames", null, "(modelled)"],
  ["break/tamper", null, "The verifier refuses"],
  ["break/cheat?target=stern/toy", /^Let it try/, "Got in"],
  ["break/extract", /^Rewind/, "The key drops out"],
  ["break/forge?rounds=8", "Forge a signature", "A reader of 8 rounds accepts"],
  ["break/credential?target=v-ldaa/toy", null, "Not tried yet"],
  ["break/quote", "Show it to both verifiers", "The real verifier accepts"],
  ["flows?recorded=1&step=14", null, "The verifier runs here"],
  ["break/platforms?do=join-0,sign-0-shop,revoke-0,sign-0-none", null, "The verifier refuses"],
  ["compare", null, "Size against time"],
  ["compare?cost=instructions&filter=lattice", null, "Size against instructions"],
  ["papers/daa", null, "Nothing has been measured"],
  ["fit?targets=bliss", null, "modelled,"],
  ["fit?scenario=vehicles&targets=ecdaa&senders=many", null, "A signature has"],
];

export async function reach(page, visit, [address, press, words], root) {
  await visit(address, root);
  if (press) await button(page, press).click();
  await expect(page.getByText(words).first()).toBeVisible();
}
