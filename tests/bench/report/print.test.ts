import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bench, drawDiagram, parseResults, report, run } from "attestlab";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { logAxis } from "../../../dist/report/plots/axes.js";
import { fromRoot } from "../../../scripts/lib/paths.mjs";
import { findLatex } from "../../../scripts/test/tools.mjs";
import { readFixture } from "../../promises/stored.ts";
import { LONG } from "../../support/builds.ts";
import { scratchFolder, start, startCli } from "../../support/child.ts";
import { HOSTILE_LABELS } from "../../support/hostile-labels.ts";
import { commandsOf, nodesOf, wordsOf } from "../../support/manual.ts";
import { staged } from "../../support/staged-results.ts";

const scratch = scratchFolder();
afterAll(scratch.remove);

/** This file is older than the titles in results files. It has Schnorr and GLP. */
const stored = staged(parseResults(readFixture("results/bench.json")), {
  msOf: (id) => (id.startsWith("glp") ? 30 : 2),
});
const headsOf = (markdown) => [...markdown.matchAll(/^\| (.*) \|\n\| --/gm)].map(([, head]) => head.split(" | "));

test("--columns keeps the rows' names and the chosen columns, in their order", async () => {
  const columns = ["p95", "Strength", "card-reader", "Public key"];
  expect(headsOf(await report(stored, { format: "markdown", columns }))).toEqual([
    ["Target", "p95", "Strength"],
    ["Target", "Strength", "card → reader", "Public key"],
  ]);
  expect(await report(stored, { format: "latex" })).not.toContain("p95");
  expect(await report(stored, { format: "latex", columns })).toContain("p95");
});

test.each([
  [{ columns: ["speed"] }, /no column "speed". They have target, .*public-key/],
  [{ columns: [] }, /no column ""/],
  [{ columns: ["target"] }, /beside those that name the rows/],
  [{ label: "a}\\input{b" }, /label must be/],
  [{ widthMm: 12 }, /from 80 to 300/],
])("%j is refused", (options, said) => expect(report(stored, { format: "latex", ...options })).rejects.toThrow(said));

test("LaTeX has titles and labels, and keeps the method and the warnings out of the text", async () => {
  const warned = { ...stored, warnings: [{ kind: "noisy-machine", message: "Thunderstorm." }] };
  const [preamble, body] = (await report(warned, { format: "latex", label: "ours" })).split("\n\\attestlabBegin\n");
  expect(body.match(/(?<=\\label\{)[^}]*/g)).toEqual([
    "tab:ours-time-identification",
    "tab:ours-size-identification",
    "tab:ours-security",
  ]);
  expect(body).toMatch(/^Schnorr & /m);
  expect(body).not.toMatch(/Thunderstorm|Measured on|schnorr\/bn/);
  expect(preamble).toMatch(
    /attestlabMethod\S* Measured on.*schnorr\/bn-p256.*odds are at most.*\n.*attestlabWarnings\S* Warning: Thunderstorm/,
  );
});

test("targets that share a title are told apart", async () => {
  const results = await bench("stern/toy", { rounds: [1, 2], seconds: 0.01, count: false });
  expect(await report(results, { format: "pgfplots", plot: "time" })).toMatch(
    /Stern \(toy rounds=1\)[^]*Stern \(toy rounds=2\)/,
  );
});

test("pgfplots has each mark at its time and its bytes", async () => {
  const marksOf = async (plot) => (await report(stored, { format: "pgfplots", plot })).match(/(?<=^ {2}\()[^)]*/gm);
  expect(await marksOf("size")).toContain("4,97");
  expect((await marksOf("time")).map((mark) => Number(mark.split(",")[0]))).toEqual([2, 30, 2, 30]);
});

test("every decade that has a point has a tick, however little room there is", () => {
  const values = fc.array(
    fc.double({ min: -6, max: 9, noNaN: true }).map((exponent) => 10 ** exponent),
    { minLength: 1 },
  );
  const decadeOf = (value) => Math.floor(Math.log10(value));
  const property = fc.property(values, fc.integer({ min: 1, max: 12 }), (points, mostTicks) => {
    const { ticks, domain } = logAxis(points, mostTicks);
    const shown = ticks.filter((tick) => tick >= domain[0] && tick <= domain[1]);
    expect(shown.map(decadeOf)).toEqual(expect.arrayContaining(points.map(decadeOf)));
  });
  fc.assert(property, { seed: 25, numRuns: 500 });
});

describe.runIf(findLatex())("in a column of 122 mm, with nothing scaled,", { tags: ["full"] }, () => {
  async function expectToFit(text, files = {}) {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(scratch.path, `${name}.tex`), content);
    const paper = String.raw`\documentclass{article}\usepackage{booktabs,graphicx,pgfplots}
      \textwidth=122mm \textheight=193mm \renewcommand\resizebox[3]{#3}\begin{document}${text}\end{document}`;
    writeFileSync(join(scratch.path, "paper.tex"), paper);
    const flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper"];
    const compile = () => start("pdflatex", flags, { cwd: scratch.path }).ended;
    if (text.includes("\\ref")) await compile();
    const { status, stdout } = await compile();
    expect(status, stdout.slice(-1000)).toBe(0);
    expect(stdout.match(/.*(Overfull|too large|undefined|multiply).*\n.*/g)).toBeNull();
  }

  test.runIf(LONG)("the README's recipe for a paper has no overfull box", async () => {
    const commands = commandsOf("README.md").filter((line) => /--out (results\.json|\w+\.tex)$/.test(line));
    for (const line of commands) {
      const args = [...wordsOf(line).slice(2), ...(line.includes(" bench ") ? ["--seconds", "0.05"] : [])];
      expect(await startCli(args, { cwd: scratch.path }).ended).toMatchObject({ status: 0 });
    }
    await expectToFit(nodesOf("README.md", "code").find(({ lang }) => lang === "latex").value);
  });

  test("nor have all tables and plots of every scheme, from two machines", async () => {
    const reference = parseResults(readFileSync(fromRoot("web/data/reference.json")));
    const tables = await report(reference, {
      format: "latex",
      tables: ["time", "size", "phases", "steps", "operations", "resources", "security"],
    });
    const both = [reference, { ...stored, label: "other" }];
    const [plots, two] = [
      await report(both, { format: "pgfplots" }),
      await report(both, { format: "latex", label: "two" }),
    ];
    await expectToFit(String.raw`\input{all}\clearpage\input{two}\clearpage\input{plots}`, { all: tables, two, plots });
  });

  test("nor have plots with hostile names, which stay text", async () => {
    const runs = HOSTILE_LABELS.slice(0, 6).map((label) => ({
      ...stored,
      label,
      targets: stored.targets.map((target) => ({ ...target, title: label + target.scheme })),
    }));
    await expectToFit(String.raw`\input{plots}`, { plots: await report(runs, { format: "pgfplots" }) });
  });

  test.each(["v-ldaa/toy", ...(LONG ? ["daa-opt", "epid+split"] : [])])("nor has the diagram of %s", async (target) => {
    await expectToFit(String.raw`\input{flow}`, {
      flow: drawDiagram(await run(target, { seed: "50% & ü_#1" }), "tikz"),
    });
  });
});
