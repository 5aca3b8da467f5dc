// Two builds in one run.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bench, benchAgain, compareBuilds, parseResults } from "attestlab";
import { afterAll, describe, expect, test } from "vitest";
import { compareWithBaselines } from "../../dist/report/comparison.js";
import { applyGate } from "../../dist/report/gate.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { readFixture } from "../promises/stored.ts";
import { LONG } from "../support/builds.ts";
import { cli, scratchFolder } from "../support/child.ts";
import { echoPlugin, writeInto } from "../support/plugins.ts";
import { normal, uniform } from "../support/simulated-bench.ts";
import { staged } from "../support/staged-results.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const at = (name) => join(scratch.path, name);

describe("on a simulated busy machine", () => {
  const stored = parseResults(readFixture("results/bench.json"));
  const [own] = stored.targets;
  const pair = {
    ...stored,
    targets: [own, { ...structuredClone(own), id: "old", baseline: { of: own.id, from: "old" } }],
  };

  /** The speed drifts by a third, each turn has 5% of noise, and one in five loses up to ten times its length. */
  function trial(seed, slowdown) {
    const random = uniform(seed);
    const results = staged(pair, { turns: 300, wobble: 0, msOf: (id) => (id === "old" ? 1 : slowdown) });
    for (const { samples } of results.targets) {
      const factors = samples.rounds.map(
        (round) =>
          (1 + Math.sin(seed + round / 40) / 3) * Math.exp(0.05 * normal(random)) +
          (random() < 0.2 ? 10 * random() : 0),
      );
      for (const part of samples.phases.flatMap(({ roles }) => roles.flatMap(({ parts }) => parts))) {
        part.ms = part.ms.map((ms, turn) => ms * factors[turn]);
      }
    }
    return results;
  }

  const trials = (slowdown) =>
    Array.from({ length: 100 }, (_, seed) => compareWithBaselines(trial(seed + 1, slowdown)));
  const called = (all, verdict) =>
    all.filter(({ timed }) => timed.pairs[0].comparison.rows[0].verdict === verdict).length;

  test("5% more time is found at least 90 times in 100, and seldom passes a gate of 3%", { tags: ["full"] }, () => {
    const all = trials(1.05);
    expect(called(all, "slower")).toBeGreaterThanOrEqual(90);
    const gates = all.map((compared) => applyGate(compared, 0.03, ["time"]));
    expect(gates.filter(({ regressions, refusals }) => regressions.length + refusals.length === 0).length).toBeLessThan(
      10,
    );
  });

  test("the same time is called different at most 9 times", { tags: ["full"] }, () => {
    expect(called(trials(1), "cannot tell")).toBeGreaterThanOrEqual(91);
  });

  test("a few rounds are compared by their means, and results with no baseline not at all", () => {
    const [row] = compareBuilds(staged(pair, { turns: 8, msOf: (id) => (id === "old" ? 2 : 1) })).rows;
    expect(row).toMatchObject({ id: own.id, ratio: expect.closeTo(0.5), verdict: "faster" });
    expect(() => compareBuilds(stored)).toThrow("no target with its baseline");
  });
});

test("two versions of a plug-in play the same rounds, each with its own code", async () => {
  const [now, old] = [9, 4].map((bytes) =>
    writeInto(scratch.path, `${bytes}.mjs`, echoPlugin("echo", `sets: { small: { bytes: ${bytes}, rounds: 2 } }`)),
  );
  const flags = ["--plugin", now, "--against", old, "--seconds", "0.05", "--out", at("plugin.json")];
  const { status, stderr } = await cli("bench", "echo", ...flags, "--fail-over", "1%", "--gate", "bytes");
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining("echo/small, identify, card: bytes sent grew from 8 to 18"),
  ]);
  const [own, baseline] = parseResults(readFileSync(at("plugin.json"))).targets;
  expect(baseline).toMatchObject({
    id: "echo/small (baseline)",
    baseline: { of: own.id, from: old },
    samples: { rounds: own.samples.rounds },
  });
});

test.runIf(LONG)("another checkout is timed and counted on its own modules", async () => {
  for (const name of ["dist", "package.json"])
    cpSync(fromRoot(name), at(`other/${name}`), {
      recursive: true,
      filter: (path) => !/site|bundled-workers/.test(path.slice(fromRoot("dist").length)),
    });
  symlinkSync(fromRoot("node_modules"), at("other/node_modules"), "junction");
  const scalar = readFileSync(fromRoot("wasm/prebuilt/stern.scalar.wasm"));
  writeFileSync(at("other/dist/wasm/prebuilt/stern.simd.wasm"), scalar);

  const ended = await cli(
    "bench",
    "stern",
    "schnorr",
    "--against",
    at("other"),
    "--seconds",
    "0.1",
    "--out",
    at("both.json"),
  );
  expect(ended, ended.stderr).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No count changed in: schnorr/bn-p256."),
  });
  const results = parseResults(readFileSync(at("both.json")));
  const [own, baseline] = results.targets;
  expect(baseline.codeBytes).toBe(scalar.length);
  expect(baseline.counts).toEqual((await bench("stern", { simd: false, seconds: 0.01 })).targets[0].counts);
  expect(own.counts).not.toEqual(baseline.counts);
  expect((await benchAgain(results, { seconds: 0.01, count: false })).targets.map(({ id }) => id)).toEqual([
    own.id,
    "schnorr/bn-p256",
  ]);
});

test.each([
  [["--fail-over", "3%"], "needs --against"],
  [["--against", "nowhere"], 'there is no "nowhere"'],
  [["--against", "docs"], "is no attestlab that is built"],
  [["--against", ".", "--builds", "native"], "only in WebAssembly"],
  [["--against", writeInto(scratch.path, "else.mjs", echoPlugin("else"))], "has none of the targets"],
])("bench %j is refused", async (flags, said) => {
  expect(await cli("bench", "stern", ...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(said) });
});
