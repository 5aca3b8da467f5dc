/** @module-tag full */
import { classroom, run } from "attestlab";
import { describe, expect, test } from "vitest";
import { curveModel } from "../support/bn-model.ts";
import { fieldOf, flipBit, toNumber } from "../support/bytes.ts";
import { cli } from "../support/child.ts";

const SCHEMES = ["stern", "veron", "veron-jkpt", "cve"];
const paperSet = (scheme) => (scheme === "cve" ? "paper-144" : "paper-768");
const seed = "class";

async function parties(scheme, set, settings = {}) {
  const { Card, Reader } = await import(`attestlab/${scheme}`);
  const options = { set, seed, onWarning() {}, ...settings };
  async function newCard() {
    const card = await Card.create(options);
    card.generateKey();
    return card;
  }
  const [publicKey, reader] = [(await newCard()).publicKey(), await Reader.create(options)];
  reader.trust(publicKey);
  return { target: `${scheme}/${set}`, newCard, publicKey, reader };
}

function expectRate(hits, trials, rate) {
  expect(Math.abs(hits / trials - rate)).toBeLessThanOrEqual(4 * Math.sqrt((rate * (1 - rate)) / trials));
}

const valuesOf = (step) => Object.fromEntries(step.values.map(({ name, value }) => [name, value]));

describe.each(SCHEMES)("%s", (scheme) => {
  const fivePasses = scheme === "cve";

  test("the cheating card wins at the predicted rate", async () => {
    // Over GF(256) the rate cannot be told from one half, so CVE plays over GF(8).
    const [set, rate] = fivePasses ? ["toy", 8 / 14] : [paperSet(scheme), 2 / 3];
    const { target, publicKey } = await parties(scheme, set);
    for (const rounds of [1, 3]) {
      const { runs, wins, predicted } = await classroom.impersonate(target, publicKey, { seed, rounds, runs: 3000 });
      expect(predicted).toBeCloseTo(rate ** rounds, 12);
      expectRate(wins, runs, rate ** rounds);
    }
  });

  test("against a typed reader it fails the weight check when it is heavy, and else a commitment", async () => {
    const { target, publicKey, reader } = await parties(scheme, paperSet(scheme), { rounds: 1 });
    const card = await classroom.cheatingCard(target, publicKey, { seed, rounds: 1 });
    const endings = Array.from({ length: 100 }, () => {
      const challenge = reader.challenge(fivePasses ? card.blend(reader.scale(card.commit())) : card.commit());
      return `${challenge.bytes[0]} ${reader.finish(card.respond(challenge)).failedCheck ?? "accepted"}`;
    });
    const failures = fivePasses ? ["0 commitment", "1 commitment"] : ["0 commitment", "1 commitment", "2 weight"];
    expect(new Set(endings)).toEqual(new Set(failures.flatMap((failure) => [failure, `${failure[0]} accepted`])));
  });

  test("simulated rounds verify, against a reader that chooses by what it sees", async () => {
    const { target, publicKey } = await parties(scheme, paperSet(scheme));
    const options = { seed, rounds: 400 };
    const reader = (seen, bound) => seen.at(-1).reduce((sum, byte) => sum + byte) % bound;
    const { messages, tries } = await classroom.simulate(target, publicKey, reader, options);
    expectRate(400, tries, fivePasses ? 1 / 2 : 2 / 3);
    expect((await classroom.checkTranscript(target, publicKey, messages, options)).accepted).toBe(true);

    const altered = [
      messages.with(-1, flipBit(messages.at(-1), 0)),
      messages.with(-2, Uint8Array.of(7)),
      messages.slice(0, -2),
    ];
    for (const wrong of altered)
      expect((await classroom.checkTranscript(target, publicKey, wrong, options)).accepted).toBe(false);
  });

  test.each(["toy", paperSet(scheme)])("the extractor returns the key of %s", async (set) => {
    const { target, publicKey, newCard } = await parties(scheme, set);
    const { steps } = await run(target, { seed, inspect: true, rounds: 1 });
    expect(await classroom.extract(target, publicKey, newCard)).toEqual(valuesOf(steps[0]).s);

    const card = await newCard();
    await expect(classroom.extract(target, publicKey, () => card)).rejects.toThrow("not rewound");
  });

  test("the paper's signature is forged", async () => {
    const { target, publicKey, reader } = await parties(`${scheme}-sig`, paperSet(scheme));
    const { signature, trials } = await classroom.forge(target, publicKey, "pay me", { seed });
    const verifies = (message) =>
      [reader.startVerify(signature), reader.absorb(message), reader.finishVerify()].at(-1).accepted;
    expect([verifies("pay me"), verifies("pay you"), trials > 1]).toEqual([true, false, true]);
  });
});

test("forgeries take as many trials as theory says", async () => {
  const { target, publicKey } = await parties("stern-sig", "toy");
  let trials = 0;
  for (let attempt = 0; attempt < 100; attempt++)
    trials += (await classroom.forge(target, publicKey, "", { seed: `${attempt}` })).trials;
  expectRate(100, trials, (2 / 3) ** 10);
});

test("a forgery out of reach is refused, a long one can be cancelled, and other schemes are named", async () => {
  const { target, publicKey } = await parties("stern-sig", "modern-1280");
  await expect(classroom.forge(target, publicKey, "")).rejects.toThrow("takes 2^128 trials");
  const controller = new AbortController();
  const options = { seed, rounds: 47, signal: controller.signal, onProgress: () => controller.abort() };
  await expect(classroom.forge(target, publicKey, "", options)).rejects.toMatchObject({ code: "CANCELLED" });
  await expect(classroom.impersonate("schnorr", publicKey)).rejects.toThrow("works on stern, veron");
});

describe("inspect", () => {
  const add = (a, b) => a.map((value, at) => value ^ b[at]);
  const gf8 = (a, b) => [0, 1, 2].reduce((sum, bit) => sum ^ ((b >> bit) & 1 ? [a, a << 1, a << 2][bit] : 0), 0);
  const reduce = (product) =>
    [4, 3].reduce((rest, bit) => ((rest >> bit) & 1 ? rest ^ (0b1011 << (bit - 3)) : rest), product);
  const times = (matrix, vector) =>
    matrix.map((row) => reduce(row.reduce((sum, entry, at) => sum ^ gf8(entry, vector[at]), 0)));
  const transpose = (matrix) => matrix[0].map((_, column) => matrix.map((row) => row[column]));

  async function firstRound(target) {
    const { steps } = await run(target, { seed, inspect: true });
    return { ...valuesOf(steps[0]), ...valuesOf(steps[2]), readerKnows: Object.keys(valuesOf(steps[1])) };
  }

  test.each(["", "+qc", "+qd"])("Stern's values%s satisfy the scheme's equations", async (option) => {
    const { H, s, y, σ, v, u, t, z, readerKnows, ...slots } = await firstRound(`stern/toy${option}`);
    const shuffled = (vector) => σ.map((from) => vector[from]);
    expect([times(H, s), shuffled(u), shuffled(s), add(u, s)]).toEqual([y, v, t, z]);
    expect(slots).toEqual({ "slot 0": times(H, u), "slot 1": v, "slot 2": add(v, t) });
    expect([H.length, s.filter(Boolean).length, readerKnows]).toEqual([8, 2, ["H", "y"]]);
  });

  test.each(["veron", "veron-jkpt"])("so do those of %s", async (scheme) => {
    const { G, a, s, y, u, ...round } = await firstRound(`${scheme}/toy`);
    expect([add(times(transpose(G), a), s), add(u, a)]).toEqual([y, round["z′"] ?? round.z]);
  });

  test("and CVE's", async () => {
    const { H, s, y, σ, γ, u, v, t, Hu } = await firstRound("cve/toy");
    const mapped = (vector) => σ.map((from, at) => reduce(gf8(γ[at], vector[from])));
    expect([times(H, s), times(H, u), mapped(u), mapped(s)]).toEqual([y, Hu, v, t]);
  });

  test("and Schnorr's, on BigInt", async () => {
    const { encode, multiply, P1, q } = curveModel("bn-p256");
    const { steps, messages } = await run("schnorr", { seed, inspect: true });
    const [x, r] = Object.values(valuesOf(steps[2])).map((value) => BigInt(`0x${value}`));
    const [X, R, c, s] = ["X", "R", "c", "s"].map((name, at) => fieldOf(messages[at], name));
    expect([X, R, toNumber(s)]).toEqual([encode(multiply(x, P1)), encode(multiply(r, P1)), (r + toNumber(c) * x) % q]);
  });

  test("needs a seed, and gives nothing unless asked", async () => {
    await expect(run("stern/toy", { inspect: true })).rejects.toThrow("needs a seed");
    expect((await run("stern/toy", { seed })).steps.filter(({ values }) => values)).toEqual([]);
    expect((await cli("run", "stern/toy", "--seed", seed, "--inspect")).stdout).toMatch(/ H\n +10000000[01]{8}\n/);
  });
});

test.each([10, 13])("the extractor and the simulator take an α of %i bits", async (m) => {
  const { target, publicKey, newCard } = await parties("cve", `paper-144:m=${m}`);
  const { steps } = await run(target, { seed, inspect: true, rounds: 1 });
  expect(await classroom.extract(target, publicKey, newCard)).toEqual(valuesOf(steps[0]).s);

  const { messages } = await classroom.simulate(target, publicKey, (_, bound) => bound - 1, { seed });
  expect(await classroom.checkTranscript(target, publicKey, messages)).toMatchObject({ accepted: true });
});
