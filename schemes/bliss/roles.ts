// attestlab/bliss
import { RetryingCard, RetryingReader } from "../shared/card-roles.js";
import { bindSets } from "../shared/sets.js";
import { CORE_SVP } from "../shared/strength.js";

export * from "../shared/exports.js";

const binding = bindSets(
  "bliss",
  [
    {
      name: "paper",
      files: {
        simd: new URL("../../wasm/prebuilt/bliss.simd.wasm", import.meta.url),
        scalar: new URL("../../wasm/prebuilt/bliss.scalar.wasm", import.meta.url),
      },
      claimedBits: 128,
      estimatedBits: 79,
      weakness: "Too weak for real use: lattice reduction finds its key at a cost of about 2^79.",
      method:
        "Recovering the key takes β = 270, or 2^79, and a forgery β = 319, or 2^93. Hybrid attacks on its sparse key " +
        `were not costed, and can only lower that. ${CORE_SVP}`,
    },
  ],
  { isVariableTime: true },
);

/** Proves that it knows sparse s1 and s2 with a = s2 / s1. */
export class Card extends RetryingCard {
  static readonly binding = binding;
}

export class Reader extends RetryingReader {
  static readonly binding = binding;
}
