// attestlab/primitives against known answers, BigInt and node:crypto.
import { createHash } from "node:crypto";
import {
  bytesOf,
  CheckFailed,
  loadCurve,
  loadHashes,
  loadIntegers,
  loadRing,
  loadSamplers,
  numberOf,
} from "attestlab/primitives";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { powerModulo } from "../../scripts/core/curve-math.mjs";
import { gaussianTails, leastRoot } from "../../scripts/core/lattice-tables.mjs";
import { curveModel } from "../support/bn-model.ts";
import { onCore, BUILDS } from "../support/builds.ts";
import { counting, fromHex, hex, join, littleEndian } from "../support/bytes.ts";
import { modulo, multiply, pack, RINGS, transform } from "../support/lattice-model.ts";
import { caught } from "../support/play.ts";

const shake = (data, outputLength) => createHash("shake256", { outputLength }).update(data).digest();
const SEED = counting(32);

function failedCheck(work) {
  const error = caught(work);
  expect(error).toBeInstanceOf(CheckFailed);
  return error.failedCheck;
}

describe.each([
  ["bn-cps", true],
  ["bn-p256", true],
  ["bn-p256", false],
  ["bn-p638", true],
])("%s, with SIMD: %s", async (name, simd) => {
  const model = curveModel(name);
  const { data, q, scalar } = model;
  const { g1, g2, gt, scalars, pair, pairProduct } = await loadCurve(name, { simd });
  const [P, Q] = [g1.generator, g2.generator];

  test("the known multiples, with a table and without", () => {
    const plain = g1.decode(fromHex(data.encoded.P1));
    for (const { k, G1, G2 } of data.multiples) {
      for (const base of [P, plain])
        expect(g1.encode(g1.multiply(BigInt(k), base))).toEqual(model.encode(G1?.map(BigInt) ?? null));
      expect(g2.encode(g2.multiply(BigInt(k), Q))).toEqual(model.encodeTwist(G2));
    }
  });

  test("the known pairings and hashes", () => {
    for (const { a, b, e } of data.pairings) {
      const known = join(...e.flat().map(scalar));
      expect(gt.encode(pair(g1.multiply(BigInt(a), P), g2.multiply(BigInt(b), Q)))).toEqual(known);
      expect(gt.equal(gt.power(pair(P, Q), BigInt(a) * BigInt(b)), gt.decode(known))).toBe(true);
    }
    for (const { text, Zq, G1, G2 } of data.hashes) {
      expect(scalars.hash("kat", text)).toBe(BigInt(Zq));
      expect([g1.encode(g1.hash("kat", text)), g2.encode(g2.hash("kat", text))]).toEqual([
        model.encode(G1.map(BigInt)),
        model.encodeTwist(G2),
      ]);
    }
  });

  test.each(["g1", "g2"])("sums in %s of many terms, the identity and negative scalars among them", (kind) => {
    const group = { g1, g2 }[kind];
    const times = (k) => group.multiply(k, group.generator);
    const pairs = fc
      .sample(fc.tuple(fc.bigInt(-2n * q, 2n * q), fc.bigInt(1n, q - 1n)), { seed: 1, numRuns: 5 })
      .concat([
        [5n, 0n],
        [0n, 5n],
      ]);
    const terms = pairs.map(([k, log]) => [k, times(log)]);
    const expected = times(pairs.reduce((total, [k, log]) => total + k * log, 0n));
    expect(group.equal(group.sum(...terms), expected)).toBe(true);
    for (const [, point] of terms) group.precompute(point);
    expect(group.equal(group.sum(...terms), expected)).toBe(true);
    expect(group.equal(group.add(expected, expected), group.multiply(2n, expected))).toBe(true);
    for (const zero of [
      group.add(expected, group.negate(expected)),
      group.negate(group.identity),
      group.sum(),
      times(q),
    ]) {
      expect([group.equal(zero, group.identity), group.equal(zero, expected)]).toEqual([true, false]);
    }
  });

  test("a product of six pairings, with identities", () => {
    const terms = [
      [2n, 3n],
      [0n, 7n],
      [5n, 0n],
      [-1n, 4n],
      [9n, 1n],
      [1n, 1n],
    ].map(([a, b]) => [g1.multiply(a, P), g2.multiply(b, Q)]);
    const product = pairProduct(...terms);
    expect(gt.equal(product, gt.power(pair(P, Q), 12n))).toBe(true);
    expect(gt.encode(gt.multiply(product, gt.invert(product)))).toEqual(
      join(scalar(1n), new Uint8Array(11 * data.bytes)),
    );
    expect([gt.equal(pairProduct(), gt.power(product, 0n)), gt.equal(product, gt.identity)]).toEqual([true, false]);
  });

  test("scalars", () => {
    expect([scalars.order, scalars.reduce(-1n), scalars.invert(12345n)]).toEqual([q, q - 1n, model.invert(12345n, q)]);
    expect(scalars.random((length) => new Uint8Array(length))).toBe(1n);
    expect(failedCheck(() => scalars.decode(scalar(q)))).toBe("scalar-range");
    expect(failedCheck(() => scalars.decode(Uint8Array.of(1)))).toBe("length");
  });

  test("decoders refuse the identity and a wrong length", () => {
    for (const group of [g1, g2, gt]) {
      expect(failedCheck(() => group.decode(group.encode(group.identity)))).toBe("not-identity");
      expect(failedCheck(() => group.decode(new Uint8Array(group.bytes - 1)))).toBe("length");
    }
  });
});

test("an element of another group or curve, or a made-up one, is misuse", async () => {
  const [{ g1, g2, pair }, other] = [await loadCurve("bn-p256"), await loadCurve("bn-cps")];
  for (const stranger of [g2.generator, other.g1.generator, { kind: "g1" }, undefined]) {
    expect(caught(() => pair(stranger, g2.generator)).message).toBe("That is no element of G1 on bn-p256.");
  }
  expect(caught(() => g1.multiply(2, g1.generator)).message).toContain("must be a bigint");
  await expect(loadCurve("bn-p265")).rejects.toThrow('Did you mean "bn-p256"');
});

const ALL_RINGS = [...RINGS, { n: 256, q: 8380417, bits: 23 }, { n: 1024, q: 12289, bits: 14 }];

describe.each(ALL_RINGS.flatMap((ring) => [true, false].map((simd) => ({ ...ring, simd }))))(
  "ring $n, $q, with SIMD: $simd",
  async ({ n, q, bits, simd }) => {
    const ring = await loadRing(n, q, { simd });
    const a = ring.uniform(SEED);
    const small = Array.from(shake("small", n), (byte) => byte - 128);
    const b = ring.from(small);

    test("arithmetic equals the schoolbook's", () => {
      const psi = Number(leastRoot(BigInt(n), BigInt(q)));
      expect([...ring.transform(a)]).toEqual(transform({ q, psi }, [...a]));
      expect([...ring.multiply(a, b)]).toEqual(multiply([...a], small).map((value) => modulo(value, q)));
      expect([...ring.add(a, b)]).toEqual(small.map((value, at) => modulo(a[at] + value, q)));
      expect([...ring.centred(ring.subtract(ring.add(a, b), a))]).toEqual(small);
      expect(new Set(a).size).toBeGreaterThan(n / 2);
    });

    test("packing, and what is refused", () => {
      expect([hex(ring.encode(a)), ring.decode(ring.encode(a))]).toEqual([hex(pack([...a], bits)), a]);
      expect(failedCheck(() => ring.decode(pack([...a].with(n - 1, q), bits)))).toBe("coefficient-range");
      expect(failedCheck(() => ring.decode(new Uint8Array(ring.bytes + 1)))).toBe("length");
      expect(caught(() => ring.transform(a.with(n - 1, q))).message).toContain("a coefficient is not below q");
      expect(caught(() => ring.transform(small)).code).toBe("BAD_ARGUMENT");
    });
  },
);

test("the samplers follow their definitions on SHAKE256 of the seed", async () => {
  const samplers = await loadSamplers();
  const stream = shake(SEED, 8000);
  const words = Array.from({ length: 4000 }, (_, at) => stream.readUInt16LE(2 * at));
  const kept = words.filter((word) => word < 63000).map((word) => word % 3000);
  expect([...samplers.below(SEED, 500, 3000)]).toEqual(kept.slice(0, 500));

  const order = [...samplers.distinct(SEED, 300, 300)];
  expect([order[0], order.toSorted((a, b) => a - b)]).toEqual([words[0] % 300, [...Array(300).keys()]]);

  for (const sigma of [1.6, 4.51, 215]) {
    const tails = gaussianTails(String(sigma));
    const expected = Array.from({ length: 300 }, (_, at) => {
      const word = stream.readBigUInt64LE(8 * at);
      const magnitude = tails.filter((tail) => tail > BigInt.asUintN(63, word)).length;
      return word >> 63n ? 0 - magnitude : magnitude;
    });
    expect([...samplers.gaussian(SEED, 300, sigma)]).toEqual(expected);
  }
  for (const misuse of [
    ["gaussian", 1, 3.2],
    ["below", 65536, 2],
    ["below", 1, 0],
    ["distinct", 5, 4],
  ]) {
    expect(caught(() => samplers[misuse[0]](SEED, ...misuse.slice(1))).code).toBe("BAD_ARGUMENT");
  }
  await expect(loadRing(256, 3329)).rejects.toThrow("There are (128, 257)");
});

test("hashes equal node:crypto's, and powers BigInt's", async () => {
  const hashes = await loadHashes();
  const data = counting(300).subarray(7);
  for (const name of ["sha256", "sha3_256", "sha3_512", "shake128", "shake256"]) {
    const options = name.startsWith("shake") ? { outputLength: 500 } : {};
    expect(hex(hashes[name](data, 500))).toBe(createHash(name.replace("_", "-"), options).update(data).digest("hex"));
  }
  expect(caught(() => hashes.shake256("", 65536)).code).toBe("BAD_ARGUMENT");

  const { power } = await loadIntegers();
  const [base, exponent, even] = ["b", "e", "m"].map((label) => numberOf(shake(label, 256)) & ~1n);
  expect(power(base, exponent, even + 1n)).toBe(powerModulo(base, exponent, even + 1n));
  expect(caught(() => power(base, exponent, even)).message).toContain("must be odd");
  expect([hex(bytesOf(258n, 3)), caught(() => bytesOf(256n, 1)).code]).toEqual(["000102", "BAD_ARGUMENT"]);
});

// Elements lie in memory alike only within one platform, so natively only the portable roles are replayed.
test.each(BUILDS.filter(({ origin }) => origin === BUILDS.at(-1).origin))(
  "the rings' roles agree natively, as $variant",
  (build) =>
    onCore("ring-library", build, (stage) => {
      for (const { n, bits } of ALL_RINGS) {
        const { step } = stage.player({ role: bits < 16 ? "narrow-ring" : "wide-ring", params: `n=${n} bits=${bits}` });
        const a = step("uniform", SEED);
        const square = step("transformBack", step("multiply", step("transform", a), step("transform", a)));
        expect(step("unpack", step("pack", square)).bytes).toEqual(square.bytes);
      }
      const { step } = stage.player({ role: "sampler" });
      for (const [name, number] of [
        ["below", 5],
        ["distinct", 65535],
        ["gaussian", 2],
      ]) {
        expect(step(name, SEED, littleEndian(65535, 4), littleEndian(number, 4)).accepted).toBe(true);
      }
    }),
);
