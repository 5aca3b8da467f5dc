// What `fit --format html` gives prints on one A4 sheet, and Fit sizes a TPM.
import { measureFit, resolveDevice, resolveLink } from "attestlab";
import { renderSheet } from "../../dist/common/sheet/render.js";
import { decisionSheet } from "../../dist/report/decision.js";
import { answerBudget } from "../../dist/sizing/fit/fit.js";
import { cli } from "../support/child.ts";
import { button, downloaded, expect, LONG, test } from "../support/page.ts";

const A4_POINTS = [595, 842];

/** Gives each printed page's width and height. */
async function pagesOf(page, html) {
  await page.setContent(html);
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  return [...pdf.matchAll(/\/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]/g)].map(([, ...size]) =>
    size.map((side) => Math.round(side)),
  );
}

for (const [question, line, texts] of [
  [
    "a budget",
    "glp dousti-jalili schnorr --link contactless --device avr --budget 1s",
    [
      "What fits 1.00 s",
      /misses, [\d.]+ s/,
      "no figure, ≥",
      "Most of it",
      "RAM, of 16,384 B",
      "41 bits, broken",
      "counted by avr8js",
    ],
  ],
  [
    "vehicles",
    "ecc-daa ecdaa --senders 100 --device tpm2",
    ["What fits 100 senders", "cannot run", /misses, [\d,]+%/, "Busiest", "Vanetza", "study by Chrome"],
  ],
]) {
  test(`the answer for ${question} is one A4 sheet`, { tag: "@full" }, async ({ page }) => {
    const { status, stdout } = await cli("fit", ...line.split(" "), "--seconds", "0.01", "--format", "html");
    expect(status).toBe(1);
    expect(await pagesOf(page, stdout)).toEqual([A4_POINTS]);
    for (const text of texts) await expect(page.getByRole("main")).toContainText(text);
  });
}

test("many targets and the longest sources shrink to one sheet, and stay text", { tag: "@full" }, async ({ page }) => {
  const measurements = await measureFit(["ecdaa", "v-ldaa/toy", "bbs"], { seconds: 0.01 });
  const words = { name: "<b>mine</b>", title: "<img src=x>", source: "A Long Source. ".repeat(133) };
  const link = resolveLink({ basedOn: "spi", ...words });
  const device = resolveDevice({ basedOn: "tpm2", ...words });
  const sheetOf = async (count) => {
    const many = Array.from({ length: count }, (_, at) => ({ ...measurements[at % 3], settings: { revoked: at } }));
    return renderSheet(await decisionSheet(answerBudget(many, { link, device, budgetMs: 1000 })), "html");
  };
  for (const count of [1, 6, 12, 18, 24])
    expect(await pagesOf(page, await sheetOf(count)), `${count} targets`).toEqual([A4_POINTS]);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("<b>mine</b>");
  await expect(page.locator("img, b")).toHaveCount(0);
  expect((await pagesOf(page, await sheetOf(90))).length).toBeGreaterThan(1);
});

test("Fit sizes a TPM, with a basename or none, and exports the sheet", { tag: "@full" }, async ({ page, visit }) => {
  await visit("fit?scenario=tpm&targets=ecc-daa,ecdaa&device=tpm2&link=i2c&budget=5000");
  const row = page.getByRole("listitem", { name: "ecdaa/bn-p256" });
  await expect(row).toContainText(/3 point multiplications.*between host and tpm/);
  await expect(page.locator(".fits .outcome")).toHaveText(["cannot run", "fits"]);
  await expect(row).not.toContainText("≥");
  await page.getByRole("checkbox", { name: "No basename" }).check();
  await expect(row).toContainText("1 point multiplication");
  await expect(page).toHaveURL(/basename=none/);

  const { text } = await downloaded(page, () => button(page, "Export").click());
  expect(text).toContain("Signatures have no basename");
  expect(text).toContain("size: A4");
});

test(
  "Fit emulates a figure that does not ship, and holds it to less RAM",
  { tag: "@full" },
  async ({ page, visit }) => {
    test.skip(!LONG, "tests/devices/fit.test.ts has the same in Node.");
    await visit("fit?targets=stern+qc&device=avr&soundness=40&budget=60000");
    await expect(page.getByText(/^Emulating stern/)).toBeVisible();
    await expect(page.locator(".fits")).toContainText(/card [\d.]+ m?s emulated.*needs [\d,]+ B of RAM, of 16,384 B/, {
      timeout: 150_000,
    });
    await page.getByRole("slider", { name: "Its RAM" }).press("Home");
    await expect(page.locator(".fits .outcome")).toHaveText("too large");
  },
);
