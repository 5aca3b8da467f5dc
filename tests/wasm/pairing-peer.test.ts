// The pairing against @noble/curves, set up for the TPM's curves. Its tower needs i² = −1, which BN_CPS lacks.
import { blsBasic } from "@noble/curves/abstract/bls.js";
import { tower12 } from "@noble/curves/abstract/tower.js";
import { weierstrass } from "@noble/curves/abstract/weierstrass.js";
import { Field } from "@noble/curves/abstract/modular.js";
import { loadCurve, toHex } from "attestlab/primitives";
import { expect, test } from "vitest";
import { readFileSync } from "node:fs";
import { fromRoot } from "../../scripts/lib/paths.mjs";
import { LONG } from "../support/builds.ts";

const CURVES = JSON.parse(readFileSync(fromRoot("wasm/src/pairing/curves.json"), "utf8"));

const signed = (text) => (text.startsWith("-") ? -BigInt(text.slice(1)) : BigInt(text));

/** Both curves have a twist of type M. */
function noblePairing({ u: uText, b, xi, P1, P2 }) {
  const u = signed(uText);
  const p = 36n * u ** 4n + 36n * u ** 3n + 24n * u ** 2n + 6n * u + 1n;
  const q = p - 6n * u ** 2n;
  const { Fp, Fp2, Fp6, Fp12 } = tower12({
    ORDER: p,
    X_LEN: u.toString(2).length,
    FP2_NONRESIDUE: xi.map(BigInt),
    Fp2mulByB: (value) => Fp2.mul(value, twistB),
    Fp12finalExponentiate: (value) => Fp12.pow(value, (p ** 12n - 1n) / q),
  });
  const pair = (parts) => Fp2.fromBigTuple(parts.map(BigInt));
  const twistB = Fp2.mul(pair(xi), BigInt(b));
  const Fr = Field(q);
  const settings = { Fn: Fr, allowInfinityPoint: true };
  const G1 = weierstrass(
    { p, n: q, h: 1n, a: 0n, b: BigInt(b), Gx: BigInt(P1[0]), Gy: BigInt(P1[1]) },
    { Fp, ...settings },
  );
  const twist = { p: Fp2.ORDER, n: q, h: 2n * p - q, a: Fp2.ZERO, b: twistB, Gx: pair(P2[0]), Gy: pair(P2[1]) };
  const G2 = weierstrass(twist, { Fp: Fp2, ...settings });

  // The two last lines go through [p]Q and [−p²]Q. For a negative u the whole value is conjugated, so they change sign.
  const sign = u < 0n ? -1n : 1n;
  function postPrecompute(Rx, Ry, Rz, x, y, addLine) {
    for (const k of [sign * p, -sign * p * p]) {
      const point = G2.fromAffine({ x, y }).multiplyUnsafe(Fr.create(k)).toAffine();
      ({ Rx, Ry, Rz } = addLine(Rx, Ry, Rz, point.x, point.y));
    }
  }
  const loop = { ateLoopSize: sign * (6n * u + 2n), xNegative: u < 0n, twistType: "multiplicative", postPrecompute };
  const { pairing } = blsBasic({ Fp, Fp2, Fp6, Fp12, Fr }, G1, G2, loop);
  return (a, c) => {
    const { c0, c1 } = pairing(G1.BASE.multiplyUnsafe(a), G2.BASE.multiplyUnsafe(c));
    const byPowerOfW = [c0.c0, c1.c0, c0.c1, c1.c1, c0.c2, c1.c2];
    return byPowerOfW.flatMap((part) => [part.c0, part.c1].map((value) => toHex(Fp.toBytes(value)))).join("");
  };
}

test.each(LONG ? ["bn-p256", "bn-p638"] : ["bn-p256"])("on %s the pairing is that of @noble/curves", async (name) => {
  const { scalars, g1, g2, gt, pair } = await loadCurve(name);
  const [a, c] = ["a", "c"].map((tag) => scalars.hash("peer", tag));
  const ours = pair(g1.multiply(a, g1.generator), g2.multiply(c, g2.generator));
  expect(toHex(gt.encode(ours))).toBe(noblePairing(CURVES[name])(a, c));
});
