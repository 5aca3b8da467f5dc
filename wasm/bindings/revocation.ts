import type { Setting } from "./binding.js";
import { countSetting } from "./setting.js";

/** Every attestation scheme has this setting, up to the length of its rogue list. */
export function revokedSetting(most: number): Setting {
  return countSetting("revoked", "verify against a revocation list of this many other keys", 0, most);
}

export const REVOKED = revokedSetting(100_000);
