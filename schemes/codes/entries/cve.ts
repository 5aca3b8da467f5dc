// attestlab/cve
import type { Received } from "../../../wasm/bindings/local-role.js";
import type { Outcome } from "../../../wasm/bindings/outcome.js";
import { codeBinding } from "../binding.js";
import { CodeCard, CodeReader } from "../roles.js";
import { Q_ARY_SETS } from "../sets.js";

export * from "../../shared/exports.js";

const binding = codeBinding("cve", "identify", Q_ARY_SETS, {
  simd: new URL("../../../wasm/prebuilt/cve.simd.wasm", import.meta.url),
  scalar: new URL("../../../wasm/prebuilt/cve.scalar.wasm", import.meta.url),
});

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
