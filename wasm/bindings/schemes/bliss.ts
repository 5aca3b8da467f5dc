// attestlab/bliss
import type { Binding } from "../binding.js";
import { RetryingCard, RetryingReader } from "../retrying.js";

export * from "../common-exports.js";

const binding: Binding<"paper", never> = {
  scheme: "bliss",
  sets: ["paper"],
  optionGroups: [],
  strongest: { set: "paper", options: [] },
  files: () => ({
    simd: new URL("../../prebuilt/bliss.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/bliss.scalar.wasm", import.meta.url),
  }),
  params: () => ({}),
  warning: () => "Too weak for real use: lattice reduction finds its key at a cost of about 2^79.",
};

/** Proves that it knows sparse s1 and s2 with a = s2 / s1. */
export class Card extends RetryingCard {
  static readonly binding = binding;
}

export class Reader extends RetryingReader {
  static readonly binding = binding;
}
