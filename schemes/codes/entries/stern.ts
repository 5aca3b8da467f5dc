// attestlab/stern
import { codeBinding, CodeCard, CodeReader } from "../roles.js";

export * from "../../shared/exports.js";

const binding = codeBinding(
  "stern",
  "identify",
  {
    simd: new URL("../../../wasm/prebuilt/stern.simd.wasm", import.meta.url),
    scalar: new URL("../../../wasm/prebuilt/stern.scalar.wasm", import.meta.url),
  },
  {
    simd: new URL("../../../wasm/prebuilt/stern-parallel.simd.wasm", import.meta.url),
    scalar: new URL("../../../wasm/prebuilt/stern-parallel.scalar.wasm", import.meta.url),
  },
);

export class Card extends CodeCard {
  static readonly binding = binding;
}

export class Reader extends CodeReader {
  static readonly binding = binding;
}
