// The roles of attestlab/ml-dsa. In a file of their own, they stay out of a bundle that needs only `load`.
import { NonceReader, NonceSigningCard } from "../shared/card-roles.js";
import { bindMlDsa } from "./sets.js";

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
