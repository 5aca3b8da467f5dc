// attestlab/veron-sig
import { SigningCard, VerifyingReader } from "../../shared/card-roles.js";
import { codeBinding } from "../roles.js";

export * from "../../shared/exports.js";

const binding = codeBinding("veron", "sign", {
  simd: new URL("../../../wasm/prebuilt/veron-sig.simd.wasm", import.meta.url),
  scalar: new URL("../../../wasm/prebuilt/veron-sig.scalar.wasm", import.meta.url),
});

export class Card extends SigningCard {
  static readonly binding = binding;
}

export class Reader extends VerifyingReader {
  static readonly binding = binding;
}
