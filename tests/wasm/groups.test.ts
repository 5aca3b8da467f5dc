import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { listModules } from "../../scripts/core/modules.mjs";
import { curveModel } from "../support/bn-model.ts";
import { BUILDS, onStage } from "../support/builds.ts";
import { fieldOf, fromHex, hex, join, text } from "../support/bytes.ts";

const cases = listModules()
  .filter(({ name }) => name.startsWith("groups-"))
  .flatMap(({ name, curve, ships }) =>
    BUILDS.filter(({ origin }) => ships || origin === "fresh").map((build) => ({ name, curve, build })),
  );

describe.each(cases)("$curve, $build.label", ({ name, curve, build }) => {
  const model = curveModel(curve);
  const { data, q, scalar } = model;
  const [P1, P2] = [fromHex(data.encoded.P1), fromHex(data.encoded.P2)];
  const withGroups = (check) => () => onStage(name, build, (stage) => check(stage.player().step));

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
      const holds = (k) =>
        expect(step("multiplyG1", scalar(k)).bytes).toEqual(model.encode(model.multiply(k, model.P1)));
      fc.assert(
        fc.property(fc.bigInt(0n, q - 1n), (k) => void holds(k)),
        { seed: 1, numRuns: 5 },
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
    "the known hashes to Zq and G1",
    withGroups((step) => {
      for (const known of data.hashes) {
        const outcome = step("hash", text(known.text));
        expect(fieldOf(outcome, "k")).toEqual(scalar(known.Zq));
        expect(fieldOf(outcome, "P")).toEqual(model.encode(known.G1.map(BigInt)));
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
