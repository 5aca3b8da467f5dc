// attestlab/veron
import { codeBinding, NOT_ZERO_KNOWLEDGE } from "../codes/binding.js";
import { CodeCard, CodeReader } from "../codes/roles.js";
import { BINARY_SETS } from "../codes/sets.js";

export * from "../common-exports.js";

const FILES = {
  simd: new URL("../../prebuilt/veron.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/veron.scalar.wasm", import.meta.url),
};

const binding = codeBinding("veron", "identify", BINARY_SETS, FILES, [NOT_ZERO_KNOWLEDGE]);

export class Card extends CodeCard {
  static readonly binding = binding;
}

export class Reader extends CodeReader {
  static readonly binding = binding;
}
