// The strength of each curve with a pairing. Every set on a curve takes its evidence from here.
import type { Evidence } from "./strength.js";

function ofCurve(estimatedBits: number, estimate: string): Evidence {
  const attack = "Discrete logarithms in Fp12 by the extended tower number field sieve.";
  return { estimatedBits, method: `${attack} ${estimate} A quantum computer breaks it.` };
}

const OF_BN = "BN curves by Barbulescu and Duquesne (2019; recalled, not checked against the paper).";

const SMALL_BN = {
  ...ofCurve(100, `It is the estimate for 256-bit ${OF_BN}`),
  weakness: "About 100 bits today, short of 128.",
};

export const CURVE_EVIDENCE = {
  "bn-cps": SMALL_BN,
  "bn-p256": SMALL_BN,
  "bn-p638": ofCurve(128, `The figure is a lower bound, from the estimates for ${OF_BN}`),
  "bls12-381": ofCurve(
    128,
    "The CFRG rates BLS12-381 at 128 bits. The published estimates are lower: 126 by Guillevic, Masson and Thomé " +
      "(2019), and 117 at the least by NCC Group (2019; recalled, not checked against the report).",
  ),
} satisfies Record<string, Evidence>;
