// attestlab/veron-sig
import { SigningCard, VerifyingReader } from "../../shared/card-roles.js";
import { codeBinding, NOT_ZERO_KNOWLEDGE } from "../binding.js";
import { BINARY_SETS } from "../sets.js";

export * from "../../shared/exports.js";

const FILES = {
  simd: new URL("../../../wasm/prebuilt/veron-sig.simd.wasm", import.meta.url),
  scalar: new URL("../../../wasm/prebuilt/veron-sig.scalar.wasm", import.meta.url),
};

const binding = codeBinding("veron", "sign", BINARY_SETS, FILES, [NOT_ZERO_KNOWLEDGE]);

export class Card extends SigningCard {
  static readonly binding = binding;
}

export class Reader extends VerifyingReader {
  static readonly binding = binding;
}
