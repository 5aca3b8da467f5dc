import { existsSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bench, report } from "attestlab";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serialiseResults } from "../../dist/bench/results/file.js";
import { compareFiles, compareRuns } from "../../dist/report/comparison.js";
import { applyGate } from "../../dist/report/gate.js";
import { cli, scratchFolder } from "../support/child.ts";
import { staged } from "../support/staged-results.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const at = (name) => join(scratch.path, name);

function save(name, content) {
  writeFileSync(at(name), content.format ? serialiseResults(content) : content);
  return at(name);
}

const [STERN, SCHNORR] = ["stern/paper-768", "schnorr/bn-p256"];
let real, before;
beforeAll(async () => {
  real = await bench([STERN, SCHNORR], { seconds: 0.05 });
  before = save("before.json", staged(real));
});
const withStern = (ms, options) => staged(real, { msOf: (id) => (id === STERN ? ms : 1), ...options });

describe("report", () => {
  test("reads a folder, whatever its files' encodings, and takes the format from --out", async () => {
    const runs = [staged(real, { label: "é 2" }), staged(real, { label: "é 10" })];
    const [two, ten] = runs.map((run) => `\ufeff${serialiseResults(run).replaceAll("\n", "\r\n")}`);
    mkdirSync(at("class"));
    save("class/2.json", Buffer.from(two, "utf16le"));
    save("class/10.JSON", ten);
    save("class/notes.txt", "not results");
    expect(await cli("report", at("class"), "--out", at("tables.tex"))).toMatchObject({
      status: 0,
      stdout: "",
      stderr: "",
    });
    expect(readFileSync(at("tables.tex"), "utf8")).toBe(await report(runs, { format: "latex" }));
  });

  test.each([
    ["cut.json", () => serialiseResults(real).slice(0, 900), /cut short/],
    ["foreign.json", () => '{"name":"x"}', /no "format"/],
    ["newer.json", () => '{"format":"attestlab-browsers/2"}', /version 2/],
    ["huge.json", () => "{", /64 MiB/],
  ])("refuses %s by name, and writes nothing", async (name, content, cause) => {
    const path = save(name, content());
    if (name === "huge.json") truncateSync(path, 65 * 1024 * 1024);
    const { status, stderr } = await cli("report", before, path, "--out", at("none.md"));
    expect([status, existsSync(at("none.md"))]).toEqual([2, false]);
    expect(stderr).toContain(name);
    expect(stderr).toMatch(cause);
  });

  test("never replaces a file that it reads", async () => {
    const saved = readFileSync(before, "utf8");
    expect(await cli("report", before, "--out", before)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/would replace/),
    });
    expect(readFileSync(before, "utf8")).toBe(saved);
  });
});

describe("compare", () => {
  test("gives a ratio, an interval and a verdict for each target", async () => {
    const { status, stdout } = await cli("compare", before, save("half.json", withStern(0.5)));
    expect(status).toBe(0);
    expect(stdout).toMatch(/^stern.* 2\.00 ms +1\.00 ms +0\.500 +0\.4\d\d +0\.5\d\d +faster/m);
    expect(stdout).toMatch(/^schnorr.* 1\.000 +0\.9\d\d +1\.0\d\d +cannot tell/m);
  });

  test.each([
    ["10%", 1, /^regression: stern\/paper-768 is 20% slower, and 10% is allowed/],
    ["22,5 %", 0, /^$/],
    ["0.1", 2, /has no unit. Write it as 1%/],
  ])("--fail-over %s on 20%% more exits with %i", async (limit, status, said) => {
    const ended = await cli("compare", before, save("slow.json", withStern(1.2)), "--fail-over", limit);
    expect(ended).toMatchObject({ status, stderr: expect.stringMatching(said) });
  });

  test("--fail-over does not pass a build that it cannot judge at all", async () => {
    const ended = await cli("compare", before, save("brief.json", withStern(9, { turns: 1 })), "--fail-over", "10%");
    expect(ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/too few samples[^]*cannot judge/) });
  });

  test.each([
    ["3%", "equal files without noise", () => staged(real, { wobble: 0 }), 2, /resolve 6\.\d+%, and not 3%/],
    ["3%", "8% more, which chance could make of 3%", () => withStern(1.08), 2, /cannot judge.*--gate exact/],
    ["3%", "50% more", () => withStern(1.5), 1, /regression: stern\S+ is 50% slower/],
    ["10%", "noise", () => withStern(1.2, { wobble: 0.9 }), 2, /timings of stern\S+ resolve/],
    ["10%", "an interrupted run", () => ({ ...staged(real), complete: false }), 2, /was interrupted/],
  ])("--fail-over %s does not pass %s", async (limit, _, after, status, said) => {
    const ended = await cli("compare", before, save("unresolved.json", after()), "--fail-over", limit);
    expect(ended).toMatchObject({ status, stderr: expect.stringMatching(said) });
  });

  test("--gate exact leaves the clock out", async () => {
    const ended = await cli("compare", before, save("slow.json", withStern(2)), "--fail-over", "0%", "--gate", "exact");
    expect(ended).toMatchObject({ status: 0, stderr: "" });
  });

  test.each([
    [
      "a missing target",
      () => staged({ ...real, targets: real.targets.slice(1) }),
      /stern\/paper-768 is missing from B/,
    ],
    [
      "another processor",
      () => staged(real, { environment: { processor: "Z80" } }),
      /machine or the runtime may differ/,
    ],
  ])("%s is a doubt, and no regression", (_, after, doubt) => {
    const gate = applyGate(compareFiles([staged(real)], [after()], ["a", "b"]), 0.3);
    expect(gate).toMatchObject({ regressions: [], refusals: [], doubts: [expect.stringMatching(doubt)] });
  });

  test("each browser meets itself, in any order and version", () => {
    const runsIn = (...runtimes) => runtimes.map((runtime) => staged(real, { environment: { runtime } }));
    const { pairs, unpaired } = compareRuns(
      runsIn("Chromium 156.0.1.2", "Firefox 153.9.0", "WebKitGTK 2.50.6"),
      runsIn("Firefox 154.0.0", "Chromium 156.0.1.2"),
    );
    expect(pairs.map(({ before, after }) => `${before.name} > ${after.name}`)).toEqual([
      "Chromium 156 > Chromium 156",
      "Firefox 153 > Firefox 154",
    ]);
    expect(unpaired.map(({ name }) => name)).toEqual(["WebKitGTK 2.50.6"]);
  });

  test("files with no target in common are refused", () => {
    const only = (index) => [staged({ ...real, targets: [real.targets[index]] })];
    expect(() => compareRuns(only(0), only(1))).toThrow(/no target in common/);
  });

  test("--in ranks two targets of one file, by their short names", async () => {
    const file = save("both.json", withStern(3));
    const [{ a, b, rows }] = JSON.parse(
      (await cli("compare", "Schnorr", "stern", "--in", file, "--json")).stdout,
    ).comparisons;
    expect([a, b]).toEqual([SCHNORR, STERN]);
    expect(rows).toMatchObject(
      ["all", "card", "reader"].map((role) => ({ role, ratio: expect.closeTo(3), verdict: "slower" })),
    );
    expect(await cli("compare", "glp", "stern", "--in", file)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no target "glp"/),
    });
  });
});
