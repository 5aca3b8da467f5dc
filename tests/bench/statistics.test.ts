import { compareResults, compareTargets } from "attestlab";
import { describe, expect, test } from "vitest";
import { estimate, marginOf, pairedMarginOf } from "../../dist/bench/results/statistics.js";
import { normal, simulateBench, uniform } from "../support/simulated-bench.ts";

const TURNS = 50;
const rounds = Array.from({ length: TURNS }, (_, round) => round);
const ones = rounds.map(() => 1);
const estimateOf = (totals) => estimate(rounds, [{ totals, weights: ones }]);
const kindsOf = ({ warnings }) => warnings.map(({ kind }) => kind);

/** Each value keeps `memory` of the one before. */
function drift(random, memory, spread) {
  let value = normal(random);
  return rounds.map(() => spread * (value = memory * value + Math.sqrt(1 - memory ** 2) * normal(random)));
}

describe("an interval", () => {
  test("is Student's on ten independent values, as in a textbook", () => {
    // Their mean is 5.5 and its standard error 0.9574, and t is 2.262.
    const figure = estimate(rounds, [{ totals: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], weights: ones.slice(0, 10) }]);
    expect(figure.mean * marginOf(figure)).toBeCloseTo(2.166, 3);
  });

  test.each([
    [0, 0.93],
    [0.5, 0.9],
  ])("covers the truth when each turn keeps %d of the last", (memory, least) => {
    const random = uniform(1);
    const figures = Array.from({ length: 1000 }, () => estimateOf(drift(random, memory, 0.1).map((x) => 1 + x)));
    const share = figures.filter((figure) => Math.abs(Math.log(figure.mean)) < marginOf(figure)).length / 1000;
    // One that took turns as independent would cover 74% of the second.
    expect(share).toBeGreaterThan(least);
    expect(share).toBeLessThan(0.97);
  });

  test("of a ratio cancels a drift that both share", () => {
    const speeds = drift(uniform(2), 0.9, 0.2).map(Math.exp);
    const [first, second] = [1, 3].map((cost) => estimateOf(speeds.map((speed) => cost * speed)));
    expect(marginOf(first)).toBeGreaterThan(0.05);
    expect(pairedMarginOf(first, second)).toBeLessThan(1e-9);
  });

  test("needs three turns", () => {
    expect(marginOf(estimate(rounds, [{ totals: [1, 2], weights: [1, 1] }]))).toBeUndefined();
  });
});

describe("on a machine whose speed swings by half", () => {
  const random = uniform(3);
  const costs = { base: 2, twin: 2, heavier: 2.2 };
  const trial = async (number) => {
    const jittery = Object.entries(costs).map(([id, ms]) => [id, () => ms * Math.exp(0.1 * normal(random))]);
    const slowdown = (ms) => 1.25 + 0.25 * Math.sin(ms / 700 + 2 * number);
    return simulateBench(Object.fromEntries(jittery), { slowdown, seed: `trial ${number}` });
  };
  const only = (results, id) => ({
    ...results,
    targets: results.targets.filter((own) => own.id === id).map((own) => ({ ...own, id: "base" })),
  });

  test("a twin is seldom called different, and 10% more is found, in one file and between two", async () => {
    const trials = [];
    for (let number = 0; number <= 20; number++) trials.push((await trial(number)).results);
    const ways = [
      (id) => trials.slice(1).map((results) => compareTargets(results, "base", id)),
      (id) => trials.slice(1).map((results, at) => compareResults(trials[at], only(results, id)).rows[0]),
    ];
    for (const ratios of ways) {
      expect(ratios("twin").filter(({ verdict }) => verdict !== "cannot tell").length).toBeLessThanOrEqual(1);
      expect(ratios("heavier").filter(({ verdict }) => verdict === "slower").length).toBeGreaterThanOrEqual(19);
    }
    expect(compareTargets(trials[0], "heavier", "base").verdict).toBe("faster");
    expect(kindsOf(trials[0])).toEqual(["noisy-machine"]);
  });

  test("each round has every target, in an order that the seed fixes", async () => {
    const steady = { a: () => 1, b: () => 1, c: () => 1 };
    const orders = [];
    for (const seed of ["x", "x", "y"]) orders.push((await simulateBench(steady, { seed })).order.join(""));
    const orderings = orders[0].match(/.../g).slice(0, 15);
    expect(new Set(orderings.map((round) => [...round].sort().join("")))).toEqual(new Set(["abc"]));
    expect(new Set(orderings).size).toBeGreaterThan(3);
    expect([orders[1] === orders[0], orders[2] === orders[0]]).toEqual([true, false]);
  });
});

describe("files", () => {
  const fileOf = async (costs, options) => (await simulateBench(costs, { seconds: 0.2, ...options })).results;

  test("from a machine that has slowed down are not called slower, unless it is another machine", async () => {
    const before = await fileOf({ a: () => 1, gone: () => 1 });
    const after = await fileOf({ a: () => 1, added: () => 1 }, { slowdown: () => 1.6 });
    const comparison = compareResults(before, after);
    expect(comparison).toMatchObject({ sameConditions: true, onlyBefore: ["gone"], onlyAfter: ["added"] });
    expect(comparison.rows[0]).toMatchObject({ phase: "use", verdict: "cannot tell", ratio: expect.closeTo(1, 1) });
    const elsewhere = compareResults(before, { ...after, environment: { ...after.environment, processor: "other" } });
    expect(elsewhere.rows[0]).toMatchObject({ verdict: "slower", ratio: expect.closeTo(1.6, 1) });
  });

  test("with too few samples give no verdict, however far apart", async () => {
    const results = await fileOf({ quick: () => 1, slow: () => 500 });
    expect(compareTargets(results, "quick", "slow")).toMatchObject({
      verdict: "cannot tell",
      interval: null,
      reason: "too few samples",
    });
    expect(results.warnings).toEqual([{ kind: "few-samples", message: expect.stringContaining("of slow.") }]);
    expect(() => compareTargets(results, "quick", "slwo")).toThrow(/no target "slwo".*slow/);
  });
});

describe("the warm-up", () => {
  test("lasts while times fall, and none of it is counted", async () => {
    let runs = 0;
    const { results } = await simulateBench({ a: () => Math.max(1, 4 * 0.996 ** runs++) });
    expect(results.targets[0].warmUp.ms).toBeGreaterThan(700);
    expect(results.results[0].meanMs).toBeCloseTo(1, 2);
    expect(kindsOf(results)).toEqual([]);
  });

  test("says so if they never stop", async () => {
    let runs = 0;
    const { results } = await simulateBench({ a: () => Math.max(1, 20 * 0.988 ** runs++ + 0.1) * 2 });
    expect(kindsOf(results)).toContain("not-warm");
  });
});
