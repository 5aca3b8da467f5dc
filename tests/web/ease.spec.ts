// What makes the page easy to use: named comparisons, typed values, notices beside their cause, and the keyboard.
import { COMPARISONS } from "../../dist/classroom/comparisons.js";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { button, card, expect, LONG, PHONE, test, type } from "../support/page.ts";

test("the page opens on a named comparison, and offers the others in one click", async ({ page, visit }) => {
  for (const { scheme, choice, name } of COMPARISONS.flatMap(({ targets }) =>
    targets.map((one) => resolveTarget(one)),
  )) {
    expect(["strong", "unreviewed"], name).toContain(scheme.strength(choice).level);
  }
  await visit("");
  // The last one has the two slowest targets of all.
  for (const [at, { title, question, targets }] of COMPARISONS.slice(0, LONG ? undefined : -1).entries()) {
    if (at > 0) await page.getByRole("link", { name: title }).click();
    await expect(page.getByRole("link", { name: title })).toHaveAttribute("aria-current", "page");
    await expect(page.getByText(question)).toBeVisible();
    for (const target of targets) await expect(card(page, target).locator(".verdict")).toContainText("Accepted");
  }
  await page.getByRole("link", { name: "A card at the gate" }).click();
  await page.getByRole("link", { name: "see what fits" }).click();
  await expect(page.locator(".fits .outcome")).toHaveText(["fits", "fits", "misses"]);
});

test("Fit's figures can be typed as on the command line, and its bars share one scale", async ({ page, visit }) => {
  await visit("fit?targets=stern,dousti-jalili&link=contactless-106&device=avr&budget=900");
  const field = (name) => page.getByRole("textbox", { name });
  await expect(page.locator(".fits .outcome")).toHaveText(["misses", "fits"]);
  const lines = await page
    .locator(".budget-bar .bar")
    .evaluateAll((bars) => bars.map((bar) => getComputedStyle(bar, "::after").left));
  expect(lines).toEqual([lines[0], lines[0]]);
  await expect(page.locator(".budget-bar")).toHaveText([/×\d+/, ""]);

  const rate = page.getByRole("slider", { name: "Its rate" });
  for (let presses = 0; (await field("Its rate").inputValue()) !== "424 kbit/s"; presses++) {
    expect(presses).toBeLessThan(12);
    await rate.press("ArrowRight");
  }
  for (const [label, text] of Object.entries({ Budget: "2 min", "Its rate": "6,78 Mbps", "Its clock": "13.56MHz" })) {
    await type(page, label, text);
  }
  await expect(page).toHaveURL(/budget=120000&rate=6780000&clock=13560000/);
  await expect(page.locator(".fits .outcome")).toHaveText(["fits", "fits"]);

  await type(page, "Budget", "1,500 s");
  await expect(field("Budget")).toHaveAccessibleDescription(/could mean 1500 or 1.5/);
  await expect(field("Budget")).toHaveValue("120 s");
});

test("whatever the address says in vain gets a notice, and a wrong setting has it under its field", async ({
  page,
  visit,
}) => {
  for (const [address, words] of [
    ["flows?target=stern", [/ignores “target”/]],
    ["flows?targets=schnorr&on=glp&step=99&tab=x", [/on “glp”/, /step “99”/, /tab “x”/]],
    ["flows?targets=schnorr&step=2&tab=frames&link=wire", [/link “wire”/]],
    [
      "break/tamper?target=schnorr&mode=x&message=99&field=7&change=y",
      [/mode “x”/, /message “99”/, /field “7”/, /change “y”/],
    ],
    ["break/forge?rounds=500", [/rounds “500”/]],
    [
      "compare?cost=a&scope=b&terms=c&seconds=d&family=e&sort=f",
      [..."abcdef"].map((value) => new RegExp(`“${value}”`)),
    ],
    ["papers/daa?seed=1", [/ignores “seed”/]],
    [
      "fit?scenario=a&targets=schnorr&basename=b&budget=c&link=d&rate=e&device=f&clock=g",
      [/scenario “a”/, /basename “b”/, /budget "c"/, /link "d"/, /rate "e"/, /device "f"/, /clock "g"/],
    ],
  ]) {
    await visit(address);
    await expect(page.getByRole("status"), address).toHaveText(words);
  }

  for (const [address, label, words] of [
    ["flows?targets=stern/toy&rounds=-1", "Rounds", /rounds must be/],
    ["flows?targets=ml-dsa&rounds=3", "Rounds", /None of these targets/],
    ["compare?targets=stern&soundness=x", "A cheat's odds", /"x"/],
    ["fit?targets=stern/toy&device=software&soundness=x", "A cheat's odds", /"x"/],
  ]) {
    await visit(address);
    await expect(page.getByRole("textbox", { name: label })).toHaveAccessibleDescription(words);
  }
});

test("the filter knows accents, titles and kinds of mathematics", async ({ page, visit }) => {
  await visit("compare?sort=target");
  for (const [text, schemes] of [
    ["Véron", ["veron-jkpt", "veron-jkpt-sig"]],
    ["lattice", ["v-ldaa", "dousti-jalili", "glp", "ml-dsa", "ml-dsa-sig"]],
    ["Dousti–Jalili", ["dousti-jalili"]],
    ["post-quantum attestation", ["v-ldaa"]],
  ]) {
    await page.getByLabel("Filter").fill(text);
    await expect(page.locator(".results td:first-child b")).toHaveText(schemes.map((name) => new RegExp(`^${name}/`)));
  }
});

test("a digit moves between diagrams, and nothing that closes takes the focus with it", async ({ page, visit }) => {
  await visit("flows?targets=schnorr,stern&on=stern&step=2");
  const selected = (target) => card(page, target).locator("[aria-current=step]");
  await selected("stern/paper-768").focus();
  await expect(page.getByRole("status")).toHaveCount(0);
  await expect(page.getByTestId("fingerprint")).toHaveCount(2);
  await page.keyboard.press("1");
  await expect(selected("schnorr/bn-p256")).toBeFocused();
  await page.keyboard.press("2");
  await expect(selected("stern/paper-768")).toBeFocused();

  const arrow = button(card(page, "stern/paper-768"), /^public-key/);
  for (const key of ["Enter", "Escape"]) {
    await arrow.click();
    await button(page, "Close the details").press(key);
    await expect(page.locator(".inspector")).toHaveCount(0);
    await expect(arrow).toBeFocused();
  }
  await button(page, "Remove schnorr/bn-p256").press("Enter");
  await expect(page.getByRole("group", { name: "Targets" })).toBeFocused();
});

test("on a phone, what a platform did is in sight beside its buttons", async ({ page, visit }) => {
  await page.setViewportSize(PHONE);
  await visit("break/platforms");
  const platform = page.getByRole("group", { name: "Platform A" });
  const entries = page.getByRole("list", { name: "What happened" }).getByRole("listitem");
  for (const [at, name] of ["Join", ...Array(6).fill("Sign")].entries()) {
    await button(platform, name).click();
    await expect(entries.nth(at)).toBeInViewport({ ratio: 0.9 });
    await expect(button(platform, "Sign")).toBeInViewport();
  }
});

test("an answer that cannot be stored says so beside its exercise", async ({ page, visit }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await visit("learn/timing");
  const form = page.locator(".exercise").first();
  await form.getByRole("textbox").fill("11");
  await page.keyboard.press("Enter");
  await expect(form.getByRole("status")).toContainText(/Right.*does not let the page store your answers/);
});
