// attestlab/glp
import { RetryingCard, RetryingReader } from "../shared/card-roles.js";
import { bindSets, type ParameterSet } from "../shared/sets.js";
import { CORE_SVP } from "../shared/strength.js";

export * from "../shared/exports.js";

export type GlpSet = "paper" | "modern-1024";

const files = {
  simd: new URL("../../wasm/prebuilt/glp.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/glp.scalar.wasm", import.meta.url),
};

const PAPER: ParameterSet<GlpSet> = {
  name: "paper",
  files,
  params: { label: "glp-1" },
  estimatedBits: 41,
  weakness: "Too weak for real use: lattice reduction finds its key at a cost of about 2^41.",
  method:
    "The paper says only that it is below 128 bits. Recovering the key takes β = 142, or 2^41, and a forgery " +
    `β = 344, or 2^101, if it needs a solution as short as one response. ${CORE_SVP}`,
};

const MODERN: ParameterSet<GlpSet> = {
  name: "modern-1024",
  files,
  params: { label: "glp-1024" },
  estimatedBits: 134,
  isOwnSet: true,
  method:
    "This set is not in the paper. By the estimator of Kyber's and Dilithium's authors, recovering the key takes " +
    `β = 459, or 2^134, and a forgery β = 476, or 2^139, even if a solution twice as long as a response will do. ${CORE_SVP}`,
};

const binding = bindSets("glp", [PAPER, MODERN], { options: [{ name: "hashed" }] });

/** Proves that it knows ternary s1 and s2 with t = a·s1 + s2. */
export class Card extends RetryingCard {
  static readonly binding = binding;
}

export class Reader extends RetryingReader {
  static readonly binding = binding;
}
