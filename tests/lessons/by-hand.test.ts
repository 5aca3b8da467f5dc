// The moves that the first two lessons hand to the student, against the real roles.
import { run } from "attestlab";
import { describe, expect, test } from "vitest";
import { playRound } from "../../dist/classroom/by-hand.js";
import { knock } from "../../dist/classroom/door.js";

const seed = "class";
const CHALLENGES = [0, 1, 2];
const times = (H, v) => H.map((row) => row.reduce((sum, bit, at) => sum ^ (bit & v[at]), 0));
const plus = (a, b) => a.map((bit, at) => bit ^ b[at]);
const weight = (v) => v.filter(Boolean).length;

test.each([
  ["password", true],
  ["same-challenge", true],
  ["fresh-challenge", false],
])("the door %s opens to its owner, and to a replay: %s", async (door, opensToThief) => {
  const recorded = await knock({ seed, door, visit: 0, byThief: false });
  const [owner, thief] = await Promise.all([false, true].map((byThief) => knock({ seed, door, visit: 2, byThief })));
  expect([recorded.opened, owner.opened, thief.opened]).toEqual([true, true, opensToThief]);
  const spoken = ({ lines }) => lines.filter(({ fromDoor }) => !fromDoor);
  expect(spoken(thief)).toEqual(spoken(recorded));
});

describe("Stern by hand", () => {
  test("the first round is that of the command line with the same seed", async () => {
    const { steps, messages } = await run("stern/toy", { seed, rounds: 1, inspect: true });
    const shown = (name) => steps.flatMap(({ values = [] }) => values).find((value) => value.name === name).value;
    const { H, y, card, challenge } = await playRound({ seed, round: 0 });
    expect({ H, y, ...card }).toEqual({
      H: shown("H"),
      y: shown("y"),
      s: shown("s"),
      sigma: shown("σ"),
      u: shown("u"),
    });
    expect([challenge]).toEqual([...messages.find(({ name }) => name === "challenge").bytes]);
  });

  test("the reader rebuilds the slots as the lesson writes them, and a rewound card commits alike", async () => {
    const rounds = await Promise.all(CHALLENGES.map((challenge) => playRound({ seed, round: 3, challenge })));
    const { H, card, commitments } = rounds[0];
    const shuffle = (v) => card.sigma.map((from) => v[from]);
    const z = plus(card.u, card.s);
    const [slot0, slot1, slot2] = [times(H, card.u), shuffle(card.u), shuffle(z)];
    expect(rounds.map(({ reader }) => reader)).toEqual([
      { sigma: card.sigma, slot0, slot1 },
      { sigma: card.sigma, z, slot0, slot2 },
      { t: shuffle(card.s), slot1, slot2 },
    ]);
    for (const round of rounds) expect(round).toMatchObject({ commitments, failedCheck: null });
    expect((await playRound({ seed, round: 4 })).commitments).not.toEqual(commitments);
  });

  test.each([1, 2])("a reply to b = %i passes only if it is right", async (challenge) => {
    const { reader } = await playRound({ seed, round: 1, challenge });
    const right = reader.z ?? reader.t;
    const verdict = async (reply) => (await playRound({ seed, round: 1, challenge, reply })).failedCheck;
    expect(await verdict(right)).toBe(null);
    expect(await verdict(right.with(0, 1 - right[0]))).toBe(challenge === 1 ? "commitment" : "weight");
  });

  test.each(CHALLENGES)("a cheat who gives up b = %i fails that challenge alone", async (givesUp) => {
    for (const challenge of CHALLENGES) {
      const { H, y, card, failedCheck } = await playRound({ seed, round: 0, givesUp, challenge });
      expect(failedCheck !== null).toBe(challenge === givesUp);
      expect([weight(card.s) === 2, `${times(H, card.s)}` === `${y}`]).toEqual([givesUp !== 2, givesUp === 2]);
    }
  });

  test("a key that the heavy fake would match is passed over, and no other", async () => {
    const heavy = { seed: "attestlab", round: 0, givesUp: 2, challenge: 2 };
    const lucky = await playRound(heavy);
    expect([weight(lucky.y), lucky.failedCheck]).toEqual([2, null]);
    expect((await playRound({ ...heavy, needsHardKey: true })).failedCheck).toBe("weight");
    expect(await playRound({ seed, round: 0, needsHardKey: true })).toEqual(await playRound({ seed, round: 0 }));
  });
});
