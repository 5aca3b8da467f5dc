// BLS12-381 against @noble/curves, and against the vectors of RFC 9380.
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { loadCurve } from "attestlab/primitives";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BAD_G1, BAD_G2, G1, G2, ORDER } from "../support/bls-model.ts";
import { BUILDS, onCore } from "../support/builds.ts";
import { bigEndian, fieldOf, hex, join, text, withField } from "../support/bytes.ts";
import { daaParties } from "../support/daa-parties.ts";
import { hasOutsideVectors, readOutside } from "../support/outside-vectors.ts";

const scalar = (k) => bigEndian(k, 32);
const drawn = (count, seed) => fc.sample(fc.bigInt(1n, ORDER - 1n), { seed, numRuns: count });
const [P1, P2] = [G1.BASE.toBytes(), G2.BASE.toBytes()];

function encodeGt({ c0, c1 }) {
  const byPowerOfW = [c0.c0, c1.c0, c0.c1, c1.c1, c0.c2, c1.c2];
  return join(...byPowerOfW.flatMap((part) => [bigEndian(part.c0, 48), bigEndian(part.c1, 48)]));
}

describe.each(BUILDS)("$label", (build) => {
  const withGroups = (check) => () => onCore("groups-bls12-381", build, (recorded) => check(recorded.player().step));

  test(
    "multiples and their encodings are noble's",
    withGroups((step) => {
      for (const k of [1n, 2n, 0xd201000000010000n ** 2n, ORDER - 1n, ...drawn(4, 1)]) {
        const expected = G1.BASE.multiply(k).toBytes();
        for (const name of ["multiplyG1", "multiplyG1BySecret"]) expect(step(name, scalar(k)).bytes).toEqual(expected);
        expect(step("multiplyG2", scalar(k)).bytes).toEqual(G2.BASE.multiply(k).toBytes());
      }
      expect(step("multiplyG1", scalar(0n)).bytes).toEqual(Uint8Array.of(0xc0, ...new Uint8Array(47)));
    }),
  );

  test(
    "the pairing and the powers in GT are noble's",
    withGroups((step) => {
      const base = encodeGt(bls12_381.pairing(G1.BASE, G2.BASE));
      const numbers = drawn(6, 2);
      for (const [a, b] of [0, 2, 4].map((at) => numbers.slice(at))) {
        const [P, Q] = [G1.BASE.multiply(a), G2.BASE.multiply(b)];
        const expected = encodeGt(bls12_381.pairing(P, Q));
        step("choose", P.toBytes(), Q.toBytes());
        expect(hex(step("pair").bytes)).toBe(hex(expected));
        expect(step("raiseGT", scalar((a * b) % ORDER), base).bytes).toEqual(join(expected, expected));
      }
    }),
  );

  test(
    "decoders refuse what is no member of its group",
    withGroups((step) => {
      for (const [check, bytes] of BAD_G1) expect(step("choose", bytes, P2).failedCheck).toBe(check);
      for (const [check, bytes] of BAD_G2) expect(step("choose", P1, bytes).failedCheck).toBe(check);

      expect(step("multiplyG1", scalar(ORDER)).failedCheck).toBe("scalar-range");
      expect(step("choose", P1.slice(1), P2).failedCheck).toBe("length");
      const credential = step("chooseCredential").bytes;
      expect(step("checkBatched", credential).accepted).toBe(true);
      expect(step("checkBatched", join(P1, credential.subarray(48))).failedCheck).toBe("credential");

      const { Fp12 } = bls12_381.fields;
      const any = Fp12.fromBigTwelve(drawn(12, 3));
      const unitary = Fp12.div(Fp12.conjugate(any), any);
      const cyclotomic = Fp12.mul(Fp12.frobeniusMap(unitary, 2), unitary);
      for (const stranger of [any, unitary, cyclotomic]) {
        expect(step("raiseGT", scalar(1n), encodeGt(stranger)).failedCheck).toBe("target-group");
      }
    }),
  );

  test(
    "the hash to G1 is noble's, and that to G2 lands in G2",
    withGroups((step) => {
      for (const message of ["", "a", "b", "c", "d", "e".repeat(200)].map(text)) {
        const outcome = step("hash", message);
        expect(fieldOf(outcome, "P")).toEqual(bls12_381.G1.hashToCurve(message, { DST: "kat" }).toBytes());
        expect(G2.fromBytes(fieldOf(outcome, "Q")).isTorsionFree()).toBe(true);
      }
    }),
  );
});

test.runIf(hasOutsideVectors)("the hash to G1 gives the points of RFC 9380", async () => {
  const { dst, vectors } = JSON.parse(readOutside("hash-to-curve/BLS12381G1_XMD_SHA-256_SSWU_RO_.json"));
  const { g1 } = await loadCurve("bls12-381");
  expect(vectors.length).toBeGreaterThan(0);
  for (const { msg, P } of vectors) {
    expect(g1.encode(g1.hash(dst, msg))).toEqual(G1.fromAffine({ x: BigInt(P.x), y: BigInt(P.y) }).toBytes());
  }
});

test("ECC-DAA's signature holds noble's pairing equations, and each of its points is checked", async () => {
  const { publicKey, verifier, member } = await daaParties({ set: "bls12-381" });
  const attestation = (await member()).attest("m", "shop");
  const [X, Y] = [..."XY"].map((name) => G2.fromBytes(fieldOf(publicKey, name)));
  const [R, S, T, W] = [..."RSTW"].map((name) => G1.fromBytes(fieldOf(attestation.signature, name)));
  const { pairing } = bls12_381;
  expect([pairing(R, Y), pairing(R.add(W), X)]).toEqual([pairing(S, G2.BASE), pairing(T, G2.BASE)]);
  for (const name of "RSTWJK") {
    for (const [check, bad] of BAD_G1) {
      const signature = withField(attestation.signature, name, bad);
      expect(verifier.verifyWithNonce({ ...attestation, signature }, "shop").failedCheck).toBe(check);
    }
  }
});
