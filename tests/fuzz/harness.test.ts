// The tools of `npm run fuzz` and `npm run test:checks` must be able to fail.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { faultsIn, judge } from "../../scripts/checks/verdict.mjs";
import { findToolchain } from "../../scripts/core/toolchain.mjs";
import { fuzzUntil, Ledger, withoutComments } from "../../scripts/fuzz/campaign.mjs";
import { Coverage } from "../../scripts/fuzz/coverage.mjs";
import { buildTarget } from "../../scripts/fuzz/programs.mjs";
import { writeSeeds } from "../../scripts/fuzz/seeds.mjs";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { hasNative } from "../support/builds.ts";
import { text } from "../support/bytes.ts";
import { scratchFolder } from "../support/child.ts";

const clang = (hasNative ? await findToolchain() : undefined)?.find("clang");

describe.skipIf(!clang)("the fuzz target", { tags: ["full"] }, () => {
  const scratch = scratchFolder();
  afterAll(scratch.remove);
  afterEach(() => vi.unstubAllEnvs());

  let program;
  beforeAll(async () => {
    const planted = { name: "planted", roots: ["wasm/src/base/abi.c", "tests/c/planted.c"] };
    program = await buildTarget(clang, planted, "simd", "sanitized");
  });

  const call = (operation, ...items) => ({ operation, status: 0, items });

  async function fuzzWith(fault, { password = "swordfish", seconds = 120 } = {}) {
    const folder = join(scratch.path, fault);
    const calls = [
      call("c", text("planted"), text(""), new Uint8Array(32), new Uint8Array()),
      call("s", text("open"), text(password)),
      call("s", text("store"), Uint8Array.of(3)),
    ];
    writeSeeds(folder, new Map([[{ calls }, new Set(calls.keys())]]));
    vi.stubEnv("FAULT", fault);
    const ledger = new Ledger(join(folder, "ledger.json"), "today");
    return { ledger, folder, ...(await fuzzUntil(program, folder, ledger, seconds, ["-seed=1"])) };
  }

  test.each([
    ["overflow", "heap-buffer-overflow"],
    ["state", "heap-buffer-overflow"],
    ["leak", "leaves no block behind"],
    ["residue", "is wiped before it is freed"],
  ])("finds the planted %s, keeps its input, and counts no time", async (fault, summary) => {
    const { finding, ledger } = await fuzzWith(fault);
    expect(finding.summary).toContain(summary);
    expect(existsSync(finding.input)).toBe(true);
    expect(ledger.read().seconds).toBe(0);
  });

  test("finds nothing in a sound role, and its time counts only for the same sources", async () => {
    const { finding, ledger, folder, executions } = await fuzzWith("none", { seconds: 1 });
    expect(finding).toBeUndefined();
    expect(ledger.read()).toEqual({ seconds: expect.toSatisfy((seconds) => seconds >= 1), executions });
    expect(new Ledger(join(folder, "ledger.json"), "tomorrow").read()).toEqual({ seconds: 0, executions: 0 });
  });

  test("refuses a recording that the role no longer follows", async () => {
    const { finding } = await fuzzWith("stale", { password: "herring" });
    expect(finding.summary).toContain("does not fit today's sources");
  });
});

test("comments are no part of the sources that time is counted on, but texts are", () => {
  expect(withoutComments('a; /* one "\n * two */\n\n/* three */\n  b("/* kept */", \'"\');')).toBe(
    'a;\nb("/* kept */", \'"\');',
  );
});

test("coverage counts a shared line once, and only lines of the core", () => {
  const coverage = new Coverage();
  const record = (file, ...counts) =>
    `SF:${fromRoot(file)}\n${counts.map((count, at) => `DA:${at + 1},${count}\n`).join("")}end_of_record\n`;
  coverage.add(record("wasm/src/base/a.c", 5, 0, 0) + record("build/curve.h", 0));
  coverage.add(record("wasm/src/base/a.c", 0, 10, 0) + record("wasm/src/hash/b.c", 1));
  expect(coverage.rows().map(Object.values)).toEqual([
    ["wasm/src/base", 2, 3],
    ["wasm/src/hash", 1, 1],
    ["wasm/src", 3, 4],
  ]);
});

describe("the verdict on the checks", () => {
  const [first, second] = [1, 2].map((line) => ({ file: "a.c", line, name: "range", condition: `x < ${line}` }));
  const sites = new Map([
    ["one", [first, second]],
    ["two", [first]],
  ]);
  const caught = (module, { file, line }) => ({ module, file, line });
  const faults = (catches, excuses = []) => Object.values(judge(sites, catches, excuses)).flatMap(faultsIn);
  const all = [caught("one", first), caught("one", second), caught("two", first)];

  test("passes when tests catch everything", () => expect(faults(all)).toEqual([]));

  test("names a place that no test catches, and a module in which none catches a name", () => {
    expect(faults([all[0]])).toEqual([
      'No test fails without "range" in two.',
      'No test fails without "range" at a.c:2.',
    ]);
  });

  test("takes an excuse only while it is true", () => {
    const excuses = [{ name: "range", condition: "x < 2", reason: "" }];
    expect(faults([all[0], all[2]], excuses)).toEqual([]);
    expect(faults(all, excuses)).toEqual(['"range" at a.c:2 is listed as unreachable, but a test reaches it.']);
  });
});
