// What a student does in each lesson's figures.
import { expect as expectSoon } from "@playwright/test";
import { playRound } from "../../dist/classroom/by-hand.js";
import { fileOf } from "./lesson-page.ts";
import { button, downloaded, LONG } from "./page.ts";

// A forgery or a leak takes seconds of work, and a busy machine many times that.
const expect = expectSoon.configure({ timeout: 180_000 });

const press = (place, name) => button(place, name).click();

async function figureOf(page, caption) {
  const figure = page.locator("figure.live").filter({ hasText: caption });
  await figure.scrollIntoViewIfNeeded();
  return figure;
}

/** It leaves the last message open, with its fields and equations. */
async function expectFlow(page, caption, runs = 1) {
  const figure = await figureOf(page, caption);
  await expect(figure.locator(".verdict.accepted")).toHaveCount(runs);
  await figure.locator(".arrow").last().press("Enter");
  await expect(figure.locator(".equation .katex").first()).toBeAttached();
}

async function replayAt(door, ending) {
  await press(door, "Record the owner");
  await press(door, "Replay it");
  await expect(door).toContainText(ending);
}

async function proving(page) {
  await replayAt(await figureOf(page, "asks for a password"), "The door opens for the thief.");
  const door = await figureOf(page, "asks a question");
  await replayAt(door, "The door stays shut.");
  await door.getByLabel("always asks the same question").check();
  await replayAt(door, "The door opens for the thief.");
  await expectFlow(page, "One run of Schnorr");
}

const rowOf = async (figure, label) => {
  const row = figure
    .getByRole("row")
    .filter({ has: figure.page().getByRole("rowheader", { name: label, exact: true }) });
  await row.first().waitFor();
  return (await row.first().getByRole("cell").allTextContents()).map(Number);
};
const plus = (a, b) => a.map((bit, at) => bit ^ b[at]);

async function stern(page) {
  const reader = await figureOf(page, "You are the reader");
  expect(await rowOf(reader, "σ")).toEqual((await playRound({ seed: "class", round: 0 })).card.sigma);
  for (const b of [0, 1, 2]) {
    await press(reader, `Ask b = ${b}`);
    await expect(reader).toContainText(`The reader accepts the answer to b = ${b}.`);
    await press(reader, "Next round");
  }

  // The responses are worked out from what the figure shows.
  const card = await figureOf(page, "You are the card");
  const asked = new Set();
  for (let round = 1; asked.size < 3; round++) {
    await expect(card).toContainText(`Round ${round}.`);
    const b = Number((await card.getByText(/^b = \d$/).textContent()).at(-1));
    const [s, u, sigma] = [await rowOf(card, "s"), await rowOf(card, "u"), await rowOf(card, "σ")];
    const right = b === 1 ? plus(u, s) : sigma.map((from) => s[from]);
    for (const [bits, verdict] of b === 0
      ? [[null, "accepts"]]
      : [
          [right.with(0, 1 - right[0]), "refuses"],
          [right, "accepts"],
        ]) {
      if (bits) await card.getByRole("textbox").fill(bits.join(" "));
      await press(card, "Send");
      await expect(card).toContainText(`The reader ${verdict}`);
    }
    asked.add(b);
    await press(card, "Next round");
  }

  const cheat = await figureOf(page, "You have no key");
  await press(cheat, "Heavy fake, ready for 0 and 1");
  await expect(cheat).toContainText(/accepts the answer to b\s=\s[01]|refuses the answer to b\s=\s2/);

  const odds = await figureOf(page, "many times over");
  await odds.getByRole("button", { name: /Let it try/ }).click();
  await expect(odds.getByRole("table")).toBeVisible();

  const extractor = await figureOf(page, "rewind, and ask another");
  await press(extractor, "Ask b = 0");
  await press(extractor, "Rewind the card");
  await press(extractor, "Ask b = 1");
  const [u, z] = [await rowOf(extractor, "u"), await rowOf(extractor, "z")];
  for (const [bits, verdict] of [
    [z, "That is not a key."],
    [plus(u, z), "You have the key."],
  ]) {
    await extractor.getByRole("textbox").fill(bits.join(""));
    await press(extractor, "Test the key");
    await expect(extractor).toContainText(verdict);
  }
}

async function signatures(page) {
  await expectFlow(page, "Three passes in a round", 2);
  const forger = await figureOf(page, "A forger against");
  await expect(forger).toContainText("28: about 85,223");
  await press(forger, "Forge a signature");
  await expect(forger).toContainText("A reader of 28 rounds accepts");
}

async function aborts(page) {
  const cards = [
    ["always answers", /right(4[0-9]|5\d)\d of 512/, "The key has leaked."],
    ["the real card", /right[12]\d\d of 512/, "The key has not leaked."],
  ];
  for (const [caption, early, ending] of cards) {
    const figure = await figureOf(page, caption);
    await press(figure, "Listen");
    await expect(figure).toContainText(early);
    if (LONG) await expect(figure).toContainText(ending);
    else await press(figure, "Cancel");
  }
  await expectFlow(page, "One identification with GLP");
}

async function cost(page) {
  const race = await figureOf(page, "against a gate");
  await press(race, "Start the race");
  const [slowest, lightest] = ["stern/paper-768", "bliss"].map((name) =>
    race.locator(".lane").filter({ hasText: name }),
  );
  await expect(slowest).toContainText("measured");
  await press(race, "Add the link");
  await expect(slowest).toContainText("too late");
  await expect(lightest).toContainText(/link 2[56]\d ms modelled/);
  await press(race, "Add the chip");
  await expect(race.locator(".lane").filter({ hasNotText: "emulated" })).toHaveCount(0);
}

async function attestation(page) {
  const fleet = await figureOf(page, "Several platforms");
  const platform = fleet.getByRole("group", { name: "Platform A" });
  for (const action of ["Join", "Sign", "Sign"]) await press(platform, action);
  for (const number of [2, 3]) await fleet.getByLabel(`Pick signature ${number}`).check();
  await press(fleet, "Link the two");
  await expect(fleet).toContainText("Yes: linked.");
  for (const action of ["Revoke", "Sign"]) await press(platform, action);
  await expect(fleet).toContainText("The verifier refuses");

  const forgery = await figureOf(page, "two verifiers");
  await press(forgery, "Sign with random points");
  await expect(forgery).toContainText(/careless verifier refuses it.+real verifier refuses it/);
  await press(forgery, "Sign with O, O, O, O");
  await expect(forgery).toContainText(/careless verifier accepts it.+real verifier refuses it.+identity/);
}

async function vehicles(page) {
  await expectFlow(page, "The life of a vehicle");
  const forgery = await figureOf(page, "without the issuer");
  await press(forgery, "Try the forgeries");
  await expect(forgery.getByRole("group", { name: /on v-ldaa\/128/ }).first()).toContainText("Forged.");
  await expect(forgery.getByRole("group", { name: /on v-ldaa\/sound/ }).first()).toContainText("Refused");
}

async function benchmarks(page) {
  const figures = [
    ["The time of each run", "Time 50 runs", /First run[\d.]+ .?s/],
    ["made coarser", "Time 1,000 runs", /Mean[\d.]+ .?s/],
    ["How many attempts", "Count 1,000 runs", "Minimum1Median5Mean (dashed)7.4"],
  ];
  for (const [caption, action, reading] of figures) {
    const figure = await figureOf(page, caption);
    await press(figure, action);
    await expect(figure).toContainText(reading);
  }

  const pool = await figureOf(page, "each device of the class");
  await press(pool, "Run the benchmark");
  const own = JSON.parse((await downloaded(page, () => press(pool, "Save my results"))).text);
  const other = { ...own, label: "<b>phone</b>", seed: "another" };
  const files = [own, other, { format: "else" }].map((content, at) => fileOf(`${at}.json`, content));
  await pool.locator("input[type=file]").setInputFiles(files);
  await expect(pool).toContainText("Of 2 runs");
  await expect(pool.getByRole("row").last()).toContainText("<b>phone</b>");
  await expect(pool.getByRole("alert")).toContainText('Cannot read the results file "2.json"');
}

async function standards(page) {
  await expectFlow(page, "GLP on this project", 2);
  const scales = await figureOf(page, "three sets of CROSS");
  await press(scales, "Sign with each");
  await expect(scales.locator(".lane").first()).toContainText("156 masked vectors");
  await expect(scales.locator(".lane").last()).toContainText(/12,432 B in [\d.]+ .?s32 masked vectors, 3,584 B/);

  const device = await figureOf(page, "four lines about a device");
  await press(device, "Prove it");
  await expect(device).toContainText(/368 B.+accepts the proof\. It was told “model: door lock”\./);
  await device.getByLabel("firmware").check();
  await press(device, "Lie about these lines");
  await expect(device).toContainText(/336 B.+refuses the proof.+“firmware: 9”/);
}

async function quotes(page) {
  await expectFlow(page, "A recorded join");
  const boot = await figureOf(page, "register 7, and the real");
  await expect(boot).toContainText("holds another value");
  await press(boot, "Add the signed kernel");
  await expect(boot).toContainText("The verifier accepts the quote.");
  await boot.getByLabel("asks again").check();
  await expect(boot).toContainText("signed for another nonce");
  await boot.getByLabel("asks again").uncheck();
  await press(boot, "Add a rootkit");
  await expect(boot).toContainText(/After a rootkit.+holds another value/);

  const forgery = await figureOf(page, "the host wrote itself");
  await press(forgery, "Show it to both verifiers");
  await expect(forgery.getByRole("group", { name: /Surrey/ })).toContainText("Forged.");
  await expect(forgery.getByRole("group", { name: /guarded/ })).toContainText("Refused");

  const fleet = await figureOf(page, "running EPID");
  const platforms = ["A", "B"].map((name) => fleet.getByRole("group", { name: `Platform ${name}` }));
  for (const platform of platforms) for (const action of ["Join", "Sign"]) await press(platform, action);
  await fleet.getByLabel("Pick signature 2").check();
  await press(fleet, "Revoke its signer");
  await press(fleet, "bank.example");
  for (const platform of platforms) await press(platform, "Sign");
  const log = fleet.getByRole("list", { name: "What happened" }).getByRole("listitem");
  await expect(log.nth(5)).toContainText("refuses");
  await expect(log.nth(6)).toContainText("Accepted");
}

/** The first count is that for c = 0, and the others are those for the key's bits, the highest first. */
export const readKeyOff = ([first, ...others]) => others.map((count) => (count > first ? 0 : 1)).join("");

async function timing(page) {
  const countsIn = async (figure, rows) => {
    const cells = figure.locator("tbody td").filter({ hasText: /^\d+,\d+,\d+$/ });
    await expect(cells).toHaveCount(rows);
    return (await cells.allTextContents()).map((text) => Number(text.replaceAll(",", "")));
  };
  const own = await figureOf(page, "of one power");
  for (const bits of ["10000001", "11000000", "1111 1111 1111 1111"]) {
    await own.getByRole("textbox").fill(bits);
    await press(own, "Count");
  }
  expect((await countsIn(own, 3)).slice(0, 2)).toEqual([1_138_689, 1_138_689]);

  const cards = { "on its secret one": "You have the key.", "for secret exponents": /not the key.+no two counts/ };
  for (const [caption, ending] of Object.entries(cards)) {
    const card = await figureOf(page, caption);
    await press(card, "Ask them all");
    await card.getByRole("textbox").fill(readKeyOff(await countsIn(card, 9)));
    await press(card, "Test the key");
    await expect(card).toContainText(ending);
  }
}

export const WALKS = {
  proving,
  stern,
  signatures,
  aborts,
  cost,
  attestation,
  vehicles,
  benchmarks,
  standards,
  quotes,
  timing,
};
