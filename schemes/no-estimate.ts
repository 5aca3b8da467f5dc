import type { Strength } from "./definition.js";

/** For parameters and schemes that a user brings. */
export function noEstimate(method: string, warning = ""): Strength {
  return {
    level: "unknown",
    claimedBits: null,
    estimatedBits: null,
    method,
    warning: `No strength estimate. ${warning}`.trim(),
  };
}
