// attestlab/veron
import { codeBinding, CodeCard, CodeReader } from "../roles.js";

export * from "../../shared/exports.js";

const binding = codeBinding(
  "veron",
  "identify",
  {
    simd: new URL("../../../wasm/prebuilt/veron.simd.wasm", import.meta.url),
    scalar: new URL("../../../wasm/prebuilt/veron.scalar.wasm", import.meta.url),
  },
  {
    simd: new URL("../../../wasm/prebuilt/veron-parallel.simd.wasm", import.meta.url),
    scalar: new URL("../../../wasm/prebuilt/veron-parallel.scalar.wasm", import.meta.url),
  },
);

export class Card extends CodeCard {
  static readonly binding = binding;
}

export class Reader extends CodeReader {
  static readonly binding = binding;
}
