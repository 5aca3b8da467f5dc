import { run } from "attestlab";
import { button, cellsOf, expect, LONG, test } from "../support/page.ts";

const verdict = (page) => page.locator(".verdict");

test("each altered message is refused by the check that refuses it in Node", async ({ page, visit }) => {
  const seed = "tamper";
  const { messages } = await run("schnorr", { seed });
  await visit(`break/tamper?target=schnorr&seed=${seed}`);
  await expect(verdict(page)).toContainText("The reader refuses at once, by the check equation");
  await expect(page.locator(".equation annotation")).toHaveText("[s]P_1 = R + [c]X");

  await page.getByLabel("Change").selectOption("Fill it with ones");
  for (const index of messages.keys()) {
    const tamper = ({ bytes }, at) => (at === index ? bytes.fill(0xff) : undefined);
    const { rejection } = await run("schnorr", { seed, tamper });
    await page.getByLabel("Message").selectOption(`${index + 1}`);
    await expect(verdict(page)).toContainText(
      `The ${rejection.role} refuses at once, by the check ${rejection.failedCheck}`,
    );
  }
});

test("trying every field finds the one commitment that a round leaves closed", async ({ page, visit }) => {
  const { messages } = await run("stern/toy", { seed: "closed" });
  await visit("break/tamper?target=stern/toy&seed=closed&message=2");
  await button(page, "Try every field").click();
  await expect(page.locator("tbody tr")).toHaveCount(4);
  const unnoticed = (await cellsOf(page)).filter(([, by]) => by.startsWith("nobody"));
  expect(unnoticed).toEqual([
    [`C${2 - messages[2].bytes[0]}`, "nobody. This round's challenge left the commitment closed."],
  ]);
});

test("a replay or a stranger's key is refused, but the copy of a signature is not", async ({ page, visit }) => {
  for (const [address, outcome] of [
    ["mode=replay&target=schnorr", "The reader refuses 2 messages later, by the check equation"],
    ["mode=replay&target=ecc-daa", "The verifier refuses at once, by the check nonce"],
    ["mode=replay&target=stern-sig/toy", "Accepted. Nothing ties these bytes to one occasion"],
    ["mode=swap&target=schnorr", "The reader refuses 3 messages later, by the check equation"],
    ["mode=swap&target=ecc-daa", /The verifier refuses \d+ messages later, by the check signature-proof/],
  ]) {
    await visit(`break/tamper?${address}`);
    await expect(verdict(page)).toContainText(outcome);
  }
});

test("the cheating card wins as often as (2/3)^rounds says, and the plot has a dot for each count", async ({
  page,
  visit,
}) => {
  await visit("break/cheat?target=stern");
  await button(page, /^Let it try/).click();
  await expect(page.locator("tbody tr").last()).toContainText("1,000");
  const rows = await cellsOf(page);
  for (const [rounds, , wins] of rows) {
    const odds = (2 / 3) ** rounds;
    expect(Math.abs(wins - 1000 * odds)).toBeLessThan(4.5 * Math.sqrt(1000 * odds * (1 - odds)));
  }
  await expect(page.locator(".chart circle")).toHaveCount(rows.filter(([, , wins]) => wins > 0).length);
});

test("the extractor recovers the secret of the seeded card", async ({ page, visit }) => {
  const { steps } = await run("cve/toy", { seed: "rewound", inspect: true });
  const secret = steps[0].values.find(({ name }) => name === "s").value;
  await page.setViewportSize({ width: 1920, height: 1080 });
  await visit("break/extract?target=cve/toy&seed=rewound");
  const widthOf = async (locator) => (await locator.boundingBox()).width;
  expect(await widthOf(button(page, /^Rewind/))).toBeLessThan(0.7 * (await widthOf(page.getByText(/^One answer/))));
  await button(page, /^Rewind/).click();
  await expect(page.locator(".items > div", { hasText: "Recovered" }).locator("code")).toHaveText(secret.join(" "));
});

test("a signature of few rounds is forged, and a long forgery can be cancelled", async ({ page, visit }) => {
  await visit("break/forge?target=cve-sig&rounds=6");
  await button(page, "Forge a signature").click();
  await expect(verdict(page)).toContainText("A reader of 6 rounds accepts");
  await expect(page.getByRole("table")).toContainText("years");
  await page.getByRole("slider", { name: "Rounds" }).press("End");
  await button(page, "Forge a signature").click();
  await button(page, "Cancel").click();
  await expect(page.getByRole("status")).toContainText("Cancelled");
  await expect.poll(() => page.workers().length).toBe(0);
});

test("the published set falls to three forgeries, and the sound one to none", async ({ page, visit }) => {
  await visit("break/credential");
  await button(page, "Try the forgeries").click();
  const on = (target) => page.getByRole("group", { name: ` on ${target}` }).locator("strong");
  await expect(on("v-ldaa/sound")).toHaveText(["Refused", "Refused", "Refused", "Refused"]);
  await expect(on("v-ldaa/128")).toHaveText(["Forged.", "Forged.", "Refused", "Forged."]);
  await expect(page.getByRole("main")).toContainText("estimated, unreviewed");
});

const log = (page) => page.getByRole("list", { name: "What happened" });

test("platforms join, sign, link and are revoked", async ({ page, visit }) => {
  await visit("break/platforms");
  let count = 0;
  async function press(platform, name, outcome) {
    await button(platform ? page.getByRole("group", { name: `Platform ${platform}` }) : page, name).click();
    await expect(log(page).getByRole("listitem").last()).toContainText(new RegExp(`^${++count}.*${outcome}`));
  }
  async function link(first, second, outcome) {
    for (const number of [first, second]) await page.getByLabel(`Pick signature ${number}`).check();
    await press(null, "Link the two", outcome);
  }
  for (const platform of "AB") await press(platform, "Join", "certifies it");
  for (const platform of "AAB") await press(platform, "Sign", "Accepted");
  await button(page, "bank.example").click();
  await press("A", "Sign", "Accepted");
  await link(3, 4, "Yes: linked");
  await link(3, 5, "No: two signers");
  await link(3, 6, "cannot tell");
  await press("A", "Revoke", "lists it");
  await press("A", "Sign", "refuses, by rogue");
  await press("B", "Sign", "Accepted");
  await visit("break/platforms?target=ecdaa&do=join-0,sign-0-none,sign-0-none,link-1-2");
  await expect(log(page).getByRole("listitem").last()).toContainText(/^4.*cannot tell/);
  await visit("break/extract");
  await expect.poll(() => page.workers().length).toBe(0);
});

test("EPID revokes the signer of one signature, and nobody else", async ({ page, visit }) => {
  await visit("break/platforms?target=epid&do=join-0,join-1,sign-0-shop");
  const last = log(page).getByRole("listitem").last();
  await page.getByLabel("Pick signature 3").check();
  await button(page, "Revoke its signer").click();
  await button(page.getByRole("group", { name: "Platform B" }), "Sign").click();
  await expect(last).toContainText(/^5.*Accepted/);
  await button(page.getByRole("group", { name: "Platform A" }), "Sign").click();
  await expect(last).toContainText(/^6.*The TPM refuses/);
  await expect(page.getByLabel("Pick signature 6")).toBeDisabled();
});

for (const target of ["daa-opt", "v-ldaa/128", ...(LONG ? ["rsa-daa"] : [])]) {
  test(`an address replays a session on ${target}`, async ({ page, visit }) => {
    test.slow();
    const actions = "join-0,join-1,sign-0-shop,sign-0-shop,sign-1-shop,link-2-3,link-2-4,revoke-0,sign-0-bank";
    await visit(`break/platforms?target=${target}&do=${actions}`);
    await expect(page.getByLabel("Parameter set")).toHaveValue(new RegExp(`^${target}`));
    await expect(log(page)).toContainText(/Yes: linked.*No: two signers.*refuses, by rogue/, { timeout: 200_000 });
  });
}

test("the forged quote passes in Surrey's profile, and the guard refuses it", async ({ page, visit }) => {
  await visit("break/quote");
  await button(page, "Show it to both verifiers").click();
  await expect(page.getByRole("group", { name: "Surrey’s profile" })).toContainText("Forged.");
  await expect(page.getByRole("group", { name: "The guarded profile" })).toContainText("Refused by guard");

  await page.getByRole("link", { name: "See its honest join and quote." }).click();
  await expect(page.getByRole("status").filter({ hasText: "Recorded with swtpm" })).toBeVisible();
  for (const name of ["activation", "quote-response"])
    await expect(page.locator(".arrow", { hasText: name })).toBeVisible();
  await expect(verdict(page)).toContainText("Accepted");
  await button(page, "Back to live runs").click();
  await expect(button(page, "Show the recording")).toBeVisible();
});
