import { COMMON_CHECKS, CURVE_CHECKS, type Notes } from "../shared/notes.js";

export const schnorrNotes: Notes = {
  parts: {
    "Key Generation": "Draws x, and computes X = [x]P1.",
    "Key Export": "Writes the public key again.",
    "Key Import": "Decodes the public key.",
    Precomputation: "Builds a table of multiples of P1, which every run uses.",
    Commitment: "Draws r, and computes R = [r]P1.",
    Challenge: "Decodes R, and draws c.",
    Response: "Computes r + c·x, and erases r.",
    Verification: "Checks that [s]P1 = R + [c]X.",
  },
  messages: {
    "public-key": { about: "All that the reader needs to recognise the card.", fields: { X: "[x]P1." } },
    commitment: { about: "The card binds itself to a one-time mask.", fields: { R: "[r]P1, for a random r." } },
    challenge: { about: "A card without the key would have to guess it.", fields: { c: "A random scalar." } },
    response: { about: "The secret, scaled by the challenge and masked.", fields: { s: "r + c·x." } },
  },
  checks: { ...COMMON_CHECKS, ...CURVE_CHECKS, equation: "[s]P1 is not R + [c]X." },
};
