// attestlab/schnorr
import type { Binding } from "../binding.js";
import { ChallengingReader, ProvingCard } from "../card-and-reader.js";

export * from "../common-exports.js";

const FILES = {
  simd: new URL("../../prebuilt/schnorr-bn-p256.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/schnorr-bn-p256.scalar.wasm", import.meta.url),
};

const binding: Binding<"bn-p256", never> = {
  scheme: "schnorr",
  sets: ["bn-p256"],
  optionGroups: [],
  strongest: { set: "bn-p256", options: [] },
  files: () => FILES,
  params: () => ({}),
  warning: () => "About 100 bits today, short of 128.",
};

export class Card extends ProvingCard {
  static readonly binding = binding;
}

export class Reader extends ChallengingReader {
  static readonly binding = binding;
}
