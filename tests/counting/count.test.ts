import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  bench,
  count,
  countAgain,
  countWasm,
  instructionsOf,
  meterWasm,
  parseCounts,
  report,
  run,
  serialiseResults,
} from "attestlab";
import { afterAll, describe, expect, test } from "vitest";
import { countCalls } from "../../dist/bench/counting/standalone.js";
import { cli, scratchFolder } from "../support/child.ts";
import { body, HANGS, name, section, TRAPS } from "../support/tiny-wasm.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const at = (file) => join(scratch.path, file);
const total = (items, key) => items.reduce((sum, item) => sum + item[key], 0);

describe("count", async () => {
  const counts = await count(["stern", "ecc-daa", "stern-ts/toy"]);
  const rowsOf = (scheme) => counts.results.filter(({ target }) => target.startsWith(`${scheme}/`));

  test("steps add up to their role, and roles to their phase", () => {
    const wholes = [...rowsOf("stern"), ...rowsOf("ecc-daa")].filter(({ role }) => role === "all");
    expect(wholes.map(({ phase }) => phase)).toEqual(["keygen", "identify", "setup", "join", "sign", "verify"]);
    for (const { id, phase, instructions } of wholes) {
      const roles = counts.results.filter((row) => row.id === id && row.phase === phase && row.role !== "all");
      expect([instructions > 0, total(roles, "instructions")]).toEqual([true, instructions]);
      for (const role of roles) expect(total(role.steps, "instructions")).toBe(role.instructions);
    }
  });

  test.each(counts.targets)("the bytes of $id are those of runs from its seeds", async ({ id, scheme, seeds }) => {
    const messages = [];
    for (const seed of seeds) messages.push(...(await run(id, { seed })).messages);
    for (const { phase, role, sentBytes } of rowsOf(scheme)) {
      const own = messages.filter((message) => message.phase === phase && ["all", message.from].includes(role));
      expect(sentBytes).toBe(total(own, "size"));
    }
  });

  test("it has operations and memory, with the step that needs the most", () => {
    const card = rowsOf("stern").filter(({ role }) => role === "card");
    expect(card[1].operations).toContainEqual({ name: "Matrix times vector", times: 4 * 28 });
    // The expanded matrix has 384 rows of 768 bits.
    expect(card[1].heapBytes).toBeGreaterThan((384 * 768) / 8);
    const reached = card.flatMap(({ steps, peakSteps }) => steps.filter((step) => step.name === peakSteps.stackBytes));
    expect(reached).toHaveLength(1);
  });

  test("JavaScript is not counted, and the table says so", async () => {
    expect(new Set(rowsOf("stern-ts").map(({ instructions }) => instructions))).toEqual(new Set([null]));
    const { stdout } = await cli("count", "stern-ts/toy");
    expect(stdout).toMatch(/identify +all +not counted[^]*Counts detect change, and the clock ranks/);
  });

  test("another process, the saved file and a repeat all give the same", async () => {
    await cli("count", "stern", "ecc-daa", "stern-ts/toy", "--out", at("counts.json"));
    expect(readFileSync(at("counts.json"), "utf8")).toBe(serialiseResults(counts));
    expect(await countAgain(parseCounts(readFileSync(at("counts.json"))))).toEqual(counts);
  });

  test("a repeat keeps the settings, the inputs and the build", { tags: ["full"] }, async () => {
    const flags = ["--rounds", "3,4", "--message", "hello", "--no-simd"];
    const first = await cli("count", "stern-sig/toy", ...flags, "--json", "--out", at("own.json"));
    expect(JSON.parse(first.stdout).targets).toMatchObject([3, 4].map((rounds) => ({ rounds, build: "scalar" })));
    expect((await cli("count", "--again", at("own.json"), "--json")).stdout).toBe(first.stdout);
  });

  test("a results file carries the same figures, unless it is told not to", async () => {
    const results = await bench("stern", { seconds: 0.01 });
    expect(rowsOf("stern")).toMatchObject(results.targets[0].counts.rows);
    const inOneRun = Math.round(rowsOf("stern")[3].instructions / 4).toLocaleString("en");
    expect(await report(results, { tables: ["counts"] })).toContain(inOneRun);
    expect((await bench("stern", { seconds: 0.01, count: false })).targets[0].counts).toBeUndefined();
  });

  test("a benchmark that is stopped while it counts keeps its times", { tags: ["full"] }, async () => {
    const controller = new AbortController();
    const onProgress = ({ stage }) => stage === "counting" && controller.abort();
    const results = await bench("schnorr", { seconds: 0.01, keepPartial: true, signal: controller.signal, onProgress });
    expect([results.complete, results.results.length > 0, results.targets[0].counts]).toEqual([false, true, undefined]);
  });

  test.each([
    ["a row is there twice", { results: [...counts.results, counts.results[0]] }],
    ["one lacks the other", { results: rowsOf("stern") }],
    ["format version 2", { format: "attestlab-counts/2" }],
  ])("a file is refused if %s", (cause, change) => {
    expect(() => parseCounts(JSON.stringify({ ...counts, ...change }), "mine.json")).toThrow(
      new RegExp(`mine.json.*${cause}`),
    );
  });
});

describe("a standalone module", () => {
  const [I32, HEADER] = [0x7f, [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]];
  /** It exports f, which takes one number. */
  const moduleOf = (code, { imports = [], memories = [], f = 0 } = {}) =>
    Uint8Array.from([
      ...HEADER,
      ...section(1, [[0x60, 1, I32, 0]]),
      ...section(2, imports),
      ...section(3, [[0]]),
      ...section(5, memories),
      ...section(7, [[...name("f"), 0, f]]),
      ...section(10, [body(...code)]),
    ]);
  /** loop, local.get, i32.const 1, i32.sub, local.tee, br_if, end: each turn costs 5, and the entry 1. */
  const COUNT_DOWN = [0x03, 0x40, 0x20, 0, 0x41, 1, 0x6b, 0x22, 0, 0x0d, 0, 0x0b];
  const importing = (...kind) => [[...name("env"), ...name("x"), ...kind]];

  test("counts what can be counted by hand, past 2^32 and beside a global that it imports", async () => {
    const metered = meterWasm(moduleOf(COUNT_DOWN, { imports: importing(3, I32, 0) }));
    const { instance } = await WebAssembly.instantiate(metered, { env: { x: 7 } });
    instance.exports.f(10);
    expect(instructionsOf(instance)).toBe(51);
    instance.exports["attestlab.instructions"].value = 2n ** 32n - 1n;
    instance.exports.f(1);
    expect(instructionsOf(instance)).toBe(2 ** 32 + 5);
  });

  test("a module with no sections gets those of the meter", async () => {
    const { instance } = await WebAssembly.instantiate(meterWasm(HEADER));
    expect(instructionsOf(instance)).toBe(0);
  });

  test("the command counts each call, and the gate sees 1% more", async () => {
    const countOf = async (code, out) => {
      writeFileSync(at("mine.wasm"), moduleOf(code));
      return JSON.parse(
        (await cli("count", at("mine.wasm"), "--call", "f 19", "--call", "f  200", "--json", "--out", at(out))).stdout,
      );
    };
    expect((await countOf(COUNT_DOWN, "a.json")).results).toMatchObject([
      { target: "mine.wasm", phase: "f 19", role: "all", instructions: 96 },
      { phase: "f 200", instructions: 1001 },
    ]);
    await countOf([0x41, 0, 0x1a, ...COUNT_DOWN], "b.json");
    const { status, stderr } = await cli("compare", at("a.json"), at("b.json"), "--fail-over", "1%");
    expect([status, stderr]).toEqual([1, "regression: mine.wasm, f 19: instructions grew from 96 to 97, by 1.04%.\n"]);
  });

  test.each([
    ["not WebAssembly in the binary format", Buffer.from("(module)"), "f 1"],
    ["it is damaged", moduleOf(COUNT_DOWN).slice(0, -3), "f 1"],
    ["has a meter already", meterWasm(moduleOf([])), "f 1"],
    ["larger than 32 MiB", new Uint8Array(2 ** 25 + 1), "f 1"],
    ["uses threads", moduleOf([0xfe, 3, 0]), "f 1"],
    ["uses exceptions", moduleOf([0x06, 0x40, 0x0b]), "f 1"],
    ["imports the memory env.x", moduleOf([], { imports: importing(2, 0, 1) }), "f 1"],
    ["calls its import env.x", moduleOf([0x41, 0, 0x10, 0], { imports: importing(0, 0), f: 1 }), "f 1"],
    ['no function "g"', moduleOf([]), "g 1"],
    ["arguments of f is 1", moduleOf([]), "f"],
    ['"1,5" is no number', moduleOf([]), "f 1,5"],
    ["Only a 64-bit integer ends in n", moduleOf([]), "f 1n"],
    ["unreachable", TRAPS, "zk_step"],
  ])("is refused: %s", (cause, wasm, call) => expect(countCalls(wasm, "mine.wasm", [call])).rejects.toThrow(cause));

  test("one that never returns can be cancelled", () =>
    expect(countWasm(HANGS, { calls: ["zk_step"], signal: AbortSignal.timeout(300) })).rejects.toMatchObject({
      code: "CANCELLED",
    }));

  test.each([
    [["x.wasm"], "Say what to count"],
    [["x.wasm", "stern", "--call", "f"], "no other target"],
    [["x.wasm", "--call", "f", "--rounds", "3"], "--rounds does not apply"],
  ])("count %j is refused", async (args, cause) => {
    expect(await cli("count", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});
