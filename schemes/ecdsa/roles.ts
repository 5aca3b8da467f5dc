// attestlab/ecdsa
import { NonceReader, NonceSigningCard } from "../shared/card-roles.js";
import { bindEcdsa } from "./sets.js";

export * from "../shared/exports.js";
export type { KeyPair, Signer, SignerOptions, Verdict } from "../shared/signer-library.js";
export { load } from "./signing.js";

const binding = bindEcdsa("ecdsa", {
  simd: new URL("../../wasm/prebuilt/ecdsa-p256.simd.wasm", import.meta.url),
  scalar: new URL("../../wasm/prebuilt/ecdsa-p256.scalar.wasm", import.meta.url),
});

export class Card extends NonceSigningCard {
  static readonly binding = binding;
}

export class Reader extends NonceReader {
  static readonly binding = binding;
}
