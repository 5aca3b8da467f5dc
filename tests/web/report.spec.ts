// The exported page and plots, as a browser's own parsers read them.
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { bench, report } from "attestlab";
import { HOSTILE_LABELS } from "../support/hostile-labels.ts";

let results;
test.beforeAll(async () => (results = await bench(["schnorr"], { seconds: 0.05 })));

/** A run for each label, in which it also names the target. */
const runsNamed = (labels) =>
  labels.map((label) =>
    JSON.parse(JSON.stringify({ ...results, label }).replaceAll('"schnorr/bn-p256"', () => JSON.stringify(label))),
  );

test("the HTML report needs nothing else, is accessible, and shows labels as text", async ({ page }) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.setContent(await report(runsNamed(HOSTILE_LABELS), { format: "html" }));
  expect(await page.locator("td").allTextContents()).toEqual(expect.arrayContaining(HOSTILE_LABELS));
  await expect(page.locator("figure svg")).toHaveCount(2);
  await expect(page.locator("script, img, link, a")).toHaveCount(0);
  expect(requests).toEqual([]);

  await page.goto("about:blank");
  await page.setContent(await report(results, { format: "html", tables: ["time"] }));
  expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
});

test("the SVG is well-formed, shows labels as text, and keeps all of its text within its edges", async ({ page }) => {
  const svg = await report(runsNamed([...HOSTILE_LABELS, "nul\u0000\u00a0\uffff"]), { format: "svg" });
  const { foreign, texts, outside } = await page.evaluate((source) => {
    const root = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    const edges = document.body.appendChild(root).getBoundingClientRect();
    const nodes = [...root.querySelectorAll("text")];
    const isOutside = ({ left, right, top, bottom }) =>
      left < edges.left || right > edges.right || top < edges.top || bottom > edges.bottom;
    return {
      foreign: root.querySelectorAll("parsererror, script, style").length,
      texts: nodes.map((node) => node.textContent),
      outside: nodes.filter((node) => isOutside(node.getBoundingClientRect())).map((node) => node.textContent),
    };
  }, svg);
  expect({ foreign, outside }).toEqual({ foreign: 0, outside: [] });
  expect(texts).toEqual(expect.arrayContaining(HOSTILE_LABELS));
});
