// What a student does in each lesson's figures, and types into its exercises: first a wrong answer, then the right one.
import { expect as expectSoon } from "@playwright/test";
import { playRound } from "../../dist/classroom/by-hand.js";
import { button, downloaded, LONG } from "./page.ts";

// A forgery or a leak takes seconds of work, and a busy machine many times that.
const expect = expectSoon.configure({ timeout: 180_000 });

const press = (place, name) => button(place, name).click();

async function figureOf(page, caption) {
  const figure = page.locator("figure.live").filter({ hasText: caption });
  await figure.scrollIntoViewIfNeeded();
  return figure;
}

async function expectFlow(page, caption, runs = 1) {
  await expect((await figureOf(page, caption)).locator(".verdict.accepted")).toHaveCount(runs);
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
  await expect(forger).toContainText("The real reader accepts");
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
  const files = [own, other, { format: "else" }].map((content, at) => ({
    name: `${at}.json`,
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(content)),
  }));
  await pool.locator("input[type=file]").setInputFiles(files);
  await expect(pool).toContainText("Of 2 runs");
  await expect(pool.getByRole("row").last()).toContainText("<b>phone</b>");
  await expect(pool.getByRole("alert")).toContainText('Cannot read the results file "2.json"');
}

export const WALKS = { proving, stern, signatures, aborts, cost, attestation, vehicles, benchmarks };

export const ANSWERS = {
  proving: {
    hashed: ["preimage", "replays"],
    respond: ["30", "8"],
    guess: ["1/23", "1 in 11"],
    reuse: ["2", "x = 9"],
    recording: ["present", "anyone"],
  },
  stern: {
    search: ["1000101000000000", "0000 0000 1000 1000"],
    odds: ["1/3", "66.7 %"],
    rounds: ["27", "28 rounds"],
    extract: ["1101000111101001", "0101000000000000"],
  },
  signatures: {
    five: ["0.5", "0,571"],
    offline: ["key", "retry"],
    trials: ["85,223", "11,1 million"],
    enough: ["80", "137"],
  },
  aborts: { edge: ["1", "−1"], keep: ["9/13", "9/11"], attempts: ["0.135", "7,4"], clamp: ["safe", "leaks"] },
  cost: { bytes: ["95.5", "2 617"], cycles: ["150 s", "0.15 s"], faster: ["257", "411 ms"], tail: ["39.5%", "15.6%"] },
  attestation: {
    link: ["always", "same-basename"],
    credential: ["27", "5"],
    rogues: ["16100", "16100 ms"],
    identity: ["group", "refuse"],
  },
  vehicles: {
    solve: ["12", "-5"],
    length: ["50000", "85,781"],
    condition: ["prime", "bound"],
    airtime: ["0.205", "1,64 s"],
  },
  benchmarks: {
    cold: ["4", "7.6"],
    ticks: ["0", "150 µs"],
    median: ["7.4", "5"],
    verdict: ["slower", "cannot-tell"],
    pool: ["average", "ratios"],
  },
};
