/** @module-tag full */
import { bench, compareTargets } from "attestlab";
import { afterEach, describe, expect, test, vi } from "vitest";
import { measureTick } from "../../dist/bench/sampling/clock.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { start } from "../support/child.ts";
import { REFERENCE_MS, simulateBench, uniform } from "../support/simulated-bench.ts";

const kindsOf = ({ warnings }) => warnings.map(({ kind }) => kind);

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

describe("the clock is coarser than the operation", () => {
  const random = uniform(12);
  const about20Microseconds = { a: () => 0.01 + 0.02 * random() };

  test("20 µs on a 1 ms clock comes out within 5%, with the tick recorded and no percentiles of batches", async () => {
    const { results } = await simulateBench(about20Microseconds, { tickMs: 1 });
    const [row] = results.results;
    for (const ms of [row.meanMs, row.medianMs]) expect(Math.abs(ms / 0.02 - 1)).toBeLessThan(0.05);
    expect(row).toMatchObject({ sampleKind: "batches", p95Ms: null, p99Ms: null, belowResolution: false });
    const { referenceMs } = results.targets[0].samples;
    expect(referenceMs.reduce((total, ms) => total + ms) / referenceMs.length / REFERENCE_MS).toBeCloseTo(1, 0.5);
    expect(results.environment.clockTickMs).toBe(1);
    expect(kindsOf(results)).toContain("coarse-clock");
  });

  test("what gathers fewer than 100 ticks is marked, and ranks nothing", async () => {
    const { results } = await simulateBench({ ...about20Microseconds, b: () => 0.2 }, { tickMs: 1, seconds: 0.05 });
    expect(results.results[0]).toMatchObject({ belowResolution: true, interval: null });
    expect(compareTargets(results, "a", "b").reason).toBe("below clock resolution");
  });

  test("a fine clock gives the tail of single runs", async () => {
    const { results } = await simulateBench({ a: () => (random() < 0.1 ? 5 : 1) });
    const near = (ms) => expect.closeTo(ms, 1);
    expect(results.results[0]).toMatchObject({ sampleKind: "runs", medianMs: near(1), p95Ms: near(5) });
  });

  test("a frozen clock is unmeasurable", () => {
    vi.stubGlobal("performance", { now: () => 5 });
    expect(measureTick).toThrow(expect.objectContaining({ code: "UNMEASURABLE" }));
  });
});

describe("the tab goes to the background", () => {
  /** Calls `disturb` as the first turn of the sampling begins, and gives the cores from then on. */
  async function disturbed(disturb, options = {}) {
    const cores = [];
    const onProgress = ({ stage }) => {
      if (stage !== "sampling" && cores.length === 0) return;
      cores.push(stage);
      disturb(stage, cores.length === 1);
    };
    return { cores, results: await bench("schnorr", { seconds: 0.05, count: false, onProgress, ...options }) };
  }

  function stubPage() {
    const page = Object.assign(new EventTarget(), { visibilityState: "visible" });
    vi.stubGlobal("document", page);
    return (visibilityState) => Object.assign(page, { visibilityState }).dispatchEvent(new Event("visibilitychange"));
  }

  function expectOneTurnRepeated({ cores, results }, kind) {
    const { rounds } = results.targets[0].samples;
    expect(kindsOf(results)).toContain(kind);
    expect(cores.filter((stage) => stage === "sampling").length).toBeGreaterThan(rounds.length);
    expect([rounds[0], results.discardedTurns > 0]).toEqual([0, true]);
  }

  test("its turn is discarded, nothing runs while it is hidden, and the results say so", async () => {
    const become = stubPage();
    const outcome = await disturbed((stage, isFirst) => {
      if (isFirst) become("hidden");
      if (stage === "paused") setTimeout(() => become("visible"), 50);
    });
    expect(outcome.cores.slice(0, 3)).toEqual(["sampling", "paused", "sampling"]);
    expectOneTurnRepeated(outcome, "hidden-tab");
  });

  test("a hidden page can still cancel", async () => {
    const become = stubPage();
    const controller = new AbortController();
    const disturb = (stage) => (stage === "paused" ? controller.abort() : become("hidden"));
    await expect(disturbed(disturb, { signal: controller.signal })).rejects.toMatchObject({ code: "CANCELLED" });
  });

  test("so is a turn in which the clock jumps, and endless jumps are unmeasurable", async () => {
    const realNow = Date.now;
    let offset = 0;
    vi.spyOn(Date, "now").mockImplementation(() => realNow() + offset);
    expectOneTurnRepeated(await disturbed((_, isFirst) => isFirst && (offset += 60_000)), "clock-jump");
    await expect(disturbed(() => (offset += 60_000))).rejects.toMatchObject({ code: "UNMEASURABLE" });
  });
});

describe("the engine holds WebAssembly in its baseline compiler", () => {
  const benchWith = async (...engineFlags) => {
    const args = [fromRoot("dist/node/bin.js"), "bench", "schnorr", "glp", "--seconds", "0.05", "--json"];
    return JSON.parse((await start(process.execPath, [...engineFlags, ...args]).ended).stdout);
  };

  test("the canary says so, and nothing is ranked", async () => {
    const results = await benchWith("--liftoff-only");
    expect(kindsOf(results)).toContain("baseline-compiler");
    expect(compareTargets(results, "schnorr/bn-p256", "glp/paper").reason).toBe("WebAssembly was not optimised");
  });

  test("and is quiet otherwise", async () => {
    expect(kindsOf(await benchWith("--no-liftoff"))).not.toContain("baseline-compiler");
  });
});
