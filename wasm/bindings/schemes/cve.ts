// attestlab/cve
import { codeBinding } from "../codes/binding.js";
import { CodeCard, CodeReader } from "../codes/roles.js";
import { Q_ARY_SETS } from "../codes/sets.js";
import type { Outcome } from "../outcome.js";
import { viewReceived, type Received } from "../role.js";

export * from "../common-exports.js";

const binding = codeBinding("cve", "identify", Q_ARY_SETS, {
  simd: new URL("../../prebuilt/cve.simd.wasm", import.meta.url),
  scalar: new URL("../../prebuilt/cve.scalar.wasm", import.meta.url),
});

export class Card extends CodeCard {
  static readonly binding = binding;

  /** Answers the scalar α with β = v + αt. */
  blend(scalar: Received): Outcome {
    return this.call("blend", viewReceived(scalar));
  }
}

export class Reader extends CodeReader {
  static readonly binding = binding;

  /** Checks any response in the card's message, and returns α. Then `challenge` takes the card's blend. */
  scale(proof: Received): Outcome {
    return this.call("scale", viewReceived(proof));
  }
}
