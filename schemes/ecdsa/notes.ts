import { CURVE_CHECKS } from "../shared/notes.js";
import type { SignerNotes } from "../shared/signer-schemes.js";

export const ecdsaNotes: SignerNotes = {
  keyGeneration: "Reduces 48 random bytes to d, and computes Q = [d]G from a built-in table of multiples of G.",
  keyImport: "Decodes Q, which takes a square root.",
  signing: "Derives k from the key, the hash e and fresh bytes, as in RFC 6979, and computes r and s.",
  verification: "Computes [e/s]G + [r/s]Q in one pass, and compares its x with r.",
  publicKey: { Q: "[d]G, compressed." },
  signature: { r: "The x of [k]G, modulo q.", s: "(e + r·d) / k modulo q, or its negative if that is lower." },
  checks: {
    "point-prefix": CURVE_CHECKS["point-prefix"],
    "coordinate-range": CURVE_CHECKS["coordinate-range"],
    "on-curve": CURVE_CHECKS["on-curve"],
    "scalar-range": "r or s is not from 1 to q − 1.",
    "low-s": "s is above q / 2. Anyone can make such a second signature from a first, by negating s.",
    signature: "The x of [e/s]G + [r/s]Q is not r, modulo q.",
  },
};
