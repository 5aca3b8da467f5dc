/** @module-tag full */
import { comparePapers, publishedPapers } from "attestlab/papers";
import { chipFigures } from "attestlab";
import { beforeAll, describe, expect, test } from "vitest";
import { inOurUnits, publishedCell, ratioCell } from "../../dist/report/papers/cells.js";
import { PAPERS, papersSheet } from "../../dist/report/papers/index.js";
import { testOrder, verdictOf } from "../../dist/report/papers/verdicts.js";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { LONG } from "../support/builds.ts";
import { cli } from "../support/child.ts";

const paperNamed = (id) => PAPERS.find((paper) => paper.id === id);
const rowsOf = (paper) => paper.tables.flatMap(({ rows }) => rows);

describe("the published figures", () => {
  test("all are there", () => {
    const counts = Object.fromEntries(PAPERS.map(({ id, rows }) => [id, rows.length]));
    expect(counts).toEqual({ daa: 41, codes: 195, lattice: 68, "v-ldaa": 37 });
  });

  test.each(PAPERS)("each of $id has a counterpart or a stated reason, and a titled table", (paper) => {
    const isSettled = (found) => typeof found?.figure === "function" || found?.reason.length > 20;
    expect(paper.rows.filter((row) => !isSettled(paper.counterpart(row)))).toEqual([]);
    expect(paper.rows.filter(({ table }) => !paper.tableTitles[table])).toEqual([]);
  });

  test.each(PAPERS)("$id finds no counterpart for work that it does not know", (paper) => {
    const row = paper.rows.find(({ table }) => table === "text");
    expect(paper.counterpart({ ...row, scheme: "Unheard-of", operation: "levitation" })).toBeUndefined();
  });

  test("each code-based time is set beside the same code, matrix, rounds and kind of language", () => {
    const paper = paperNamed("codes");
    for (const row of paper.rows.filter(({ unit }) => unit === "ms")) {
      const [{ target, options }] = paper.counterpart(row).jobs;
      const { scheme, choice } = resolveTarget(target);
      const sibling = resolveTarget(target.replace("-ts/", "/"));
      const { n, w, rounds } = sibling.scheme.binding.code(choice);
      expect(row.parameterSet).toContain(`n=${n}, r=${n / 2}, w=${w},`);
      expect(choice.options).toEqual(
        { m: [], c: row.parameterSet.endsWith("dyadic") ? ["qd"] : ["qc"] }[row.parameterSet.at(-1)],
      );
      expect(scheme.script !== undefined).toBe(row.platform.startsWith("Java"));
      if (row.operation.endsWith("rounds")) expect(row.operation).toBe(`identification, ${rounds} rounds`);
      if (row.operation.endsWith("message")) expect(row.operation).toContain(options.messageSize.replace("M", " M"));
    }
  });
});

describe("ratios", () => {
  const ours = { value: 500, unit: "ms" };

  test("convert the printed unit", () => {
    expect(ratioCell({ published: { value: 2, unit: "s" }, ours })).toBe("4.0");
    expect(inOurUnits({ value: 5.6, unit: "KB" })).toEqual({ value: 5600, unit: "bytes" });
  });

  test("are not given for a bound, a logarithm or a time below the clock's resolution", () => {
    const bound = { value: 0.01, unit: "s", bound: "upper" };
    expect([publishedCell(bound), ratioCell({ published: bound, ours })]).toEqual(["< 0.01 s", ""]);
    expect(ratioCell({ published: { value: 80, unit: "log2 operations" }, ours: { value: 16, unit: "bits" } })).toBe(
      "",
    );
    expect(ratioCell({ published: { value: 2, unit: "s" }, ours: { ...ours, belowResolution: true } })).toBe("");
  });
});

describe("verdicts", () => {
  test.each([
    [[true, true], "holds"],
    [[true, null], "cannot tell"],
    [[true, false], "holds in part"],
    [[false, null], "does not hold"],
  ])("%j %s", (agreements, verdict) => expect(verdictOf(agreements)).toBe(verdict));

  test.each([
    [[1, 5, 9], "holds", "Here: a 1.00 ms, b 5.00 ms, c 9.00 ms."],
    [[9, 5, 1], "does not hold", "Here: c 1.00 ms, b 5.00 ms, a 9.00 ms."],
    [[5, 1, 9], "holds in part", "Here: b 1.00 ms, a 5.00 ms, c 9.00 ms."],
    [[1, 5, 6], "cannot tell", "Here: a 1.00 ms, b 5.00 ms, c 6.00 ms. The measurement cannot tell b from c."],
  ])("the times %j against the order a, b, c: %s", (times, verdict, evidence) => {
    const entries = times.map((ms, index) => ({ label: "abc"[index], publishedMs: index, ms })).reverse();
    const isBefore = (first, second) => (Math.abs(first.ms - second.ms) <= 1 ? null : first.ms < second.ms);
    expect(testOrder(entries, ({ ms }) => ms, isBefore)).toEqual({ verdict, evidence });
  });
});

// Every target must be warmed up, and the code-based paper alone has 81.
describe.each(["lattice", ...(LONG ? ["daa", "v-ldaa", "codes"] : [])])("measuring %s", (id) => {
  let comparison;
  const fractions = [];
  const ourValue = (...words) =>
    rowsOf(comparison.papers[0]).find(({ published }) => words.every((word) => Object.values(published).includes(word)))
      .ours.value;

  beforeAll(async () => {
    comparison = await comparePapers(id, { seconds: 0.01, onProgress: ({ fraction }) => fractions.push(fraction) });
  }, 900_000);

  test("gives each row a figure in its own unit, or a reason", () => {
    for (const { published, ours, remark } of rowsOf(comparison.papers[0])) {
      if (ours)
        expect([ours.unit, ours.value >= 0 || ours.unit === "percent"]).toEqual([inOurUnits(published).unit, true]);
      else expect(remark).toMatch(/\.$/);
    }
    expect(Math.max(...fractions)).toBeLessThanOrEqual(1);
  });

  test("tests every claim, and renders no gap", async () => {
    expect(comparison.papers[0].conclusions.map(({ claim }) => claim)).toEqual(
      paperNamed(id).claims.map(({ claim }) => claim),
    );
    expect(JSON.stringify(await papersSheet(comparison))).not.toMatch(/NaN|undefined|Infinity/);
  });

  test.runIf(id === "daa")("sets the Cortex-M0+'s cycles beside each step of the ARM7, at its 33 MHz", async () => {
    const onChip = rowsOf(comparison.papers[0]).filter(({ published }) => published.platform?.includes("ARM7"));
    expect(onChip.map(({ ours }) => ours.origin)).toEqual(Array(13).fill("emulated"));
    const [{ phases }] = await chipFigures("cortex-m0", "ecc-daa/bn-cps");
    expect(ourValue("Sign, step TPM Sign") * 33_000).toBeCloseTo(phases.sign.mean.rest + phases.sign.mean.hashing, 0);
  });

  test.runIf(id === "v-ldaa")("counts the real messages", () => {
    expect(ourValue("V-LDAA", "credential size")).toBe(6944);
    expect(ourValue("BN_P256", "signature size")).toBe(707);
  });

  test.runIf(id === "lattice")(
    "labels the AVR's figures emulated, the link's modelled, and no Java Card's either",
    () => {
      const origins = (role, platform) =>
        rowsOf(comparison.papers[0])
          .filter(
            ({ published }) => published.table !== "text" && published.unit.endsWith("s") && published.role === role,
          )
          .filter(({ published }) => published.table !== "Table 3" && published.platform.includes(platform))
          .map(({ ours }) => ours.origin);
      expect(new Set(origins("card", "AVR"))).toEqual(new Set(["emulated"]));
      expect(new Set(origins("card", "Java Card"))).toEqual(new Set(["measured"]));
      expect(new Set(origins("link", "Java Card"))).toEqual(new Set(["modelled"]));
    },
  );
});

describe("the command", () => {
  test("--quoted prints the tables with their hardware, and no figure of ours", async () => {
    const { status, stdout } = await cli("papers", "DAA", "--quoted");
    expect(status).toBe(0);
    expect(stdout).toMatch(/Join, step 2 +TPM +25.73 s +B/);
    expect(stdout).toContain("B: simulated ARM7TDMI at 33 MHz");
    expect(stdout).not.toMatch(/Quoted\/here|It holds/);
  });

  test("--json is the library's result", async () => {
    expect(JSON.parse((await cli("papers", "--quoted", "--json")).stdout)).toEqual(publishedPapers());
  });

  test("a wrong name gets the nearest", async () => {
    const { status, stderr } = await cli("papers", "latice");
    expect([status, stderr]).toEqual([2, expect.stringContaining('Did you mean "lattice"?')]);
  });
});
