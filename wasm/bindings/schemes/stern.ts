// attestlab/stern
import { threePassBinding, ThreePassCard, ThreePassReader } from "../three-pass.js";

export * from "../common-exports.js";

const binding = threePassBinding("stern", {
  simd: new URL("../../prebuilt/stern.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/stern.scalar.wasm", import.meta.url),
});

/** Proves that it knows a light solution s of Hs = y. */
export class Card extends ThreePassCard {
  static readonly binding = binding;
}

export class Reader extends ThreePassReader {
  static readonly binding = binding;
}
