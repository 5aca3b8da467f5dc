import { countSetting } from "./setting.js";

/** Every attestation scheme has this setting. */
export const REVOKED = countSetting("revoked", "verify against a revocation list of this many other keys", 0, 20_000);
