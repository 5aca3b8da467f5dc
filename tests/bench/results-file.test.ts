import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bench, benchAgain, parseResults, rawSamples, serialiseResults, summarise } from "attestlab";
import { afterAll, describe, expect, test } from "vitest";
import { renderTerminal } from "../../dist/common/sheet/terminal.js";
import { benchSheet } from "../../dist/report/tables/bench.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { resultsJsonSchema, SCHEMA_FILE } from "../../scripts/results-schema.mjs";
import { cli, scratchFolder, startCli } from "../support/child.ts";

const folder = scratchFolder();
afterAll(folder.remove);

const label = 'é [\n 1, 2 ] <script> "=1+1"';
const options = { seconds: 0.05, label, soundness: 32, message: "hello", basename: null };
const results = await bench(["stern", "glp"], options);
const text = serialiseResults(results);

function saved(name, content) {
  writeFileSync(join(folder.path, name), content);
  return join(folder.path, name);
}

describe("numbers come with their context", () => {
  test("the file has the parameters, seed, build and runtime", () => {
    const { version } = JSON.parse(readFileSync(fromRoot("package.json"), "utf8"));
    expect(results).toMatchObject({
      version,
      label,
      seed: expect.stringMatching(/^[0-9a-f]{16}$/),
      environment: { runtime: `Node ${process.versions.node}`, build: "simd" },
      options: { seconds: 0.05, messageHex: "68656c6c6f", basenameHex: null },
    });
    const [{ id, parameters, moduleHash, facts }] = results.targets;
    expect([id, parameters.rounds, facts.rounds]).toEqual(["stern/paper-768 soundness=32", 55, 55]);
    expect(readFileSync(fromRoot("wasm/prebuilt/stern.simd.wasm")).subarray(-64).toString()).toBe(moduleHash);
  });

  test("and so has the table, with the direction that is better", () => {
    const printed = renderTerminal(benchSheet(results, "overview")).replace(/\s+/g, " ");
    for (const part of [results.seed, results.buildHash, process.versions.node, "soundness=32", "lower is faster"]) {
      expect(printed).toContain(part);
    }
  });

  test("the rows and the table that are rebuilt from the saved samples equal the first", () => {
    const read = parseResults(text);
    expect(read).toEqual(results);
    const rebuilt = { ...read, results: summarise(read.targets, read.environment.clockTickMs) };
    expect(rebuilt.results).toEqual(results.results);
    expect(benchSheet(rebuilt, "steps")).toEqual(benchSheet(results, "steps"));
  });

  test("the raw samples add up to each row", () => {
    for (const row of results.results.filter(({ role }) => role !== "all")) {
      const own = rawSamples(results).filter((raw) => ["id", "phase", "role"].every((key) => raw[key] === row[key]));
      const total = (key) => own.reduce((sum, raw) => sum + raw[key], 0);
      expect([total("runs"), total("totalMs")]).toEqual([row.runs, expect.closeTo(row.runs * row.meanMs, 6)]);
    }
  });
});

test("the JSON Schema that ships is current: npm run build:schema writes it", () => {
  const shipped = JSON.parse(readFileSync(fromRoot(SCHEMA_FILE), "utf8"));
  expect(shipped).toEqual(resultsJsonSchema());
  expect(shipped.required.toSorted()).toEqual(Object.keys(results).sort());
});

describe("reading", () => {
  const edited = (change) => JSON.stringify({ ...results, ...change });
  const [target] = results.targets;

  test.each([
    ["a BOM", Buffer.from(`\ufeff${text}`)],
    ["CRLF", Buffer.from(text.replaceAll("\n", "\r\n"))],
    ["UTF-16, as PowerShell writes", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("a file with %s gives the same", (_, bytes) => expect(parseResults(bytes)).toEqual(results));

  test.each([
    ["it is cut short", text.slice(0, text.length / 2)],
    ['it has no "format"', '{"results": []}'],
    ["it has format version 2", edited({ format: "attestlab-results/2" })],
    ['"seed" is missing', edited({ seed: undefined })],
    ["two have the same id", edited({ targets: [target, target] })],
    ["differ in length", edited({ targets: [{ ...target, samples: { ...target.samples, rounds: [] } }] })],
    ["results.0.meanMs", edited({ results: [{ ...results.results[0], meanMs: -1 }] })],
  ])("refuses by name: %s", (cause, content) => {
    expect(() => parseResults(content, "mine.json")).toThrow(new RegExp(`"mine.json": .*${cause}`));
  });

  test("refuses a file past the limit", async () => {
    const path = saved("huge.json", text);
    truncateSync(path, 2 ** 32);
    const stderr = expect.stringContaining('huge.json": it is larger than 64 MiB');
    expect(await cli("bench", "--again", path)).toMatchObject({ status: 2, stderr });
  });
});

describe("bench --again", () => {
  const planOf = ({ seed, label, options, buildHash, targets }) => ({
    ...{ seed, label, options, buildHash },
    targets: targets.map(({ id, parameters, build }) => ({ id, parameters, build })),
  });

  test("repeats the targets, settings, inputs and seed, and notes what has changed", async () => {
    const older = { ...results, environment: { ...results.environment, runtime: "Node 1" } };
    const { stdout, stderr } = await cli("bench", "--again", saved("a.json", serialiseResults(older)), "--json");
    expect(planOf(parseResults(stdout))).toEqual(planOf(results));
    expect(stderr).toContain("note: The runtime was Node 1, and is now");
  });

  test("takes no other targets or settings, and keeps its file", async () => {
    const path = saved("b.json", text);
    for (const extra of [["cve"], ["--rounds", "3"], ["--out", path]]) {
      expect(await cli("bench", "--again", path, ...extra)).toMatchObject({ status: 2, stdout: "" });
    }
  });

  test("never loads a plug-in on a file's word", () => {
    const foreign = { ...results.targets[0], id: "mine/1", target: "mine/1", plugin: "./mine.mjs" };
    return expect(benchAgain({ ...results, targets: [foreign] })).rejects.toThrow('plug-in "./mine.mjs". Give that');
  });
});

test("Ctrl-C keeps what was measured", { tags: ["full"] }, async () => {
  const own = scratchFolder();
  const running = startCli(["bench", "stern", "--seconds", "60", "--out", join(own.path, "kept.json")]);
  await running.prints("stderr", /[3-9]% Timing|\d\d% Timing/);
  running.child.kill("SIGINT");
  expect(await running.ended).toMatchObject({ status: 130, stdout: expect.stringContaining("identify") });
  const kept = parseResults(readFileSync(join(own.path, "kept.json")));
  expect([kept.complete, kept.warnings[0].kind]).toEqual([false, "interrupted"]);
  expect(kept.results.find(({ phase }) => phase === "identify").runs).toBeGreaterThan(0);
  expect(readdirSync(own.path)).toEqual(["kept.json"]);
  own.remove();
});
