// The page's figures and verdicts are those of the command line.
import { readFileSync } from "node:fs";
import { formatBytes, formatCount, formatLoad, formatMs } from "../../dist/common/format.js";
import { cli } from "../support/child.ts";
import { button, card, cellsOf, expect, LONG, exported, test } from "../support/page.ts";

const REFERENCE = "web/data/reference.json";

async function json(line) {
  return JSON.parse((await cli(...line.split(" "), "--json")).stdout);
}

const rowsOfMarkdown = (text) =>
  text
    .split("\n")
    .filter((line) => line.startsWith("|"))
    .map((line) =>
      line
        .split(/(?<!\\)\|/)
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );

/** The page sets powers in raised type, and Markdown escapes its own signs. */
const bare = (cells) =>
  cells
    .map((cell) =>
      cell
        .replace(/[\\^*]/g, "")
        .replaceAll("−", "-")
        .trim(),
    )
    .join("|");

async function expectRowsAmong(page, markdown, least) {
  const printed = new Set(rowsOfMarkdown(markdown).map(bare));
  const shown = await page
    .locator(".sheet tbody tr:not(.group)")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map(({ textContent }) => textContent)));
  expect(shown.length).toBeGreaterThan(least);
  expect(shown.map(bare).filter((row) => !printed.has(row))).toEqual([]);
}

test("Flows has the sizes, the verdict and the fingerprint of run", async ({ page, visit }) => {
  const targets = ["epid/bn-p256", "ml-dsa/44", "cross/rsdp-128-fast", "bbs/bls12-381-sha-256"];
  await visit(`flows?targets=${targets.join()}&seed=same`);
  for (const target of targets) {
    const { messages, fingerprint } = await json(`run ${target} --seed same`);
    const total = formatBytes(messages.reduce((sum, { size }) => sum + size, 0));
    await expect(card(page, target).locator(".verdict")).toContainText(
      `Accepted after ${messages.length} messages, ${total} in all.Fingerprint ${fingerprint}`,
    );
    await expect(card(page, target).locator(".arrow")).toHaveText(
      messages.map(({ name, size }) => `${name} ${formatBytes(size)}`),
    );
  }
});

const bytesIn = (cell) => Number(/^[\d,]+/.exec(cell)[0].replaceAll(",", ""));

/** A report's table of sizes has a column for each direction. */
function networkBytesIn(markdown, id) {
  const [titles, ...rows] = markdown
    .split("\n\n")
    .map(rowsOfMarkdown)
    .find(
      ([first, ...rest]) =>
        first?.includes("Passes") && first.includes("Peak heap") && rest.some(([name]) => name === id),
    );
  const cells = rows.find(([name]) => name === id);
  const crossing = cells.filter((cell, at) => cell !== "" && titles[at].includes("→") && !titles[at].includes("tpm"));
  return crossing.reduce((sum, cell) => sum + bytesIn(cell), 0);
}

test("Compare has the figures of report, and rings the best trade-offs in colour", async ({ page, visit }) => {
  const tables = "time,size,phases,steps,operations,counts,resources,security";
  const { stdout: markdown } = await cli("report", REFERENCE, "--format", "markdown", "--tables", tables);
  const reference = JSON.parse(readFileSync(REFERENCE, "utf8"));
  await visit("compare?cost=instructions");
  await expect(page.locator(".results .run").first()).toBeVisible();
  const shown = (await cellsOf(page.locator(".results"))).filter((cells) => cells.length > 1);
  const printed = rowsOfMarkdown(markdown).map(bare);
  expect(shown).toHaveLength(19);
  for (const [name, time, instructions, , , , network, , key] of shown) {
    const id = name.replace(/C in Web.*/, "");
    const own = printed
      .filter((row) => row.startsWith(`${id}|`))
      .join("|")
      .split("|");
    for (const figure of [/^.*?%/.exec(time)[0], key]) expect(own, id).toContain(figure);
    // Each direction's mean is rounded by itself.
    expect(Math.abs(bytesIn(network) - networkBytesIn(markdown, id)), id).toBeLessThanOrEqual(1);
    const { counts } = reference.targets.find((target) => target.id === id);
    const phases = /%(.*)/.exec(time)[1].split(" + ");
    const counted = counts.rows.filter(({ phase, role }) => role === "all" && phases.includes(phase));
    expect(instructions, id).toBe(
      formatCount(counted.reduce((sum, row) => sum + row.instructions, 0) / counts.seeds.length),
    );
  }
  await page.getByText("Every table").click();
  await expect(page.locator(".sheet table").first()).toBeVisible();
  await expectRowsAmong(page, markdown, 500);
  expect(await exported(page, "Markdown, in full")).toBe(markdown);

  await visit("compare?family=signature");
  const rings = page.locator(".trade-offs .best circle");
  // ECDSA is the smallest signature and ML-DSA the quickest, and each beats all others in both.
  await expect(rings).toHaveCount(2);
  await page.getByLabel("Family").selectOption("All");
  await expect(page.locator(".trade-offs .best")).toHaveCount(3);
  const colours = await rings.evaluateAll((all) => all.map((ring) => getComputedStyle(ring).stroke));
  expect(new Set(colours).size).toBe(3);
  await button(page, "Exact counts").click();
  await expect(page.locator(".trade-offs svg")).toContainText("Instructions in one use");
  await expect(page.locator(".trade-offs svg")).not.toContainText("not drawn");
});

test("Papers has the tables of papers", async ({ page, visit }) => {
  for (const paper of ["daa", "lattice", ...(LONG ? ["codes", "v-ldaa"] : [])]) {
    const { stdout } = await cli("papers", paper, "--quoted", "--format", "markdown");
    await page.goto("about:blank");
    await visit(`papers/${paper}`);
    await expect(page.locator(".sheet table").first()).toBeVisible();
    await expectRowsAmong(page, stdout, 3);
    expect(await exported(page, "Markdown")).toBe(stdout);
  }
});

for (const [address, line] of [
  [
    "targets=stern,cve&link=contactless-848&budget=10000&soundness=2^-32",
    "stern cve --link contactless-848 --device avr --budget 10s --soundness 2^-32",
  ],
  [
    "link=contactless-106&rate=424000&clock=48000000&ram=65536",
    "identification --link contactless-106 --rate 424kbit/s --device cortex-m0 --clock 48MHz --ram 64KiB --budget 500ms",
  ],
  [
    "scenario=tpm&targets=ecc-daa,ecdaa,bbs&device=tpm2&budget=5000",
    "ecc-daa ecdaa bbs --link spi --device tpm2 --budget 5s",
  ],
].slice(LONG ? 0 : -1)) {
  test(`Fit has the verdicts of fit ${line}`, { tag: "@full" }, async ({ page, visit }) => {
    await visit(`fit?${address}`);
    const { results } = await json(`fit ${line} --seconds 0.05`);
    await expect(button(page, "Export")).toBeVisible({ timeout: 150_000 });
    await expect(page.locator(".fits .outcome")).toHaveText(results.map(({ verdict }) => verdict));
    for (const { target, verdict, parts, ramBytes } of results) {
      const row = page.getByRole("listitem", { name: target });
      if (ramBytes !== null) await expect(row).toContainText(`needs ${formatBytes(ramBytes)} of RAM`);
      if (!["fits", "misses"].includes(verdict)) continue;
      // Measured times differ from run to run, and so a little do the bytes of a scheme that draws its challenges.
      for (const { name, ms, origin } of parts.filter(({ origin }) => origin !== "measured")) {
        const [, amount, unit] = new RegExp(`${name} ([\\d.]+) ([µm]?s) ${origin}`, "i").exec(await row.textContent());
        const shownMs = amount * { µs: 1e-3, ms: 1, s: 1e3 }[unit];
        if (origin === "emulated" && !target.startsWith("glp")) expect(`${amount} ${unit}`, target).toBe(formatMs(ms));
        else expect(Math.abs(shownMs / ms - 1), `${target} ${name}`).toBeLessThan(target.startsWith("glp") ? 0.5 : 0.1);
      }
    }
  });
}

test("Fit has the loads of fit --senders", { tag: "@full" }, async ({ page, visit }) => {
  const [{ channel, ramBytes, signatureBytes, verdict }] = (
    await json("fit ecdaa --senders 40 --device cortex-m0 --seconds 0.05")
  ).results;
  await visit("fit?scenario=vehicles&targets=ecdaa&senders=40&device=cortex-m0");
  for (const text of [
    verdict,
    `channel ${formatLoad(channel.load)}`,
    formatBytes(ramBytes),
    formatBytes(signatureBytes),
  ]) {
    await expect(page.locator(".fits")).toContainText(text);
  }
});
