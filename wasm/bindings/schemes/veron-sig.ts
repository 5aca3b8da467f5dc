// attestlab/veron-sig
import { codeBinding, NOT_ZERO_KNOWLEDGE } from "../codes/binding.js";
import { SigningCard, VerifyingReader } from "../codes/roles.js";
import { BINARY_SETS } from "../codes/sets.js";

export * from "../common-exports.js";

const FILES = {
  simd: new URL("../../prebuilt/veron-sig.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/veron-sig.scalar.wasm", import.meta.url),
};

const binding = codeBinding("veron", "sign", BINARY_SETS, FILES, [NOT_ZERO_KNOWLEDGE]);

export class Card extends SigningCard {
  static readonly binding = binding;
}

export class Reader extends VerifyingReader {
  static readonly binding = binding;
}
