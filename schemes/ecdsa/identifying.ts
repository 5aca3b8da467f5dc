// The roles of attestlab/ecdsa. In a file of their own, they stay out of a bundle that needs only `load`.
import { NonceReader, NonceSigningCard } from "../shared/card-roles.js";
import { bindEcdsa } from "./sets.js";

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
