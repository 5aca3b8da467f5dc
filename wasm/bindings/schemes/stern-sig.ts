// attestlab/stern-sig
import { codeBinding } from "../codes/binding.js";
import { SigningCard, VerifyingReader } from "../codes/roles.js";
import { BINARY_SETS } from "../codes/sets.js";

export * from "../common-exports.js";

const binding = codeBinding("stern", "sign", BINARY_SETS, {
  simd: new URL("../../prebuilt/stern-sig.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/stern-sig.scalar.wasm", import.meta.url),
});

export class Card extends SigningCard {
  static readonly binding = binding;
}

export class Reader extends VerifyingReader {
  static readonly binding = binding;
}
