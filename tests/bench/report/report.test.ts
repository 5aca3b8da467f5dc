import { bench, readRuns, report, run } from "attestlab";
import { csvParse } from "d3-dsv";
import { parseHTML } from "linkedom";
import { sum } from "simple-statistics";
import { beforeAll, describe, expect, test } from "vitest";
import { serialiseResults } from "../../../dist/bench/results/file.js";
import { summarise } from "../../../dist/bench/results/summary.js";
import { REPORT_FORMATS } from "../../../dist/report/choices.js";
import { logAxis } from "../../../dist/report/plots/axes.js";
import { placeLabels } from "../../../dist/report/plots/labels.js";
import { staged } from "../../support/staged-results.ts";

const [STERN, GLP, SCHNORR] = ["stern/paper-768", "glp/paper", "schnorr/bn-p256"];
const TIMES = { [STERN]: 1, [GLP]: 10, [SCHNORR]: 100 };
const msOf = (id, role) => (TIMES[id] ?? 1) * (role === "reader" ? 2 : 1);

let real, known;
beforeAll(async () => {
  real = await bench([STERN, GLP, SCHNORR, "primitive/sha3-256-1mib"], { seconds: 0.05, seed: "reportseed" });
  known = staged(real, { msOf });
});

/** Each table of a report as records, with the heading that it stands under. */
async function tablesOf(results, tables) {
  const text = await report(results, { format: "markdown", tables });
  return text.split(/^## /m).flatMap((section) =>
    [...section.matchAll(/^### (.*)\n\n((?:\|.*\n)+)/gm)].map(([, title, body]) => {
      const [head, , ...rows] = body
        .trim()
        .split("\n")
        .map((line) => line.slice(2, -2).split(" | "));
      const records = rows.map((cells) => Object.fromEntries(head.map((name, at) => [name, cells[at]])));
      return { heading: section.split("\n")[0], title, rows: records };
    }),
  );
}

describe.each(REPORT_FORMATS)("the format %s", (format) => {
  test("is the same when rebuilt from a saved file's samples", async () => {
    const [saved] = await readRuns(serialiseResults(real));
    const rebuilt = { ...saved, results: summarise(saved.targets, saved.environment.clockTickMs) };
    expect(await report(rebuilt, { format })).toBe(await report(real, { format }));
  });

  test("gives the method, the seed, the build, the runtime and the warnings", async () => {
    const warned = { ...real, warnings: [{ kind: "noisy-machine", message: "Thunderstorm." }] };
    const text = (await report(warned, { format })).replace(/<\/text>\n<text[^>]*>|\n/g, " ");
    for (const fact of ["reportseed", real.buildHash, real.environment.runtime, "lower is faster", "Thunderstorm."]) {
      expect(text).toContain(fact);
    }
    expect(text).not.toMatch(/undefined|NaN|\[object/);
  });
});

test("the time table has each role, the total, the tail, the retries and the strength", async () => {
  const [{ rows }] = await tablesOf(known, ["time"]);
  const margin = / ±0\.\d%$/.source;
  expect(rows.map(({ Target }) => Target)).toEqual([STERN, GLP, SCHNORR]);
  expect(rows[0]).toMatchObject({
    card: expect.stringMatching(`^1.00 ms${margin}`),
    reader: expect.stringMatching(`^2.00 ms${margin}`),
    all: expect.stringMatching(`^3.00 ms${margin}`),
    p95: "3.00 ms",
    Strength: expect.stringMatching(/^\d+ bits, (weak|broken)$/),
    "Cheat's odds": "2^-16.3",
    Attempts: "",
  });
  expect(rows[1].Attempts).toMatch(/^\d+\.\d\d \(\d+\)$/);
});

test("the size table has the bytes that a run really sends, each way", async () => {
  const { messages } = await run(SCHNORR);
  const bytes = (keep) => `${sum(messages.filter(keep).map(({ size }) => size))} B`;
  const [{ rows }] = await tablesOf(real, ["size"]);
  expect(rows[2]).toMatchObject({
    "Public key": bytes(({ name }) => name === "public-key"),
    "card → reader": bytes(({ phase, from }) => phase === "identify" && from === "card"),
    "reader → card": bytes(({ phase, from }) => phase === "identify" && from === "reader"),
    Passes: "3",
  });
});

test("other phases can count as the use, where a target has them", async () => {
  const rows = csvParse(await report(known, { format: "csv", use: ["keygen", "identify"] }));
  const uses = rows.filter(({ phase, role }) => phase === "use" && role === "all");
  expect(uses.map(({ use_phases, mean_ms }) => `${use_phases} ${mean_ms}`)).toEqual([
    "keygen identify 6",
    "keygen identify 60",
    "keygen identify 600",
    "run 1",
  ]);
});

test("a note says when the odds differ by more than whole rounds explain", async () => {
  const withOdds = (...facts) => ({
    ...known,
    targets: facts.map((own, at) => ({ ...known.targets[at], facts: own })),
  });
  const stern = { rounds: 55, soundnessBits: 32.2 };
  expect(await report(withOdds(stern, { rounds: 33, soundnessBits: 32.8 }))).not.toContain("different odds");
  expect(await report(withOdds(stern, { rounds: 17, soundnessBits: 16.9 }))).toContain("different odds");
});

test("batches are never shown as a median or a tail, nor a time that the clock cannot see as a number", async () => {
  const withTick = (clockTickMs) => ({
    ...known,
    environment: { ...known.environment, clockTickMs },
    results: summarise(known.targets, clockTickMs),
  });
  const [{ rows: coarse }] = await tablesOf(withTick(0.1), ["time"]);
  expect([coarse[0].Median, coarse[0].p95, coarse[1].p95]).toEqual(["", "", "30.0 ms"]);
  const [{ rows: blind }] = await tablesOf(withTick(100), ["time"]);
  expect(blind[0].all).toBe("below clock resolution");
  expect(await report(withTick(1e6), { format: "svg" })).toMatch(/too short[^]*4 not drawn/);
});

test("the raw samples give the means of the CSV", async () => {
  const [samples, figures] = await Promise.all(
    ["samples", "csv"].map(async (format) => csvParse(await report(real, { format }))),
  );
  const rows = figures.filter(({ phase, role }) => phase !== "use" && role !== "all");
  expect(rows.length).toBeGreaterThan(9);
  for (const { target, phase, role, mean_ms } of rows) {
    const own = samples.filter((sample) => sample.target === target && sample.phase === phase && sample.role === role);
    const mean = sum(own.map(({ total_ms }) => Number(total_ms))) / sum(own.map(({ runs }) => Number(runs)));
    expect(Number(mean_ms) / mean).toBeCloseTo(1, 4);
  }
});

describe("several runs", () => {
  const on = (machine, label, ms, more) => staged(real, { label, msOf: () => ms, environment: { machine, ...more } });
  async function sectionsOf(...runs) {
    const tables = (await tablesOf(runs, ["time"])).filter(({ title }) => title.startsWith("Identification"));
    const times = (rows) => rows.filter(({ Target }) => Target === STERN).map(({ card }) => card.split(" ±")[0]);
    return tables.map(({ heading, rows }) => [heading, ...times(rows)]);
  }

  test("share a table only on one machine, and even there keep their own figures", async () => {
    expect(await sectionsOf(on("x", "a", 1), on("y", "b", 5), on("x", "c", 3))).toEqual([
      [expect.stringMatching(/^Machine 1: Node/), "1.00 ms", "3.00 ms"],
      ["Machine 2: b", "5.00 ms"],
    ]);
  });

  test("are kept apart where the machine is not known, or the runtime differs", async () => {
    expect(await sectionsOf(on(null, "a", 1), on(null, "b", 3))).toEqual([
      ["Machine 1: a", "1.00 ms"],
      ["Machine 2: b", "3.00 ms"],
    ]);
    expect(await sectionsOf(on("x", "a", 1), on("x", "b", 3, { runtime: "Firefox 153.9.0" }))).toEqual([
      ["Machine 1: a", "1.00 ms"],
      ["Machine 1: b", "3.00 ms"],
    ]);
  });

  test("stand side by side, under names that differ", async () => {
    const [, { rows }] = await tablesOf([on("x", "pc", 1), on("y", "pc", 3)], ["time"]);
    const cells = Object.entries(rows[0]).filter(([name]) => name.startsWith("pc"));
    expect(cells.map(([, cell]) => cell.split(" ±")[0])).toEqual(["2.00 ms", "6.00 ms"]);
  });

  test.each(["terminal", "csv", "html"])("200 of them all appear in %s, which grows in step", async (format) => {
    const small = staged(real, { turns: 6 });
    const runs = Array.from({ length: 200 }, (_, at) => ({
      ...small,
      label: `pupil${at}x`,
      environment: { ...small.environment, machine: null },
    }));
    const [quarter, whole] = [await report(runs.slice(0, 50), { format }), await report(runs, { format })];
    expect(new Set(whole.match(/pupil\d+x/g)).size).toBe(200);
    expect(whole.length / quarter.length).toBeLessThan(4.2);
  });
});

describe("the plots", () => {
  async function draw(plot) {
    const text = await report(known, { format: "svg", plot });
    const { document } = parseHTML(text);
    const placeOf = (node) =>
      node.hasAttribute("cx")
        ? ["cx", "cy"].map((name) => Number(node.getAttribute(name)))
        : /translate\((.*),(.*)\)/.exec(node.getAttribute("transform")).slice(1).map(Number);
    const labels = [...document.querySelectorAll("text[transform]")];
    const dots = [...document.querySelectorAll('g[stroke-width="1.1"] > *')];
    return { text, dots, placeOf, tick: (name) => placeOf(labels.find((label) => label.textContent === name)) };
  }

  test("time by role puts each mark at its time on a log axis, in a shape for its role", async () => {
    const { dots, placeOf, tick } = await draw("time");
    const [[one], [ten]] = [tick("1 ms"), tick("10 ms")];
    const msAt = (dot) => Number((10 ** ((placeOf(dot)[0] - one) / (ten - one))).toPrecision(3));
    expect(dots.slice(0, 6).map(msAt)).toEqual([1, 10, 100, 2, 20, 200]);
    expect(dots[0].getAttribute("d")).not.toBe(dots[3].getAttribute("d"));
  });

  test("size against time is logarithmic on both axes", async () => {
    const { dots, placeOf, tick } = await draw("size");
    const [[ten], [hundred], [, small], [, large]] = ["10 ms", "100 ms", "100 B", "1 kB"].map(tick);
    const valuesAt = ([x, y]) => [10 ** (1 + (x - ten) / (hundred - ten)), 10 ** (2 + (y - small) / (large - small))];
    expect(dots.map((dot) => valuesAt(placeOf(dot)).map(Math.round))).toContainEqual([300, 97]);
  });

  test.each(["time", "size"])("%s uses no colour, and marks weak sets in words", async (plot) => {
    const { text } = await draw(plot);
    const paints = [...text.matchAll(/ (?:fill|stroke|color)="([^"]*)"/g)].map(([, paint]) => paint);
    expect(new Set(paints)).toEqual(new Set(["#000", "#fff", "currentColor", "none"]));
    expect(text).toMatch(/>[^<]*(weak|broken)</);
  });

  test("a narrow range still has enough ticks to be read", () => {
    expect(logAxis([10_000], 12).ticks).toEqual([7000, 10_000, 15_000]);
  });

  test("labels of one crowded spot each get a place of their own, within the frame", () => {
    const anchor = { x: 295, y: 150 };
    const wanted = ["one", "two", "three", "four", "five", "six"].map((text) => ({ text, anchor }));
    const placed = placeLabels(wanted, [], { left: 0, right: 300, top: 0, bottom: 300 });
    expect(new Set(placed.map(({ x, y }) => `${x} ${y}`)).size).toBe(6);
    expect(placed.filter(({ x, textAnchor }) => x > 300 || textAnchor === "start")).toEqual([]);
  });
});

test.each([
  [() => report(real, { format: "pdf" }), /format must be one of terminal/],
  [() => report(real, { tables: ["speed"] }), /must be one of time/],
  [() => report(real, { fromat: "csv" }), /format/],
  [() => report("results.json"), /takes what bench or readRuns gives/],
  [() => report(real, { use: ["sign"] }), /No target has the phase "sign"/],
  [() => report([]), /nothing to report/],
])("misuse is refused: %#", (call, message) =>
  expect(call()).rejects.toMatchObject({ code: "BAD_ARGUMENT", message: expect.stringMatching(message) }),
);
