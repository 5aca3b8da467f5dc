// attestlab/glp
import { RetryingCard, RetryingReader } from "../shared/card-roles.js";
import { bindSets, type ParameterSet } from "../shared/sets.js";
import { CORE_SVP } from "../shared/strength.js";

export * from "../shared/exports.js";

const PAPER: ParameterSet<"paper"> = {
  name: "paper",
  files: {
    simd: new URL("../../wasm/prebuilt/glp.simd.wasm", import.meta.url),
    scalar: new URL("../../wasm/prebuilt/glp.scalar.wasm", import.meta.url),
  },
  estimatedBits: 41,
  weakness: "Too weak for real use: lattice reduction finds its key at a cost of about 2^41.",
  method:
    "The paper says only that it is below 128 bits. Recovering the key takes β = 142, or 2^41, and a forgery " +
    `β = 344, or 2^101. ${CORE_SVP}`,
};

const binding = bindSets("glp", [PAPER], { options: [{ name: "hashed" }] });

/** Proves that it knows ternary s1 and s2 with t = a·s1 + s2. */
export class Card extends RetryingCard {
  static readonly binding = binding;
}

export class Reader extends RetryingReader {
  static readonly binding = binding;
}
