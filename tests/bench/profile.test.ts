/** @module-tag full */
// What a benchmark says beside times, and the builds that it can time.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { bench, list, run } from "attestlab";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Recording } from "../../dist/bench/native/recording.js";
import { FAMILY_TITLES } from "../../dist/schemes/catalog/describe.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";
import { cli } from "../support/child.ts";

const MIB = 1024 * 1024;
const hasCompiler = process.platform !== "win32" && spawnSync("cc", ["--version"]).status === 0;

afterEach(() => vi.unstubAllEnvs());

describe("a profile", async () => {
  const blocks = ["sha3-256-1mib", "ntt-512-wide", "pairing-bn-p256"].map((name) => `primitive/${name}`);
  const { results, targets } = await bench(["stern", "glp", "stern-ts", ...blocks], { seconds: 0.05 });
  const row = (id, role = "all") => results.findLast((own) => own.id.includes(id) && own.role === role);
  const counts = (id) => Object.fromEntries(row(id).operations.map(({ name, perRun }) => [name, perRun]));

  test("counts the operations that the standards fix", () => {
    expect(counts("sha3-256-1mib")).toEqual({ "Keccak permutation": Math.floor(MIB / 136) + 1 });
    expect(counts("ntt-512-wide")).toEqual({ "Number-theoretic transform": 1 });
  });

  test("prices each, so that a share is its count times its cost", () => {
    for (const { operations, meanMs } of [row("stern/"), row("glp"), row("pairing")]) {
      expect(operations.length).toBeGreaterThan(2);
      for (const { perRun, eachMs, share } of operations) expect(share).toBeCloseTo((perRun * eachMs) / meanMs, 9);
    }
  });

  test("counts what a scheme's rounds must do", () => {
    const card = Object.fromEntries(row("stern/", "card").operations.map(({ name, perRun }) => [name, perRun]));
    expect(card).toMatchObject({
      "Drawing a permutation": 28,
      "Permutation of a vector": 28,
      "Matrix times vector": 28,
    });
  });

  test("has memory that holds what a role must store, and the size of the module", () => {
    const { heapBytes, stackBytes, memoryBytes } = row("stern/", "card");
    expect(heapBytes).toBeGreaterThan((384 * 384) / 8);
    expect(stackBytes).toBeGreaterThan(200);
    expect(stackBytes).toBeLessThan(64 * 1024);
    expect(heapBytes + stackBytes).toBeLessThan(memoryBytes);
    expect(targets[0]).toMatchObject({
      codeBytes: statSync(fromRoot("wasm/prebuilt/stern.simd.wasm")).size,
      publicKeyBytes: 64,
      coldStart: { loadMs: expect.any(Number), firstUseMs: expect.any(Number) },
    });
  });

  test("counts passes and attempts as a run shows them", async () => {
    const { messages } = await run("stern");
    expect(row("stern/").passes).toBe(messages.filter(({ phase }) => phase === "identify").length);
    const { passes, attempts } = row("glp");
    expect(passes).toBeGreaterThanOrEqual(3 * attempts.mean);
    expect(attempts.max).toBeGreaterThanOrEqual(attempts.p95);
  });

  test("claims nothing of a script's memory", () => {
    expect(row("stern-ts")).toMatchObject({ memoryBytes: null, stackBytes: null, operations: [] });
    expect(targets[2]).toMatchObject({ build: null, codeBytes: null, publicKeyBytes: 64 });
  });
});

test("a phase that stands in for another is timed, but is no part of one use", async () => {
  const { results } = await bench("v-ldaa/toy", { seconds: 0.01 });
  const phases = results
    .filter(({ role }) => role === "all")
    .map(({ phase, repeats }) => `${phase}${repeats ? "*" : ""}`);
  expect(phases).toEqual(["setup", "join", "create*", "sign*", "verify*", "verify-cached", "revoke"]);
});

describe("builds", () => {
  const builds = ["simd", "scalar", "native"];

  test.runIf(hasCompiler)("each has its rows, with the same messages", async () => {
    const { targets, results, environment } = await bench("schnorr", { seconds: 0.05, builds });
    expect(targets.map(({ id, build }) => `${id} ${build}`)).toEqual([
      "schnorr/bn-p256 simd",
      "schnorr/bn-p256 (scalar) scalar",
      "schnorr/bn-p256 (native) native",
    ]);
    const uses = results.filter(({ phase, role }) => phase === "identify" && role === "all");
    expect(uses.map(({ sentBytes, meanMs }) => [sentBytes, meanMs > 0])).toEqual(builds.map(() => [97, true]));
    expect([targets[2].implementation, environment.compiler]).toEqual(["C, native", expect.stringContaining("-O3")]);
  });

  test("with no compiler the native rows are named as skipped", async () => {
    vi.stubEnv("CC", "no-such-compiler");
    const { targets, warnings } = await bench("schnorr", { seconds: 0.01, builds: ["scalar", "native"] });
    expect(targets.map(({ build }) => build)).toEqual(["scalar"]);
    expect(warnings.at(-1).kind).toBe("skipped");
    await expect(bench("schnorr", { builds: ["native"] })).rejects.toMatchObject({ code: "UNMEASURABLE" });
    await expect(bench("schnorr", { builds: ["gpu"] })).rejects.toMatchObject({ code: "BAD_ARGUMENT" });
  });

  test("native times replace the others only if the same bytes came out", async () => {
    const replayed = async (answer) => {
      const reply = { outcome: { accepted: true, bytes: Buffer.from("a") }, spans: [{ name: "x", ms: 9 }] };
      const recording = new Recording(async () => ["0 0 1", answer], undefined);
      recording.record({ role: "host", params: "", seed: new Uint8Array(32) }, { call: () => reply }).call("go", []);
      await recording.replay();
      return reply.spans[0].ms;
    };
    // FNV-1a of "a".
    expect(await replayed(`0 ${0xe40c292c} 2500000`)).toBe(2.5);
    await expect(replayed("0 1 2500000")).rejects.toThrow("answered otherwise");
  });
});

test.runIf(LONG)(
  "with no arguments each scheme in C has one row under its family, or is said to be left out",
  async () => {
    const { stdout } = await cli("bench", "--seconds", "0.05");
    const lines = stdout.split("\n\n")[0].split("\n");
    const timed = lines.flatMap((line) => /^([\w-]+)\//.exec(line)?.[1] ?? []);
    const leftOut = [...stdout.matchAll(/^(\S+) is left out/gm)].map(([, scheme]) => scheme);
    const inC = list().filter(({ implementation }) => implementation === "C in WebAssembly");
    expect([...timed, ...leftOut].sort()).toEqual([...new Set(inC.map(({ scheme }) => scheme))].sort());
    const headings = lines.flatMap((line) => /^(.+): 128 bits or more/.exec(line)?.[1] ?? []);
    expect(headings).toEqual(["daa", "identification", "signature"].map((family) => FAMILY_TITLES[family]));
  },
);

test("the overview has each scheme's assumption, strength, odds and kind", async () => {
  const { stdout } = await cli("bench", "stern", "ecc-daa", "--seconds", "0.02");
  expect(stdout).toMatch(
    /Anonymous attestation.*\necc-daa\/bn-cps +100 bits, weak .* negligible +no +yes +yes .* LRSW/,
  );
  expect(stdout).toMatch(
    /Identification.*\nstern\/paper-768 +80 bits, weak .* 2\^-16\.3 +yes +yes +no .* syndrome decoding/,
  );
});

test("a role's peak heap stays within its memory, however many life cycles it has", async () => {
  const { targets } = await bench(["v-ldaa/128"], { seconds: 0.2 });
  for (const { role, heapBytes, memoryBytes } of targets[0].footprints)
    expect(heapBytes, role).toBeLessThan(memoryBytes);
});
