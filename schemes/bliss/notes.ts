import { retryingNotes, type Notes } from "../shared/notes.js";

export const blissNotes: Notes = retryingNotes(256, {
  parts: {
    "Key Generation":
      "Draws sparse s1 and s2 until s·c is short for every challenge, as one pair in five is, and divides them.",
    "Key Import": "Decodes the transform of a.",
    Commitment:
      "Draws 1024 Gaussian values from a table, which a second table indexes, and computes u with two transforms.",
    Challenge: "Draws 32 random bytes.",
    Response: "Adds or subtracts v = s·c, and keeps the result with just the odds that hide v: 60% on average.",
    Verification: "Decodes z1 and h, checks both bounds, and rebuilds the high bits of u.",
  },
  messages: {
    "public-key": {
      about: "All that the reader needs to recognise the card.",
      fields: { â: "The transform of a = s2 / s1 modulo q, in 512 values of 14 bits." },
    },
    commitment: {
      about: "The card binds itself to its masks before it knows the challenge.",
      fields: { "high(u)": "The high bits of u = lift(y1) + y2 modulo 2q: one of 24 values for each coefficient." },
    },
    challenge: {
      about: "One of 2^131 challenges, so a single answered attempt convinces the reader.",
      fields: { seed: "Expands to c, a polynomial with 23 coefficients of 1." },
    },
    response: {
      about: "A kept z is a Gaussian around 0 whatever the key is, so it shows nothing of it.",
      fields: {
        "(z1, h)": "In a Huffman code: z1 = y1 ± s1·c, and in place of z2 only h, its carry into the high bits.",
      },
    },
  },
  checks: {
    "huffman-code": "The response is not exactly the code of 512 pairs, or has a negative zero.",
    "response-bound": "A coefficient of z1 is beyond ±2100, or one of h beyond ±2.",
    "response-norm": "The length of (z1, 1024·h) is above 12872. Anyone can solve the equation with a long one.",
    commitment: "The high bits of lift(z1) + q·c, plus h, are not those that the card committed to.",
  },
});
