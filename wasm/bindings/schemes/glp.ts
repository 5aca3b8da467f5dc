// attestlab/glp
import type { Binding } from "../binding.js";
import { RetryingCard, RetryingReader } from "../retrying.js";

export * from "../common-exports.js";

const binding: Binding<"paper", "hashed"> = {
  scheme: "glp",
  sets: ["paper"],
  optionGroups: [["hashed"]],
  strongest: { set: "paper", options: ["hashed"] },
  files: () => ({
    simd: new URL("../../prebuilt/glp.simd.wasm", import.meta.url),
    scalar: new URL("../../prebuilt/glp.scalar.wasm", import.meta.url),
  }),
  params: ({ options }) => ({ hashed: Number(options.includes("hashed")) }),
  warning: () => "Too weak for real use: lattice reduction finds its key at a cost of about 2^41.",
};

/** Proves that it knows ternary s1 and s2 with t = a·s1 + s2. */
export class Card extends RetryingCard {
  static readonly binding = binding;
}

export class Reader extends RetryingReader {
  static readonly binding = binding;
}
