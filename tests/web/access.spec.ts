import AxeBuilder from "@axe-core/playwright";
import { unreadableText } from "../support/overlaps.ts";
import { button, expect, LAPTOP, LONG, PHONE, reach, test, TOUR } from "../support/page.ts";

async function violations(page) {
  const found = (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations;
  return found.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}

/** The views take turns at these. The long run gives each view both. */
const LOOKS = [
  ["light", LAPTOP],
  ["dark", PHONE],
];

test("axe finds nothing in any view, and no text overlaps", { tag: "@full" }, async ({ page, visit }) => {
  test.slow();
  await page.emulateMedia({ reducedMotion: "reduce" });
  async function check(name, turn) {
    for (const [colorScheme, screen] of LONG ? LOOKS : [LOOKS[turn % LOOKS.length]]) {
      const message = `${name}, ${colorScheme}`;
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize(screen);
      await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
      await expect.poll(() => page.evaluate(unreadableText), { message }).toEqual([]);
      expect.soft(await violations(page), message).toEqual([]);
    }
    await page.setViewportSize(LAPTOP);
  }
  for (const [turn, stop] of TOUR.entries()) {
    await reach(page, visit, stop);
    await check(stop[0], turn);
  }
  await button(page, "Add a target").click();
  await check("the catalogue", TOUR.length);
});

test("the theme follows the system until it is switched, and motion can be turned off", async ({ page, visit }) => {
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const animation = () =>
    page.locator("[aria-current=step] .shaft").evaluate((shaft) => getComputedStyle(shaft).animationName);
  await page.emulateMedia({ colorScheme: "dark" });
  await visit("flows?targets=schnorr&step=2");
  expect(await animation()).toBe("travel");
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await animation()).toBe("none");

  const dark = await ground();
  await button(page, /light and dark/).click();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  expect(await ground()).not.toBe(dark);
});

test("the keyboard alone adds a target, opens a message, and attacks one", async ({ page, visit }) => {
  async function tabToAndPress(control) {
    await control.waitFor();
    for (let presses = 0; !(await control.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  }
  await visit("flows?targets=");
  await tabToAndPress(button(page, "Add a target"));
  await tabToAndPress(button(page, /^Add ecc-daa\/bn-p256 /));
  await tabToAndPress(button(page, /^public-key .* to host$/));
  await expect(page.getByText("The host checks")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(button(page, /^Key Check.*in the host$/)).toBeFocused();

  await visit("break?target=schnorr");
  await tabToAndPress(button(page, /^commitment 33 B/));
  await expect(page).toHaveURL(/message=2/);
});
