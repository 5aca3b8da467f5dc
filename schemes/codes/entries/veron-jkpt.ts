// attestlab/veron-jkpt
import { codeBinding, CodeCard, CodeReader } from "../roles.js";

export * from "../../shared/exports.js";

const binding = codeBinding(
  "veron-jkpt",
  "identify",
  {
    simd: new URL("../../../wasm/prebuilt/veron-jkpt.simd.wasm", import.meta.url),
    scalar: new URL("../../../wasm/prebuilt/veron-jkpt.scalar.wasm", import.meta.url),
  },
  {
    simd: new URL("../../../wasm/prebuilt/veron-jkpt-parallel.simd.wasm", import.meta.url),
    scalar: new URL("../../../wasm/prebuilt/veron-jkpt-parallel.scalar.wasm", import.meta.url),
  },
);

export class Card extends CodeCard {
  static readonly binding = binding;
}

export class Reader extends CodeReader {
  static readonly binding = binding;
}
