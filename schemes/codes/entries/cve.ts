// attestlab/cve
import type { Outcome, Received } from "../../../wasm/bindings/outcome.js";
import { codeBinding, CodeCard, CodeReader } from "../roles.js";

export * from "../../shared/exports.js";

const binding = codeBinding(
  "cve",
  "identify",
  {
    simd: new URL("../../../wasm/prebuilt/cve.simd.wasm", import.meta.url),
    scalar: new URL("../../../wasm/prebuilt/cve.scalar.wasm", import.meta.url),
  },
  {
    simd: new URL("../../../wasm/prebuilt/cve-parallel.simd.wasm", import.meta.url),
    scalar: new URL("../../../wasm/prebuilt/cve-parallel.scalar.wasm", import.meta.url),
  },
);

export class Card extends CodeCard {
  static readonly binding = binding;

  /** Answers the scalar α with β = v + αt. */
  blend(scalar: Received): Outcome {
    return this.call("blend", scalar);
  }
}

export class Reader extends CodeReader {
  static readonly binding = binding;

  /** Checks any response in the card's message, and returns α. Then `challenge` takes the card's blend. */
  scale(proof: Received): Outcome {
    return this.call("scale", proof);
  }
}
