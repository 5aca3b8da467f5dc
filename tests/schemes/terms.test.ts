// Choosing targets on equal terms, and keeping unlike rows apart.
import { describe, expect, test } from "vitest";
import { bench, fit, list, parseResults, report, serialiseResults } from "attestlab";
import { benchSheet } from "../../dist/report/tables/bench.js";
import { SCHEMES } from "../../dist/schemes/catalog/list.js";
import { selectTargets } from "../../dist/schemes/catalog/targets.js";
import { chooseTargets } from "../../dist/schemes/catalog/terms.js";
import { cli } from "../support/child.ts";

const namesOf = (patterns, options = {}) => chooseTargets(patterns, options).targets.map(({ name }) => name);
const YARDSTICKS = ["--plugin", "examples/yardsticks/post-quantum.mjs"];

test.each([16, 80, 100, 128, 192, 256])(
  "at %i bits every scheme has one row that reaches them, or a reason",
  (strength) => {
    const { terms } = chooseTargets([], { strength });
    const rows = list([], { strength });
    const accounted = [...rows, ...terms.leftOut].map(({ scheme }) => scheme);
    expect(accounted.sort()).toEqual(SCHEMES.map(({ binding }) => binding.scheme).sort());
    for (const { target, strength: own, facts, implementation } of rows) {
      expect(Math.min(own.estimatedBits, facts.soundnessBits ?? Infinity), target).toBeGreaterThanOrEqual(strength);
      expect(own.level).not.toBe("broken");
      expect(`${target} ${implementation}`).toMatch(/^(?!veron(-sig)?\/|.*\+q[cd]).* C in WebAssembly$/);
    }
  },
);

test("the default is 128 bits, with no weak row, and the published table is one flag away", () => {
  const { targets, terms } = chooseTargets([], {});
  expect(targets.map(({ name }) => name)).toEqual(list([], { strength: 128 }).map(({ target }) => target));
  expect(new Set(targets.map(({ scheme, choice }) => scheme.strength(choice).level))).toEqual(
    new Set(["strong", "unreviewed"]),
  );
  expect(terms.leftOut.map(({ scheme }) => scheme)).toEqual(["epid", "veron", "bliss", "schnorr", "veron-sig"]);
  expect(chooseTargets([], { asPublished: true })).toEqual({ targets: expect.any(Array) });
  expect(namesOf([], { asPublished: true })).toEqual(selectTargets().map(({ name }) => name));
});

test.each([
  ["stern", {}, ["stern/paper-768"]],
  ["stern", { strength: 128 }, ["stern/modern-1280"]],
  ["stern-sig", { strength: 80 }, ["stern-sig/paper-768"]],
  ["ecc-daa", { strength: "100" }, ["ecc-daa/bn-cps+hardened"]],
  ["ecc-daa/*p256*", { strength: 100 }, ["ecc-daa/bn-p256+hardened"]],
  [["ml-dsa/44", "ml-dsa/87", "glp/paper"], { strength: 128 }, ["ml-dsa/44", "ml-dsa/87"]],
  [
    ["DAA", "ecc-daa"],
    {},
    [
      "ecc-daa/bls12-381+hardened",
      "rsa-daa/3072",
      "daa-opt/bn-p638",
      "ecdaa/bn-p638",
      "bbs/bls12-381-sha-256",
      "v-ldaa/sound",
      "ecc-daa/bn-cps",
    ],
  ],
  ["primitive/ntt-512", { strength: 128 }, ["primitive/ntt-512"]],
])("%j with %j means %j", (patterns, options, names) => expect(namesOf(patterns, options)).toEqual(names));

test.each([
  ["bliss", { strength: 128 }, "bliss/paper, has 79 bits"],
  ["stern/modern-1280+qc", { strength: 128 }, "folding attacks"],
  ["stern", { strength: "strong" }, "strength must be a whole number"],
  ["stern", { strength: 128, asPublished: true }, "not both"],
])("%j with %j is refused", (patterns, options, words) => expect(() => namesOf(patterns, options)).toThrow(words));

describe("in a benchmark", () => {
  const quickly = { seconds: 0.02 };

  test("the odds follow the strength unless they are given, and the reasons stay with the results", async () => {
    const chosen = await bench(["stern", "bliss"], { ...quickly, strength: 80 });
    const given = await bench("stern", { ...quickly, strength: 80, rounds: 5 });
    expect([chosen, given].map(({ targets }) => targets.map(({ facts }) => facts.rounds))).toEqual([[137], [5]]);
    const saved = parseResults(serialiseResults(chosen));
    expect(await report(saved, { format: "latex" })).toContain("bliss is left out");
    const { results, terms } = await fit(["cve", "bliss"], { ...quickly, strength: 80, link: "1Mbit/s", budget: "1s" });
    expect([results[0].settings, terms.leftOut.length]).toEqual([{ soundness: 80 }, 1]);
  });

  test("unlike rows stand apart, and the network does not carry what a TPM tells its host", async () => {
    const results = await bench(["stern-ts/toy", "glp", "ecdsa", "ecc-daa"], quickly);
    const { columns, groups } = benchSheet(results, "overview").blocks[0];
    expect(groups.map(({ title }) => title)).toEqual([
      "Anonymous attestation: weak or broken, each in its own way, in C",
      "Identification: 128 bits or more, in C",
      "Identification: weak or broken, each in its own way, in TypeScript",
      "Identification: weak or broken, each in its own way, in C",
    ]);
    const bytesIn = (wanted) => groups[0].rows[0][columns.findIndex(({ title }) => title === wanted)].value;
    const { sentBytes } = results.results.find((row) => row.target.startsWith("ecc") && row.phase === "sign");
    expect([bytesIn("Network"), bytesIn("Network") + bytesIn("TPM–host")]).toEqual([32 + 326, sentBytes]);
    expect(await report(results, { format: "markdown" })).toContain("differ in strength or language");
    for (const plot of ["time", "size"])
      expect(await report(results, { format: "svg", plot })).toMatch(/TypeScript[;<]/);
  });
});

test("the example plug-in joins a family's table with both of its schemes", async () => {
  const listed = await cli("list", "signature", "--strength", "128", ...YARDSTICKS, "--json");
  const targets = JSON.parse(listed.stdout).map(({ target }) => target);
  expect(targets.slice(-2)).toEqual(["noble/falcon-512", "noble/slh-dsa-sha2-128f"]);
  for (const target of targets.slice(-2))
    expect((await cli("run", target, ...YARDSTICKS)).stdout).toContain("Accepted");
});
