/** @module-tag full */
import { list, run, sweep } from "attestlab";
import { afterAll, expect, test } from "vitest";
import { parseUserFile } from "../../dist/common/user-file.js";
import { Subject } from "../../dist/node/conformance/subject.js";
import { PARAMETER_FILE } from "../../dist/schemes/catalog/parameter-file.js";
import { resolveTarget, withSettings } from "../../dist/schemes/catalog/targets.js";
import { fieldOf } from "../support/bytes.ts";
import { scratchFolder, startCli } from "../support/child.ts";
import { echoPlugin, writeInto } from "../support/plugins.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);
const cli = (...args) => startCli(args, { cwd: scratch.path }).ended;

test.each([
  ["STERN:W=60", "stern/paper-768:w=60"],
  ["stern/toy:w=3:n=020+QC", "stern/toy:n=20:w=3+qc"],
  ["stern:w=76:n=768", "stern/paper-768"],
  ["cve-sig:m=4", "cve-sig/modern-256:m=4"],
])("%s is %s", (typed, name) => expect(resolveTarget(typed).name).toBe(name));

test.each([
  ["stern:w=768", "w must be a whole number from 1 to 767"],
  ["stern:n=64", "w must be a whole number from 1 to 63, but is 76"],
  ["stern:w=0", "from 1 to 767"],
  ["stern:w=1.5", "whole number"],
  ["stern:n=769", "n must be even"],
  ["stern:n=4098", "from 4 to 4096"],
  ["cve:n=1026", "from 4 to 1024"],
  ["cve:m=1", "from 2 to 16"],
  ["stern:m=2", 'no parameter "m"'],
  ["stern/fsb-1024-32:h=32", 'no parameter "h"'],
  ["stern:w=-1", "must be a number"],
  ["stern:w", "must be a number"],
  ["stern:w=1:w=2", "twice"],
  ["ecc-daa:w=1", "It has none to change"],
])("%s is refused with %s", (typed, message) => expect(() => resolveTarget(typed)).toThrow(message));

test("a sweep takes every combination, and keeps a target that lacks the parameter", () => {
  expect(sweep(["veron+qd", "glp"], { n: [512, 768], w: [60, 76] })).toEqual([
    "veron/paper-768:n=512:w=60+qd",
    "veron/paper-768:n=512+qd",
    "veron/paper-768:w=60+qd",
    "veron/paper-768+qd",
    "glp/paper",
  ]);
  expect(sweep([], { m: 4 }).every((name) => /^cve.*:m=4$/.test(name))).toBe(true);
  expect(sweep("stern:n=800:w=5", [{ w: 6 }])).toEqual(["stern/paper-768:n=800:w=6"]);
});

test.each([
  [{ k: 1 }, 'no parameter "k"'],
  [{ rounds: 5 }, "rounds is a setting"],
  [{ w: [] }, "needs one number"],
  [{ w: "60" }, "needs one number"],
  [null, "needs an object"],
  [{ w: [1, 2, 3, 4, 5, 6, 7, 8, 9], h: [1, 2, 3, 4, 5, 6, 7, 8] }, "from 1 to 64 combinations"],
])("the sweep %j is refused with %s", (grid, message) => expect(() => sweep("stern", grid)).toThrow(message));

test("the core runs the changed numbers, and the set has no estimate", async () => {
  const { accepted, messages, strength, facts } = await run("stern/modern-1280:n=800:w=61:h=24", { seed: "s" });
  const t = fieldOf(
    messages.find(({ fields }) => fields.some(({ name }) => name === "t")),
    "t",
  );
  const weight = [...t]
    .map((byte) => byte.toString(2))
    .join("")
    .replaceAll("0", "").length;
  expect([accepted, t.length, weight, messages[1].size]).toEqual([true, 100, 61, 4 * 24]);
  expect(messages[0].size).toBe(facts.publicKeyBytes);
  expect(strength).toMatchObject({ level: "unknown", claimedBits: null, estimatedBits: null });
  expect(strength.warning).toMatch(/^No strength estimate/);
  expect(list("cve:m=2")[0].facts.soundnessBits).toBeCloseTo(16 * Math.log2(3 / 2));
});

test.each([
  "veron-jkpt/modern-1280:n=4096:w=4095:h=31",
  "veron-jkpt-sig/fsb-1024-128:n=4096:w=1000+qd",
  "cve-sig/modern-256:n=1024:w=1023:m=16:h=31",
  "cve/toy:n=4:w=1:m=2:h=1",
])("the extreme %s runs", async (name) => {
  const subject = await Subject.open(withSettings(resolveTarget(name), { rounds: 3 }), {});
  expect((await subject.play()).accepted).toBe(true);
});

const CLEAN = '{\n  "sets": [{ "n": 512, "w": [50, 60] }]\n}\n';
const utf16 = (text) => Buffer.from(text, "utf16le");
const parse = (content) => parseUserFile(PARAMETER_FILE, "mine.json", content);

test.each([
  ["a BOM", Buffer.from(`\uFEFF${CLEAN}`)],
  ["CRLF", Buffer.from(CLEAN.replaceAll("\n", "\r\n"))],
  ["UTF-16 as PowerShell writes it", utf16(`\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`)],
  ["big-endian UTF-16", utf16(`\uFEFF${CLEAN}`).swap16()],
  ["a format and no list", Buffer.from('{ "format": "attestlab-parameters/1", "n": 512, "w": [50, 60] }')],
])("a parameter file with %s reads like a clean one", (_, bytes) => {
  expect(parse(bytes)).toEqual([{ n: 512, w: [50, 60] }]);
});

test.each(
  [
    [CLEAN.slice(0, 25), "it is cut short"],
    ["", "it is empty"],
    ["{}", "it names no parameter"],
    ['{ "format": "attestlab-results/1" }', 'its format is "attestlab-results/1"'],
    ['{ "name": "some-package", "version": "1.0.0" }', '"name" must be number'],
    ['{ "format": "attestlab-parameters/2", "w": 5 }', "format version 2"],
    ['{ "w": [60, "70"] }', '"w.1" must be number'],
    ['{ "w": [] }', "the list is empty"],
    ['{ "sets": [[512, 50]] }', "an object of numbers"],
    ['{ "sets": [{ "w": 5 }], "n": 512 }', '"n" is not a known key'],
    [CLEAN.padEnd(64 * 1024 + 1), "larger than 64 KiB"],
  ].map(([content, cause]) => [cause, content]),
)("a parameter file is refused with %s", (cause, content) => {
  expect(() => parse(content)).toThrow('parameter file "mine.json"');
  expect(() => parse(content)).toThrow(cause);
});

test("bench sweeps from a file and a flag, marks the rows, and repeats without either", async () => {
  writeInto(scratch.path, "mine.json", utf16(`\uFEFF${CLEAN}`));
  const first = await cli(
    "bench",
    "stern",
    "--param",
    "mine.json",
    "--param",
    "h=16",
    "--seconds",
    "0.02",
    "--out",
    "r.json",
  );
  const names = ["stern/paper-768:n=512:w=50:h=16", "stern/paper-768:n=512:w=60:h=16"];
  for (const name of names) expect(first.stdout).toMatch(new RegExp(`${name} .*no estimate`));
  const again = await cli("bench", "--again", "r.json", "--json");
  expect(JSON.parse(again.stdout).targets.map(({ target }) => target)).toEqual(names);
});

test.each([
  [["list", "stern", "--param", "w=60 70"], 0, "stern/paper-768:w=70"],
  // PowerShell hands an unquoted list over with spaces for its commas.
  [["bench", "stern/toy", "--rounds", "1 2", "--seconds", "0.01"], 0, "stern/toy rounds=2"],
  [["fit", "stern-sig/toy", "--phase", "sign verify", "--link", "plain", "--budget", "9s"], 0, "for sign, verify"],
  [["bench", "daa-opt", "--revoked", "10 000"], 2, "Commas separate"],
  [["run", "stern", "--param", "w=60,70"], 2, "Sweep with bench"],
  [["list", "stern", "--param", "n=1,024"], 2, "Commas separate"],
  [["list", "stern", "--param", "w=5", "--param", "W=6"], 2, "twice"],
  [["list", "stern", "--param", "heavy.json"], 2, '"heavy.json": In stern/paper-768:w=900, w must be'],
])("%j exits with %i and says %s", async (args, expected, text) => {
  writeInto(scratch.path, "heavy.json", '{ "w": 900 }');
  const { status, stdout, stderr } = await cli(...args);
  expect([status, stdout + stderr]).toEqual([expected, expect.stringContaining(text)]);
});

test("a plug-in that cannot be played over loopback is named, and the benchmark is kept", async () => {
  writeInto(scratch.path, "echo.mjs", echoPlugin("echo").replaceAll("reader", "door"));
  const flags = ["--plugin", "echo.mjs", "--loopback", "--seconds", "0.01", "--json"];
  const { status, stdout, stderr } = await cli("bench", "echo", ...flags);
  expect(status, stderr).toBe(0);
  const { targets, loopback, warnings } = JSON.parse(stdout);
  expect([targets.length, loopback]).toEqual([1, []]);
  expect(warnings.at(-1).message).toMatch(/^echo\/small was not timed over loopback\. /);
});
