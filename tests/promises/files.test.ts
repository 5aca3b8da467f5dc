// Stored JSON files open whole, and what is only printed keeps its keys.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compareCounts, count, parseCounts, parseResults, readRuns, report, summarise } from "attestlab";
import { afterAll, expect, test } from "vitest";
import { parseUserFile } from "../../dist/common/user-file.js";
import { sessionRequests } from "../../dist/node/browsers/remote.js";
import { REPORT_FORMATS } from "../../dist/report/choices.js";
import { DEVICE_FILE } from "../../dist/sizing/devices/device.js";
import { LINK_FILE } from "../../dist/sizing/links/link.js";
import { filesBelow, fromRoot, SOURCE_FOLDERS } from "../../scripts/lib/paths.mjs";
import { PROGRESS_FILE, solvedIn } from "../../web/lessons/exercises/progress-file.ts";
import { LESSONS } from "../../web/lessons/syllabus.ts";
import { scratchFolder, startCli } from "../support/child.ts";
import { fixturePath, provideFixtures, readFixture, readJsonFixture } from "./stored.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

/** A word that ends in .json names a fixture. */
async function printed(line) {
  const args = line.split(" ").map((word) => (word.endsWith(".json") ? fixturePath(word) : word));
  const { status, stdout, stderr } = await startCli(args, { cwd: scratch.path }).ended;
  expect(status, stderr).toBeLessThan(2);
  return stdout;
}

const providePrinted = (folder, lines) =>
  provideFixtures(folder, async () => {
    const files = {};
    for (const [name, line] of Object.entries(lines)) files[name] = await printed(line);
    return files;
  });

test("results files open whole, give the same rows, and render in every format", async () => {
  await providePrinted("results", {
    "bench.json": "bench schnorr glp --seconds 0.02 --label fixture --loopback --json",
    "browsers.json": "browsers schnorr --browser chromium --seconds 0.02 --json",
  });
  const stored = parseResults(readFixture("results/bench.json"));
  expect(stored).toEqual(readJsonFixture("results/bench.json"));
  const ids = (rows) => rows.map(({ target, phase, role }) => [target, phase, role]);
  expect(ids(summarise(stored.targets, stored.environment.clockTickMs))).toEqual(ids(stored.results));
  const runs = await readRuns(readFixture("results/browsers.json"));
  expect(runs).toEqual(readJsonFixture("results/browsers.json").runs);
  for (const format of REPORT_FORMATS) expect(await report([stored, ...runs], { format })).toContain("schnorr");
});

test("stored counts open whole, alone and in a results file, and compare with today's", async () => {
  await providePrinted("counts", {
    "counts.json": "count schnorr stern/toy --json",
    "bench.json": "bench schnorr --seconds 0.02 --json",
  });
  const [alone, timed] = [
    parseCounts(readFixture("counts/counts.json")),
    parseResults(readFixture("counts/bench.json")),
  ];
  expect([alone, timed]).toEqual([readJsonFixture("counts/counts.json"), readJsonFixture("counts/bench.json")]);
  const today = await count("schnorr");
  for (const stored of [alone, timed]) {
    expect(compareCounts(stored, today).targets).toMatchObject([
      { measures: ["instructions", "bytes", "rounds", "memory"] },
    ]);
  }
});

test.each(["bench", "browsers"])("bench --again repeats the stored file of %s", async (name) => {
  const file = readJsonFixture(`results/${name}.json`);
  const plan = ({ seed, options, targets }) => [seed, options.seconds, targets.map(({ id }) => id)];
  await printed(`bench --again results/${name}.json --out again`);
  expect(plan(parseResults(readFileSync(join(scratch.path, "again"))))).toEqual(plan(file.runs?.[0] ?? file));
});

test("links and device profiles open whole, and a fit takes them", async () => {
  await providePrinted("profiles", {
    "contact.json": "links contact-9600",
    "contactless.json": "links contactless",
    "spi.json": "links spi",
    "lpc.json": "links lpc",
    "vehicle.json": "links 802.11p",
    "device.json": "devices java-card",
    "counted-device.json": "devices tpm2",
    "can.json": "links can-fd",
  });
  const names = filesBelow("tests/promises/fixtures/profiles").map((path) => path.split("fixtures/")[1]);
  for (const name of [...names, "typed/link.json", "typed/device.json"]) {
    const kind = name.endsWith("device.json") ? DEVICE_FILE : LINK_FILE;
    expect(parseUserFile(kind, name, readFixture(name))).toEqual(readJsonFixture(name));
  }
  const fitted = await printed(
    "fit glp --link typed/link.json --device typed/device.json --budget 1s --seconds 0.01 --json",
  );
  expect(JSON.parse(fitted)).toMatchObject({ link: { name: "my-reader" }, device: { name: "my-card" } });
});

test.each([
  ["typed/grid.json", ["stern/paper-768:w=60", "stern/paper-768:w=70"]],
  ["typed/sets.json", ["stern/paper-768:n=512:w=56", "stern/paper-768:n=1024:w=110"]],
])("the parameters of %s give the same sets", async (name, targets) => {
  expect(JSON.parse(await printed(`list stern/paper-768 --param ${name} --json`)).map(({ target }) => target)).toEqual(
    targets,
  );
});

test("capabilities reach the server as they were written", async () => {
  const [{ choices }] = await sessionRequests(
    [],
    [fixturePath("typed/capabilities.json")],
    new AbortController().signal,
  );
  expect(choices).toEqual([{ browserName: "safari", platformName: "iOS" }]);
});

test("a student's file opens whole, and its right answers are still right", () => {
  const { student, exercises } = readJsonFixture("page/progress.json");
  const progress = parseUserFile(PROGRESS_FILE, "progress", readFixture("page/progress.json"));
  expect(progress).toEqual({ student, exercises });
  expect(LESSONS.flatMap((lesson) => solvedIn(progress, lesson))).toEqual([exercises["stern/odds"]]);
});

function keysOf(value, path = "") {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${path}[]`));
  if (typeof value !== "object" || value === null) return [path];
  return [path, ...Object.entries(value).flatMap(([key, item]) => keysOf(item, `${path}.${key}`))];
}

const OUTPUTS = {
  "run.json": "run stern/toy --seed fixture --rounds 1 --json",
  "list.json": "list ecc-daa/bn-cps stern/toy --json",
  "fit.json": "fit glp --link contactless --device avr --budget 1s --seconds 0.01 --json",
  "vehicles.json": "fit stern-sig/toy --link 802.11p --senders 100 --seconds 0.01 --json",
  "papers.json": "papers daa --quoted --json",
  "report.json": "report results/bench.json --format json",
  "report.csv": "report results/bench.json --format csv",
  "samples.csv": "report results/bench.json --format samples",
};

test.each(Object.keys(OUTPUTS))("the output %s keeps its keys or columns", async (name) => {
  await providePrinted("printed", OUTPUTS);
  const partsOf = (text) => (name.endsWith(".csv") ? text.split(/\r?\n/)[0].split(",") : keysOf(JSON.parse(text)));
  const now = new Set(partsOf(await printed(OUTPUTS[name])));
  expect([...new Set(partsOf(readFixture(`printed/${name}`).toString()))].filter((part) => !now.has(part))).toEqual([]);
});

test("every format in the source has a fixture, and a row in docs/reference/file-formats.md", () => {
  const textOf = (paths) => paths.map((path) => readFileSync(fromRoot(path), "latin1")).join("\n");
  const source = textOf(SOURCE_FOLDERS.flatMap(filesBelow).filter((path) => /\.tsx?$/.test(path)));
  const formats = new Set(
    [...source.matchAll(/(?:FORMAT =|format:|formatName:) "(attestlab-[a-z-]+)/g)].map(([, name]) => name),
  );
  expect(formats.size).toBeGreaterThan(15);
  const [fixtures, page] = [textOf(filesBelow("tests/promises/fixtures")), textOf(["docs/reference/file-formats.md"])];
  const lacks = (text) => [...formats].filter((name) => !new RegExp(`${name}[/"\`]`).test(text));
  expect({ fixtures: lacks(fixtures), page: lacks(page) }).toEqual({ fixtures: [], page: [] });
});
