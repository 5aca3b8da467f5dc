// The lattice layer's tables and building blocks, against known answers and their definitions.
import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { resolveTarget } from "../../dist/schemes/catalog/targets.js";
import { RING_BLOCKS } from "../../dist/schemes/primitives/definition.js";
import { generatedHeader } from "../../scripts/core/generated.mjs";
import { decayPowers, gaussianTails, leastRoot } from "../../scripts/core/lattice-tables.mjs";
import { BUILDS, onCore, RecordedCore } from "../support/builds.ts";
import { fieldOf, join, littleEndian, readVectors } from "../support/bytes.ts";
import { pack, RINGS, sum, transform, unpack, xof } from "../support/lattice-model.ts";
import { caught, playOn } from "../support/play.ts";

const CHECKSUMS = Object.entries(readVectors("vectors-lattice").tailTableSha256OfLittleEndianWords);

test.each(CHECKSUMS)("the Gaussian table for σ = %s has its known checksum", (sigma, checksum) => {
  const words = gaussianTails(sigma).map((tail) => littleEndian(tail, 8));
  expect(createHash("sha256").update(Buffer.concat(words)).digest("hex")).toBe(checksum);
});

test("the roots are the least, and the decay table agrees with Math.exp", () => {
  expect(RINGS.map(({ n, q }) => Number(leastRoot(BigInt(n), BigInt(q))))).toEqual(RINGS.map(({ psi }) => psi));
  decayPowers("215", 32).forEach((power, at) => {
    expect(Number(power) / 2 ** 64).toBeCloseTo(Math.exp(-(2 ** at) / (2 * 215 ** 2)), 14);
  });
});

test("a header that cannot be generated is an error that says why", () => {
  expect(() => generatedHeader("nothing.h")).toThrow(/asks for nothing\.h/);
  expect(() => generatedHeader("ring_256_257.h")).toThrow(/no transform of length 256 modulo 257/);
});

test.each(Object.keys(RING_BLOCKS))("primitive/%s runs one timed step", async (name) => {
  const { accepted, steps } = await playOn(await RecordedCore.open("rings"), resolveTarget(`primitive/${name}`));
  expect([accepted, steps.map(({ phase }) => phase)]).toEqual([true, ["prepare", "run"]]);
});

function host(recorded, { n = 512, bits = 14, sigma = "215", label = "dj-exact", coins } = {}) {
  const { step } = recorded.player({ params: `n=${n} bits=${bits} sigma=${sigma} label=${label}`, coins });
  return { step, read: (field, Type = Uint8Array) => [...new Type(fieldOf(step("result"), field).buffer)] };
}

describe.each(BUILDS)("$label", (build) => {
  test.each(RINGS)("the transform of length $n modulo $q lists the values at ψ, ψ³, …", (ring) =>
    onCore("rings", build, (recorded) => {
      const { step, read } = host(recorded, ring);
      const Type = ring.bits > 16 ? Uint32Array : Uint16Array;
      step("prepare");
      const coefficients = read("element", Type);
      expect(new Set(coefficients).size).toBeGreaterThan(ring.n / 2);
      step("transform");
      expect(read("element", Type)).toEqual(transform(ring, coefficients));
    }),
  );

  test.each(CHECKSUMS)("the sampler for σ = %s changes its value at exactly each entry of the table", (sigma) =>
    onCore("rings", build, (recorded) => {
      const tails = gaussianTails(sigma);
      const cases = tails.flatMap((tail) => [tail, tail - 1n]).concat([2n ** 63n - 1n, 0n]);
      const signOf = (at) => (at % 3 === 0 ? 1n : 0n);
      const coins = join(...cases.map((word, at) => littleEndian(word + (signOf(at) << 63n), 8)));
      const { step, read } = host(recorded, { sigma, coins });
      const drawn = [];
      while (drawn.length < cases.length) {
        step("sample");
        drawn.push(...read("samples", Int16Array));
      }
      const magnitudes = cases.map((word) => [...tails, 0n].findIndex((tail) => tail <= word));
      expect(drawn.slice(0, cases.length)).toEqual(magnitudes.map((size, at) => (signOf(at) ? 0 - size : size)));
    }),
  );

  test("the commitment is the sum of the key's rows times the transforms of the bits", () =>
    onCore("rings", build, (recorded) => {
      const { step, read } = host(recorded);
      step("prepare");
      step("commit");
      const key = [...new Uint16Array(xof(21, "ktx", 6000).buffer)].filter((word) => word < 65535);
      const bits = unpack(read("opening"), 1);
      const rows = Array.from({ length: 20 }, (_, row) => transform(RINGS[0], bits.slice(128 * row, 128 * row + 128)));
      const total = rows[0].map((_, at) => sum(rows.map((values, row) => values[at] * key[128 * row + at])) % 257);
      expect(read("commitment")).toEqual([...pack(total, 9)]);
    }));

  test("LP-LWE decrypts what it encrypted, and another key does not", () =>
    onCore("rings", build, (recorded) => {
      const { step, read } = host(recorded);
      for (const name of ["prepare", "generateKey", "decrypt"]) step(name);
      expect(read("decrypted")).not.toEqual(read("x"));
      for (const name of ["encrypt", "decrypt"]) step(name);
      expect(read("decrypted")).toEqual(read("x"));
    }));
});

test.each([{ n: 128 }, { sigma: "3" }, { label: "dj" }])("the parameters %j are refused", async (params) => {
  const recorded = await RecordedCore.open("rings");
  expect(caught(() => host(recorded, params)).code).toBe("BAD_ARGUMENT");
});
