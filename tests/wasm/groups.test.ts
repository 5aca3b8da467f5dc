import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listModules } from "../../scripts/core/modules.mjs";
import { curveModel } from "../support/bn-model.ts";
import { BUILDS, onCore } from "../support/builds.ts";
import { fieldOf, flipBit, fromHex, hex, join, text } from "../support/bytes.ts";
import { cyclotomicElement } from "../support/fp12-model.ts";

const cases = listModules()
  .filter(({ name }) => name.startsWith("groups-bn-"))
  .flatMap(({ name, curve }) => BUILDS.map((build) => ({ name, curve, build })));

describe.each(cases)("$curve, $build.label", ({ name, curve, build }) => {
  const model = curveModel(curve);
  const { data, q, scalar } = model;
  const [P1, P2] = [fromHex(data.encoded.P1), fromHex(data.encoded.P2)];
  const withGroups = (check) => () => onCore(name, build, (recorded) => check(recorded.player().step));

  test("the library refuses a raw operand whose limbs or flag the arithmetic could not take", () =>
    onCore(name, build, (recorded) => {
      const { step } = recorded.player({ role: "library" });
      const [P, Q] = [step("g1Generator").bytes, step("g2Generator").bytes];
      const [comb, lines] = [step("g1Table", P).bytes, step("g2Table", Q).bytes];
      const e = step("pair", P, lines).bytes;
      const uses = [
        [P, (raw) => step("g1Negate", raw)],
        [Q, (raw) => step("g2Encode", raw)],
        [comb, (raw) => step("g1TabledSum", scalar(5n), raw)],
        [lines, (raw) => step("pair", P, raw)],
        [e, (raw) => step("gtMultiply", e, raw)],
      ];
      // The last four bytes are a flag or a highest limb, and the first four a lowest limb.
      for (const [raw, use] of uses) {
        expect(use(raw).accepted).toBe(true);
        for (const damaged of [raw.slice().fill(0x7f, -4), raw.slice().fill(0x80, -4), raw.slice().fill(0x7f, 0, 4)]) {
          expect(() => use(damaged)).toThrow("an operand is of another kind");
        }
      }
    }));

  test(
    "the known multiples",
    withGroups((step) => {
      for (const { k, G1, G2 } of data.multiples) {
        const reduced = scalar(BigInt(k) % q);
        expect(step("multiplyG1", reduced).bytes).toEqual(model.encode(G1?.map(BigInt) ?? null));
        expect(step("multiplyG2", reduced).bytes).toEqual(model.encodeTwist(G2));
      }
      expect([step("multiplyG1", scalar(1n)).bytes, step("multiplyG2", scalar(1n)).bytes]).toEqual([P1, P2]);
    }),
  );

  test(
    "random multiples equal BigInt's",
    withGroups((step) => {
      const holds = (k) => {
        const expected = model.encode(model.multiply(k, model.P1));
        expect(step("multiplyG1", scalar(k)).bytes).toEqual(expected);
        expect(step("multiplyG1BySecret", scalar(k)).bytes).toEqual(expected);
      };
      fc.assert(
        fc.property(fc.bigInt(0n, q - 1n), (k) => void holds(k)),
        { seed: 1, numRuns: curve === "bn-p638" ? 2 : 5 },
      );
    }),
  );

  test(
    "the known pairings",
    withGroups((step) => {
      for (const { a, b, e } of data.pairings) {
        step("choose", P1, P2);
        expect(step("choose", step("multiplyG1", scalar(a)), step("multiplyG2", scalar(b))).accepted).toBe(true);
        expect(hex(step("pair").bytes)).toBe(hex(join(...e.flat().map(scalar))));
      }
    }),
  );

  test(
    "the known hashes to Zq, G1 and G2",
    withGroups((step) => {
      for (const known of data.hashes) {
        const outcome = step("hash", text(known.text));
        expect(fieldOf(outcome, "k")).toEqual(scalar(known.Zq));
        expect(fieldOf(outcome, "P")).toEqual(model.encode(known.G1.map(BigInt)));
        expect(fieldOf(outcome, "Q")).toEqual(model.encodeTwist(known.G2));
      }
    }),
  );

  test(
    "powers in GT, with a table and without, are pairings of multiples",
    withGroups((step) => {
      const known = ({ e }) => join(...e.flat().map(scalar));
      const base = known(data.pairings[0]);
      const expectPower = (k, expected) =>
        expect(step("raiseGT", scalar(k), base).bytes).toEqual(join(expected, expected));
      for (const pairing of data.pairings) expectPower((BigInt(pairing.a) * BigInt(pairing.b)) % q, known(pairing));
      expectPower(0n, join(scalar(1n), new Uint8Array(11 * data.bytes)));
      for (const k of [q - 1n, BigInt(data.glv.lambda), ...fc.sample(fc.bigInt(1n, q - 1n), { seed: 2, numRuns: 2 })]) {
        step("choose", model.encode(model.multiply(k, model.P1)), P2);
        expectPower(k, step("pair").bytes);
      }
    }),
  );

  test(
    "the reader of GT refuses 0, 1, −e, a coordinate of p, and other elements of Fp12",
    withGroups((step) => {
      const e = data.pairings[0].e.flat().map(BigInt);
      const constant = (value) => [value, ...Array(11).fill(0n)];
      const verdict = (element) => step("raiseGT", scalar(1n), join(...element.map(scalar))).failedCheck;
      expect(verdict(constant(1n))).toBe("not-identity");
      expect(verdict(e.with(11, model.p))).toBe("coordinate-range");
      const strangers = [
        constant(0n),
        constant(2n),
        e.map((part) => model.p - part),
        e.with(3, 1n),
        cyclotomicElement(model),
      ];
      expect(strangers.map(verdict)).toEqual(strangers.map(() => "target-group"));
    }),
  );

  test(
    "scalars are inverted",
    withGroups((step) => {
      const drawn = fc.sample(fc.bigInt(1n, q - 1n), { seed: 3, numRuns: 30 });
      for (const k of [0n, 1n, 2n, 1n << 200n, q - 1n, ...drawn]) {
        expect(step("invert", scalar(k)).bytes).toEqual(scalar(model.invert(k, q)));
      }
    }),
  );

  test(
    "the batched check and the four pairings accept a credential, and refuse a change to any point",
    withGroups((step) => {
      const good = step("chooseCredential").bytes;
      const size = P1.length;
      for (const check of ["checkBatched", "checkSeparately"]) {
        expect(step(check, good).accepted).toBe(true);
        for (let point = 0; point < 4; point++) {
          expect(step(check, flipBit(good, 8 * size * point)).failedCheck).toBe("credential"); // its negative
        }
      }
    }),
  );

  test(
    "decoders refuse what is no member of its group",
    withGroups((step) => {
      for (const [check, bytes] of model.badG1) expect(step("choose", bytes, P2).failedCheck).toBe(check);
      for (const [check, bytes] of model.badG2) expect(step("choose", P1, bytes).failedCheck).toBe(check);
      expect(step("multiplyG1", scalar(q)).failedCheck).toBe("scalar-range");
    }),
  );
});
