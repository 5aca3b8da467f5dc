// V-LDAA's hashing, encoding, products and nearness, against known answers and big integers.
import { pow } from "@noble/curves/abstract/modular.js";
import { describe, expect, test } from "vitest";
import { deriveBounds, integerRoot } from "../../dist/schemes/v-ldaa/bounds.js";
import { SETS } from "../../dist/schemes/v-ldaa/sets.js";
import { BUILDS, onCore } from "../support/builds.ts";
import { hex, littleEndian, text } from "../support/bytes.ts";
import { fieldOf, fromWords, ringOf, streamOf, unpack, words } from "../support/v-ldaa-model.ts";
import { caster, ok, onModule, refused, SET_NAMES } from "../support/v-ldaa-parties.ts";

const MODULE = "v-ldaa-classroom";
const workbench = (recorded, set) => caster(recorded, set)("workbench");

test.each(BUILDS)("known answers, $label", (build) =>
  onCore(MODULE, build, (recorded) => {
    const bench = workbench(recorded, "128");
    const expanded = bench.step("expand", text("abc"));
    expect(hex(fieldOf(expanded, "hash").bytes)).toBe(
      "16280487dcadf1382df601435b3b6d9ece4d85acbd5e410a7b35072367292a3c",
    );
    expect(unpack(fieldOf(expanded, "uniform").bytes, 13).slice(0, 4)).toEqual([2390n, 2605n, 5424n, 1979n]);
    expect(fromWords(fieldOf(expanded, "value").bytes).slice(0, 8).map(Number)).toEqual([-1, 2, 6, 3, -7, -2, 4, 0]);
    const small = words([1, -1, 2, -2, 3, -3, 4, -4, ...Array(504).fill(0)]);
    expect(hex(bench.step("pack", Uint8Array.of(5), small).bytes.subarray(0, 5))).toBe("e10b3f3ae1");

    const monomials = unpack(
      fieldOf(workbench(recorded, "sound").step("challenges", new Uint8Array(32)), "value").bytes,
      16,
    );
    expect(monomials.slice(0, 3).map(Number)).toEqual([327, 2562, 2948].map((power) => 4096 + power));
  }),
);

describe.each(SET_NAMES)("v-ldaa/%s", (set) => {
  const ring = ringOf(set);
  const { d, q, mod, poly, encode, decode, productAt } = ring;
  const bounds = deriveBounds(SETS[set]);
  const below = streamOf("test", text(set));
  /** Every coefficient where the ring is small, and otherwise both ends and a spread. */
  const places = poly((at) => at).filter((at) => d <= 128 || at < 2 || at >= d - 2 || at % (d / 16) === 7);
  const pick = (values) => places.map((at) => values[at]);
  const builds = BUILDS.slice(-2);

  test("C and TypeScript derive the same constants, and streams and challenges follow their definitions", () =>
    onModule(MODULE, (recorded) => {
      const bench = workbench(recorded, set);
      const { rho, credentialBoundSquared, credentialWidth, linkThresholdSquared, blocks } = bounds;
      const ofBlocks = Object.values(blocks).flatMap(({ xi, width, betaSquared }) => [xi, width, betaSquared]);
      const constants = [rho, credentialBoundSquared, credentialWidth, linkThresholdSquared, ...ofBlocks];
      expect(unpack(bench.step("constants").bytes, 128)).toEqual(constants.map(BigInt));

      const uniform = streamOf("kat", text(""));
      expect(decode(fieldOf(bench.step("expand", text("")), "uniform").bytes)).toEqual(poly(() => uniform(q)));

      const seed = new Uint8Array(32).fill(9);
      const [draw, terms] = [streamOf("challenge", seed), new Map()];
      while (terms.size < SETS[set].kappa) {
        const power = draw(BigInt(2 * d));
        if (!terms.has(power % BigInt(d))) terms.set(power % BigInt(d), power);
      }
      expect(unpack(fieldOf(bench.step("challenges", seed), "sparse").bytes, 16)).toEqual([...terms.values()]);
    }));

  test.each(builds)("products equal schoolbook ones, also at the ends of their ranges, $label", (build) =>
    onCore(MODULE, build, (recorded) => {
      const bench = workbench(recorded, set);
      const elements = [poly(() => below(q)), poly(() => q / 2n), poly(() => mod(-(q / 2n))), poly(() => q - 1n)];
      for (const [a, b] of [
        [0, 0],
        [1, 1],
        [1, 2],
        [3, 3],
      ].map((pair) => pair.map((at) => elements[at]))) {
        const product = decode(bench.step("multiply", encode(a), encode(b)).bytes);
        expect(pick(product)).toEqual(places.map((at) => mod(productAt(a, b, at))));
      }

      const terms = BigInt(SETS[set].k + 5);
      for (const width of [2, bounds.blocks.r.width, 30, 31, bounds.blocks.z.width]) {
        const half = 1n << BigInt(width - 1);
        for (const [a, x] of [
          [elements[0], poly(() => below(2n * half) - half)],
          [elements[3], poly(() => -half)],
        ]) {
          const result = ok(bench.step("multiplyShort", Uint8Array.of(width), words(x), encode(a)));
          const [exact, ternary] = ["exact", "value"].map((name) => fromWords(fieldOf(result, name).bytes));
          expect(pick(decode(fieldOf(result, "row").bytes))).toEqual(
            places.map((at) => mod(terms * productAt(a, x, at))),
          );
          expect(pick(exact)).toEqual(places.map((at) => productAt(ternary, x, at)));
        }
      }
    }),
  );

  test("σ5 maps X to X^5, is multiplicative, and fixes tags", () =>
    onModule(MODULE, (recorded) => {
      const bench = workbench(recorded, set);
      const sigma = (element) => bench.step("sigma5", element).bytes;
      const times = (a, b) => bench.step("multiply", a, b).bytes;
      const monomial = (power) => encode(poly((at) => BigInt(at === power)));
      const [a, b] = [0, 1].map(() => encode(poly(() => below(q))));
      const tag = encode(poly((at) => (at % (d / 2) === 0 ? below(q) : 0n)));
      expect(hex(sigma(monomial(1)))).toBe(hex(monomial(5)));
      expect(hex(sigma(times(a, b)))).toBe(hex(times(sigma(a), sigma(b))));
      expect(hex(sigma(tag))).toBe(hex(tag));
    }));

  test("pseudonyms are near up to τ exactly, and whatever half of q is added", () =>
    onModule(MODULE, (recorded) => {
      const bench = workbench(recorded, set);
      const nym = poly(() => below(q));
      const isNear = (shift) =>
        bench.step("near", encode(nym), encode(nym.map((value, at) => value + shift(at)))).bytes[0] === 1;
      const largest = integerRoot(bounds.linkThresholdSquared / BigInt(4 * d), 2);
      expect([largest, -largest, largest + 1n].map((gap) => isNear(() => gap))).toEqual([true, true, false]);
      expect(isNear((at) => ((q + 1n) / 2n) * (at % 2 ? -1n : 1n))).toBe(true);
      expect(isNear(() => below(q))).toBe(false);
    }));
});

/** The first counter that, as a seed, gives a sparse challenge with a root at the ω below. */
const VANISHING_SEED = 11331;

test("a pseudonym shifted out of Link's reach, in the way that sparse challenges allow, fails the revocation signature", () =>
  onModule(MODULE, (recorded) => {
    const { d, q, poly, encode, decode } = ringOf("sound");
    const p = 40961n;
    const omega = pow(3n, (p - 1n) / BigInt(2 * d), p);
    const F = poly((at) => ((pow(omega, BigInt(2 * d - at), p) + p / 2n) % p) - p / 2n);
    const inverse = pow(p, q - 2n, q);
    const [shift, nothing] = [encode(F.map((value) => value * inverse)), encode(poly(() => 0n))];

    const bench = workbench(recorded, "sound");
    expect(bench.step("near", shift, nothing).bytes[0]).toBe(0);
    ok(bench.step("shiftedPseudonym", nothing));
    expect(bench.step("shiftedPseudonym", shift)).toEqual(refused("revocation-signature"));

    // A TPM would try again until its challenge vanishes at ω, as one sparse challenge in p does. The product with
    // the shift is then short enough to hide in the response. No monomial vanishes.
    const seed = littleEndian(VANISHING_SEED, 32);
    const powers = unpack(fieldOf(bench.step("challenges", seed), "sparse").bytes, 16);
    expect(powers.reduce((total, power) => total + pow(omega, power, p), 0n) % p).toBe(0n);
    const { bytes, fields } = bench.step("challengeProducts", shift, seed);
    const { rho, blocks } = deriveBounds(SETS.sound);
    const normSquared = (values) => values.reduce((total, x) => total + (x > q / 2n ? q - x : x) ** 2n, 0n);
    const [sparse, ...rounds] = fields.map(({ end }) => normSquared(decode(bytes.subarray(end - shift.length, end))));
    expect(sparse).toBeLessThan(BigInt(d * SETS.sound.kappa ** 2));
    expect(rounds.map((norm) => norm > 4n * blocks.rev.betaSquared)).toEqual(Array(Number(rho)).fill(true));
  }));
