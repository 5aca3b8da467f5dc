// attestlab/stern
import { codeBinding } from "../codes/binding.js";
import { CodeCard, CodeReader } from "../codes/roles.js";
import { BINARY_SETS } from "../codes/sets.js";

export * from "../common-exports.js";

const binding = codeBinding("stern", "identify", BINARY_SETS, {
  simd: new URL("../../prebuilt/stern.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/stern.scalar.wasm", import.meta.url),
});

export class Card extends CodeCard {
  static readonly binding = binding;
}

export class Reader extends CodeReader {
  static readonly binding = binding;
}
