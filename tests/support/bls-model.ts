// Encodings on BLS12-381 that no reader may accept, made with @noble/curves. Each has the check that must refuse it.
import { bls12_381 } from "@noble/curves/bls12-381.js";
import { bigEndian, join } from "./bytes.ts";

const { Fp, Fp2, Fr } = bls12_381.fields;
export const [G1, G2] = [bls12_381.G1.Point, bls12_381.G2.Point];
export const ORDER = Fr.ORDER;

const flagged = (bytes, flags = 0x80) => bytes.with(0, bytes[0] | flags);
const coordinate = (value) => bigEndian(value, 48);
const hasRoot = (field, value) => field.eql(field.pow(value, (field.ORDER - 1n) / 2n), field.ONE);
const first = (holds) => Array.from({ length: 40 }, (_, at) => BigInt(at + 1)).find(holds);

const isOnCurve = (x) => hasRoot(Fp, x ** 3n + 4n);
const isOnTwist = (x) => hasRoot(Fp2, Fp2.add(Fp2.pow(Fp2.fromBigTuple([x, 1n]), 3n), Fp2.fromBigTuple([4n, 4n])));

/** A point of G1 plus one of order 3 would pass any test that only a pairing makes. */
const offByThree = G1.BASE.add(new G1(0n, 2n, 1n)).toAffine();
/** Its x plus p still fits under the flags. */
const low = first((k) => G1.BASE.multiply(k).toAffine().x + Fp.ORDER < 1n << 381n);

const badFlags = (good) => [
  ["not-identity", flagged(new Uint8Array(good.length), 0xc0)],
  ["not-identity", flagged(good, 0x40)],
  ["point-prefix", good.with(0, good[0] & 0x7f)],
  ["point-prefix", new Uint8Array(good.length)],
];

export const BAD_G1 = [
  ...badFlags(G1.BASE.toBytes()),
  ["coordinate-range", flagged(coordinate(G1.BASE.multiply(low).toAffine().x + Fp.ORDER))],
  ["on-curve", flagged(coordinate(first((x) => !isOnCurve(x))))],
  ["subgroup", flagged(coordinate(0n))],
  ["subgroup", flagged(coordinate(first(isOnCurve)))],
  ["subgroup", flagged(coordinate(offByThree.x))],
];

const { x: twistX } = G2.BASE.toAffine();
const onTwist = (imaginary, real) => flagged(join(coordinate(imaginary), coordinate(real)));

export const BAD_G2 = [
  ...badFlags(G2.BASE.toBytes()),
  ["coordinate-range", onTwist(Fp.ORDER, twistX.c0)],
  ["coordinate-range", onTwist(twistX.c1, twistX.c0 + Fp.ORDER)],
  [
    "on-curve",
    onTwist(
      1n,
      first((x) => !isOnTwist(x)),
    ),
  ],
  ["subgroup", onTwist(1n, first(isOnTwist))],
];

export const BAD_SCALARS = [0n, ORDER, 2n ** 256n - 1n].map((value) => ["scalar-range", bigEndian(value, 32)]);
