// attestlab/veron
import { codeBinding, NOT_ZERO_KNOWLEDGE } from "../binding.js";
import { CodeCard, CodeReader } from "../roles.js";
import { BINARY_SETS } from "../sets.js";

export * from "../../shared/exports.js";

const FILES = {
  simd: new URL("../../../wasm/prebuilt/veron.simd.wasm", import.meta.url),
  scalar: new URL("../../../wasm/prebuilt/veron.scalar.wasm", import.meta.url),
};

const binding = codeBinding("veron", "identify", BINARY_SETS, FILES, [NOT_ZERO_KNOWLEDGE]);

export class Card extends CodeCard {
  static readonly binding = binding;
}

export class Reader extends CodeReader {
  static readonly binding = binding;
}
