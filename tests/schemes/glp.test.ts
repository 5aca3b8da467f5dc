import { beforeAll, expect, test } from "vitest";
import { height, multiply, pack } from "../support/lattice-model.ts";
import { attempt, coreFor, pair, party, unrecorded } from "../support/lattice-parties.ts";

const NAME = "glp/paper";
const L = 16352;

let key;
let attempts;

beforeAll(async () => {
  const parties = pair(unrecorded(await coreFor(NAME)), NAME, { inspect: true });
  key = parties.key;
  attempts = Array.from({ length: 1000 }, () => {
    parties.reader("reset");
    const [commitment, challenge, ending] = attempt(parties, parties.card("commit"));
    return { commitment, challenge, ending, z: [...ending.shown.z1, ...ending.shown.z2] };
  });
});

test("inspection shows z = y + s·c, for a ternary key and 32 signs", () => {
  const { commitment, ending } = attempts[0];
  expect(ending.shown.c.filter((value) => value !== 0).map(Math.abs)).toEqual(Array(32).fill(1));
  for (const half of [1, 2]) {
    const product = multiply(ending.shown.c, key.shown[`s${half}`]);
    expect(height(key.shown[`s${half}`])).toBe(1);
    expect(ending.shown[`z${half}`]).toEqual(commitment.shown[`y${half}`].map((y, at) => y + product[at]));
  }
});

test("|z| = L is sent, L + 1 aborts, and inspection says why", () => {
  expect(attempts.map(({ z }) => height(z))).toEqual(expect.arrayContaining([L, L + 1]));
  for (const { z, ending } of attempts) {
    const kept = height(z) <= L;
    expect([ending.name, ending.bytes.length]).toEqual(kept ? ["response", 1920] : ["abort", 0]);
    expect(ending.shown.outcome).toMatch(kept ? /^kept/ : /^aborted: a coefficient of z/);
  }
});

/** Sends the z of an attempt, even an aborted one, to a reader that draws the same challenge. */
async function send({ commitment, challenge, z }) {
  const recorded = await coreFor(NAME);
  const reader = party(recorded, NAME, "reader", { coins: challenge.bytes });
  reader("trust", key);
  reader("challenge", commitment);
  const shifted = z.map((value) => value + L);
  return { recorded, verdict: reader("finish", pack(shifted, 15)) };
}

const peakingAt = (peak) => attempts.find(({ z }) => Math.max(...z) === peak && Math.min(...z) >= -L);

test("the reader accepts L, and refuses L + 1 although the equation holds", async () => {
  expect((await send(peakingAt(L))).verdict.accepted).toBe(true);
  const { recorded, verdict } = await send(peakingAt(L + 1));
  expect(verdict.failedCheck).toBe("response-bound");
  recorded.expectAcceptedWithout("response-bound");
});
