import { NO_ESTIMATE } from "../wasm/bindings/codes/binding.js";
import type { Strength } from "./definition.js";

/** For numbers and schemes that a user brings. */
export function noEstimate(method: string, warning = NO_ESTIMATE): Strength {
  return { level: "unknown", claimedBits: null, estimatedBits: null, method, warning };
}
