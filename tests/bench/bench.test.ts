import { bench, list } from "attestlab";
import { describe, expect, test } from "vitest";
import { LONG } from "../support/builds.ts";
import { formatMs } from "../../dist/common/format.js";

describe("bench", async () => {
  const progress = [];
  const { results, ...summary } = await bench(["stern", "ecc-daa"], {
    seconds: 0.3,
    onProgress: (event) => progress.push(event),
  });
  const row = (phase, role) => results.find((found) => found.phase === phase && found.role === role);
  const total = (rows, key) => rows.reduce((sum, item) => sum + item[key], 0);

  test("says what was measured, and where", () => {
    expect(summary).toMatchObject({
      format: "attestlab-results/1",
      origin: "measured",
      environment: { build: "simd" },
    });
    expect(summary.targets.map(({ target, strength }) => [target, strength.level])).toEqual([
      ["stern/paper-768", "weak"],
      ["ecc-daa/bn-cps", "weak"],
    ]);
  });

  test("steps add up to their role, and roles to their phase", () => {
    const wholes = results.filter(({ role }) => role === "all");
    expect(wholes.map(({ phase }) => phase)).toEqual(["keygen", "identify", "setup", "join", "sign", "verify"]);
    for (const whole of wholes) {
      const roles = results.filter(({ phase, role }) => phase === whole.phase && role !== "all");
      expect(whole.minMs).toBeGreaterThan(0);
      expect(whole.minMs).toBeLessThanOrEqual(whole.medianMs);
      expect(total(roles, "meanMs")).toBeCloseTo(whole.meanMs, 8);
      for (const { steps, meanMs } of roles) expect(total(steps, "meanMs")).toBeCloseTo(meanMs, 8);
    }
    expect(row("identify", "reader").steps.map(({ name, timesPerRun }) => `${name} ${timesPerRun}`)).toEqual([
      "Challenge 28",
      "Verification 28",
    ]);
  });

  test("counts the bytes each way", () => {
    expect(row("sign", "tpm")).toMatchObject({ sentBytes: 129, receivedBytes: 98 });
    expect(row("sign", "verifier")).toMatchObject({ sentBytes: 32, receivedBytes: 326 });
    expect(row("identify", "reader").sentBytes).toBe(28);
    // One run has a mean of 5,013 bytes and a standard deviation of 200.
    const { sentBytes, runs } = row("identify", "all");
    expect(Math.abs(sentBytes - 5013.3)).toBeLessThan((6 * 200) / Math.sqrt(runs));
  });

  test("warms up first, and reports progress in order", () => {
    const fractions = progress.map(({ fraction }) => fraction);
    expect([...new Set(progress.map(({ stage }) => stage))]).toEqual(["loading", "warm-up", "sampling", "counting"]);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBeLessThanOrEqual(1);
  });
});

test("a building block has the one phase run", { tags: ["full"] }, async () => {
  const blocks = list("primitive")
    .map(({ target }) => target)
    .filter((_, at) => LONG || at % 8 === 0);
  const { results } = await bench(blocks, { seconds: 0.01, simd: false });
  const rows = results.filter(({ role }) => role === "all").map(({ target, phase }) => `${target} ${phase}`);
  expect(rows).toEqual(blocks.map((target) => `${target} run`));
});

test.each([0, -1, NaN, 601, "2"])("%j seconds are refused", (seconds) =>
  expect(bench("stern", { seconds })).rejects.toMatchObject({ code: "BAD_ARGUMENT" }),
);

test("a benchmark can be cancelled", async () => {
  const controller = new AbortController();
  const options = {
    seconds: 600,
    signal: controller.signal,
    onProgress: ({ fraction }) => fraction > 0 && controller.abort(),
  };
  await expect(bench("stern", options)).rejects.toMatchObject({ code: "CANCELLED" });
});

test.each([
  [0.0004, "400 ns"],
  [0.5, "500 µs"],
  [0.9999, "1.00 ms"],
  [12.345, "12.3 ms"],
  [2500, "2.50 s"],
])("%d ms reads %s", (ms, written) => expect(formatMs(ms)).toBe(written));
