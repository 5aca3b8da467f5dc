import { spawnSync } from "node:child_process";
import { list, params } from "attestlab";
import { describe, expect, test } from "vitest";
import { fromRoot } from "../../scripts/lib/paths.mjs";

const attestlab = (...args) =>
  spawnSync(process.execPath, [fromRoot("dist/node/bin.js"), "params", ...args], { encoding: "utf8" });
const brokenIn = ({ derivation }) =>
  derivation.conditions.filter(({ holds }) => !holds).map(({ statement }) => statement);
const column = ({ derivation }, title, at) =>
  derivation.tables.find((table) => table.title.startsWith(title)).rows.map((row) => row[at]);

const TOO_SMALL = ["2·T_s < q", "every β < q", "τ is not capped", "B < q"];

const EXPECTED = {
  toy: {
    label: "toy, insecure",
    constants: [16, 27, 36, "2^36.4", "2^27.3"],
    sizes: [432, 1329, 2080, 2336, 8224, 12384, 21050, 640, 21690, 1018],
    bits: ["≤ 15", "≤ 15", "≤ 15", "none", "none", "≤ 15", "none", "none"],
    broken: TOO_SMALL,
  },
  128: {
    label: "as published, insecure",
    constants: [13, 13, 27, "2^28.1", "2^14.4"],
    sizes: [832, 2529, 6912, 6944, 28320, 46624, 75786, 2848, 78634, 3434],
    bits: ["93", "118", "218", "none", "none", "none", "none", "none"],
    broken: ["q ≡ 3 mod 8", ...TOO_SMALL],
    masks: [
      "46081 20 21.0",
      "230401 22 23.3",
      "6923 17 20.1",
      "232693 22 23.6",
      "121917 21 23.8",
      "408752040301 43 44.6",
      "13080065289602 48 49.4",
    ],
  },
  256: {
    label: "as published, insecure",
    constants: [24, 14, 29, "2^30.3", "2^15.9"],
    sizes: [1792, 5409, 14976, 14880, 110624, 101664, 214090, 6176, 220266, 7466],
    bits: ["203", "245", "456", "none", "none", "none", "none", "none"],
    broken: TOO_SMALL,
  },
  sound: {
    label: "estimated, unreviewed",
    constants: [10, 85, 31, "2^33.7", "2^36.7"],
    sizes: [43520, 261153, 126080, 111136, 194592, 993312, 1231434, 21536, 1252970, 63018],
    bits: ["132", "137", "331", "> 1000", "> 1000", "> 1000", "> 1000", "146"],
    broken: [],
    masks: [
      "21723 19 21.4",
      "108612 21 23.7",
      "17174 19 22.7",
      "109693 21 24.0",
      "78321 21 25.1",
      "3369101920775 46 49.5",
      "304936296280121 53 55.4",
    ],
  },
};

describe("params of v-ldaa", () => {
  test.each(Object.entries(EXPECTED))(
    "%s gives the known tables, and its derived sizes are those of a run",
    async (set, expected) => {
      const found = await params(`v-ldaa/${set}`);
      const { rho, qWidth, credentialWidth, sizes } = found.derivation.values;
      expect(found.strength.label).toBe(expected.label);
      expect([rho, qWidth, credentialWidth, ...column(found, "Parameters", 1).slice(8, 10)]).toEqual(
        expected.constants,
      );
      expect(Object.values(sizes)).toEqual(expected.sizes);
      expect(column(found, "Security", 2)).toEqual(expected.bits);
      expect(brokenIn(found)).toEqual(expected.broken);
      if (expected.masks)
        expect(found.derivation.tables[1].rows.map((row) => row.slice(3).join(" "))).toEqual(expected.masks);
      if (set === "sound")
        expect([String(found.strength.estimatedBits), column(found, "Security", 3)[0]]).toEqual([
          expected.bits[0],
          "120",
        ]);

      const measured = found.sizes.filter(({ name }) => name in sizes);
      expect(measured).toHaveLength(7);
      for (const { name, leastBytes, mostBytes } of measured)
        expect([leastBytes, mostBytes]).toEqual([sizes[name], sizes[name]]);
    },
  );

  test.each([
    [{ k: 2, q: "2^80 − 93" }, ["B < q"]],
    [{ q: 2n ** 85n - 53n }, ["q is prime"]],
    [{ q: "3215031751", k: 2 }, ["q is prime", "q ≡ 3 mod 8", ...TOO_SMALL]], // a strong pseudoprime to 2, 3, 5 and 7
    [{ Κ: 10 }, ["there are 2^λ challenges"]],
    [{ alpha: 300000 }, ["α ≥ 2.3(δ + 1)"]],
    [{ gamma: 200 * 301468 }, ["α²(s1² + 1) ≤ 0.9γ²"]],
    [{ d: 16384, k: 2, q: "2^80 − 93" }, ["every β < q", "B < q"]], // γ grows, so that there is a trapdoor
    [{ delta: "2^16" }, ["δ^(k−1) < q < δ^k"]],
  ])("one's own values break what they should: %#", async (own, broken) => {
    const found = await params("v-ldaa", { own });
    expect(brokenIn(found)).toEqual(broken);
    expect(found).toMatchObject({ sizes: [], strength: { level: "unknown" } });
  });

  test.each([
    [{ d: 1000 }, /d must be a power of two/],
    [{ q: "2^999" }, /q must be a whole number from 3 to 2\^256/],
    [{ q: "seven" }, /but got "seven"/],
    [{ kapa: 3 }, /kappa/],
    [{ gamma: 5 }, /gamma must be above alpha/],
    [{ kappa: 30, κ: 31 }, /twice/],
  ])("%j is refused", (own, reason) => expect(params("v-ldaa", { own })).rejects.toThrow(reason));

  test("the command refuses a --param with no value", () => {
    const { status, stderr } = attestlab("v-ldaa", "--param", "k");
    expect([status, stderr]).toEqual([2, expect.stringContaining("name=value")]);
  });

  test("the command prints the label and the verdict", () => {
    expect(attestlab("v-ldaa/128").stdout).toMatch(/as published, insecure[^]*75,786 B[^]*It breaks: q ≡ 3 mod 8;/);
  });
});

test("params serves a scheme that derives nothing, with its settings and with other numbers", async () => {
  const found = JSON.parse(attestlab("stern", "--param", "w=60", "--rounds", "40", "--json").stdout);
  expect(found).toMatchObject({ parameters: { w: 60, rounds: 40 }, facts: { rounds: 40 }, derivation: null });
  expect(found.sizes.find(({ name }) => name === "public-key").mostBytes).toBe(found.facts.publicKeyBytes);
  expect((await params(list("primitive")[0].target)).sizes).toEqual([]);
  await expect(params("schnorr", { own: { q: 7 } })).rejects.toMatchObject({ code: "BAD_ARGUMENT" });
});
