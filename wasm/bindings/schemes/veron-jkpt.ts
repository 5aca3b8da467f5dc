// attestlab/veron-jkpt
import { codeBinding } from "../codes/binding.js";
import { CodeCard, CodeReader } from "../codes/roles.js";
import { BINARY_SETS } from "../codes/sets.js";

export * from "../common-exports.js";

const binding = codeBinding("veron-jkpt", "identify", BINARY_SETS, {
  simd: new URL("../../prebuilt/veron-jkpt.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/veron-jkpt.scalar.wasm", import.meta.url),
});

export class Card extends CodeCard {
  static readonly binding = binding;
}

export class Reader extends CodeReader {
  static readonly binding = binding;
}
