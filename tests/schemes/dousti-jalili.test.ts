import { describe, expect, test } from "vitest";
import { gaussianTails } from "../../scripts/core/lattice-tables.mjs";
import { LONG } from "../support/builds.ts";
import { fieldOf, flipBit, join, littleEndian, withField } from "../support/bytes.ts";
import { dot, MODERN_RING, pack, RINGS, unpack } from "../support/lattice-model.ts";
import { attempt, identify, pair, coreFor, unrecorded } from "../support/lattice-parties.ts";

const PAPER = { name: "dousti-jalili/paper", ring: RINGS[1], sigma: "4.51", largest: 41, bound: 15600, bits: 7 };
const EXACT = {
  name: "dousti-jalili/exact",
  ring: RINGS[2],
  sigma: "1.6",
  largest: 14,
  bound: 3500,
  bits: 5,
  keyBound: 2621,
};
const MODERN = {
  name: "dousti-jalili/modern-1024",
  ring: MODERN_RING,
  sigma: "1.15",
  largest: 10,
  bound: 3400,
  bits: 5,
  keyBound: 2708,
};

/** The coins with which a reader encrypts x = 0 under the given errors, each padded with zeros. */
function coinsFor({ ring: { n }, sigma }, errors) {
  const tails = [...gaussianTails(sigma), 0n];
  const word = (value) => littleEndian(tails[Math.abs(value)] + (value < 0 ? 1n << 63n : 0n), 8);
  const values = errors.flatMap((error) => Array.from({ length: n }, (_, at) => error[at] ?? 0));
  return join(new Uint8Array(n / 8), ...values.map(word));
}

/** One attempt. `alter` may replace what the reader sends. */
async function play(set, errors, alter = (message) => message) {
  const parties = pair(await coreFor(set.name), set.name, { readerCoins: coinsFor(set, errors), inspect: true });
  const reader = (step, input) => alter(parties.reader(step, input));
  const [, , answer, , ending] = attempt({ ...parties, reader }, parties.card("commit"));
  return { answer, ending };
}

const secretOf = async ({ name }) => pair(await coreFor(name), name, { inspect: true }).key.shown;

/** The e for which coefficient 0 of e·a is ⟨values, a⟩. */
const aligned = (values) => values.map((_, at) => (at === 0 ? values[0] : -values[values.length - at]));

function expectWithheld({ ending }, why) {
  expect([ending.name, ending.bytes.length]).toEqual(["abort", 0]);
  expect(ending.shown.outcome).toMatch(why);
}

describe.each([PAPER, EXACT, MODERN])("$name", (set) => {
  const { ring, largest, bound, bits } = set;
  const altering = (name, change) => (message) => (message.name === name ? change(message) : message);

  test("the card withholds ρ for errors at ±B∞ everywhere", async () => {
    const extreme = Array.from({ length: ring.n }, (_, at) => (at % 3 === 0 ? -largest : largest));
    expectWithheld(await play(set, [extreme, extreme, extreme]), /too long/);
  });

  test("it opens at a squared length of B_e, and not at one more", async () => {
    const filling = [];
    for (let room = bound; room > 0; room -= filling.at(-1) ** 2) {
      filling.push(Math.min(largest, Math.floor(Math.sqrt(room))));
    }
    expect((await play(set, [filling, [], []])).ending.name).toBe("response");
    expectWithheld(await play(set, [filling, [1], []]), /too long/);
  });

  test.each(["c1", "c2"])("it opens for an error of B∞ in %s, and not for B∞ + 1", async (field) => {
    const errors = field === "c1" ? [[], [largest], []] : [[], [], [largest]];
    const plusOne = (message) => {
      const values = unpack(fieldOf(message, field), ring.bits).map((value) => (value + 1) % ring.q);
      return withField(message, field, pack(values, ring.bits));
    };
    expect((await play(set, errors)).ending.name).toBe("response");
    expectWithheld(await play(set, errors, altering("challenge", plusOne)), /e2 or e3/);
  });

  test("it withholds ρ for a wrong x", async () => {
    const wrongX = altering("disclosure", ({ bytes }) => flipBit(bytes, 5));
    expectWithheld(await play(set, [[1], [1], [1]], wrongX), /e2 or e3/);
  });

  test("it refuses an e1 above 2B∞ and a ciphertext value of q", async () => {
    const tooLarge = pack(
      Array(ring.n)
        .fill(largest)
        .with(-1, 2 * largest + 1),
      bits,
    );
    const wideError = altering("disclosure", (message) => withField(message, "e1", tooLarge));
    expect((await play(set, [[], [], []], wideError)).ending.failedCheck).toBe("error-range");

    const { card, reader } = pair(await coreFor(set.name), set.name);
    const challenge = reader("challenge", card("commit"));
    for (const field of ["c1", "c2"]) {
      card("commit");
      const altered = withField(challenge, field, pack(Array(ring.n).fill(0).with(9, ring.q), ring.bits));
      expect(card("answer", altered).failedCheck).toBe("coefficient-range");
    }
  });
});

test("paper: the card withholds ρ for a short ciphertext that decrypts wrongly", async () => {
  const { s, r } = await secretOf(PAPER);
  const third = (values) => aligned(values.map((value) => Math.round(value / 3)));
  const played = await play(PAPER, [third(r), third(s), []]);
  expect(played.answer.shown["x′"][0]).toBe(1);
  expectWithheld(played, /decrypted wrongly/);
});

test.each([EXACT, MODERN])("$name: the longest errors that are aligned with the key still decrypt", async (set) => {
  const {
    ring: { n, q },
    bound,
    keyBound,
    largest,
  } = set;
  expect(Math.sqrt(bound * keyBound) + largest).toBeLessThan(Math.floor(q / 4));
  const { s, r } = await secretOf(set);
  const key = [...r, ...s];
  expect(dot(key, key)).toBeLessThanOrEqual(keyBound);
  const errors = [...key];
  const largestFirst = [...key.keys()].sort((a, b) => Math.abs(key[b]) - Math.abs(key[a]));
  for (const at of largestFirst) {
    if (dot(errors, errors) + 2 * Math.abs(key[at]) + 1 <= bound) errors[at] += Math.sign(key[at]);
  }
  const { answer, ending } = await play(set, [aligned(errors.slice(0, n)), aligned(errors.slice(n)), [largest]]);
  const noise = answer.shown["s·c1 + c2"][0];
  expect(noise).toBe(dot(errors, key) + largest);
  expect(noise).toBeGreaterThan(0.9 * 3072);
  expect(ending.name).toBe("response");
});

test("paper: from 0.6 to 1.2% of honest attempts fail, averaged over keys", async () => {
  const recorded = unrecorded(await coreFor(PAPER.name));
  let [runs, attempts] = [0, 0];
  for (let key = 0; key < (LONG ? 2000 : 250); key++) {
    const parties = pair(recorded, PAPER.name, { seed: `${key}` });
    for (let run = 0; run < 50; run++, runs++) attempts += identify(parties).attempts.length;
    parties.card.stop();
    parties.reader.stop();
  }
  expect(1 - runs / attempts).toBeGreaterThan(0.006);
  expect(1 - runs / attempts).toBeLessThan(0.012);
});
