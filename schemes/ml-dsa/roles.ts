// attestlab/ml-dsa
import { NonceReader, NonceSigningCard } from "../shared/card-roles.js";
import { bindMlDsa } from "./sets.js";

export * from "../shared/exports.js";
export type { KeyPair, Signer, SignerOptions, Verdict } from "../shared/signer-library.js";
export { load } from "./signing.js";

const binding = bindMlDsa("ml-dsa", {
  simd: new URL("../../wasm/prebuilt/ml-dsa.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/ml-dsa.scalar.wasm", import.meta.url),
});

export class Card extends NonceSigningCard {
  static readonly binding = binding;
}

export class Reader extends NonceReader {
  static readonly binding = binding;
}
