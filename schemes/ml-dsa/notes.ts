import type { SignerNotes } from "../shared/signer-schemes.js";

export const mlDsaNotes: SignerNotes = {
  keyGeneration: "Expands a 32-byte seed into the matrix A and the short s1 and s2, and computes t = A·s1 + s2.",
  keyImport: "Expands A from its seed, hashes the key, and keeps the transforms of A and t1.",
  signing:
    "Draws a mask y, hashes the high bits of A·y into c, and adds c·s1 to y. It starts again until neither the sum nor the low bits can show the key, which takes four or five attempts on average.",
  verification: "Checks the size of z, finds the high bits of A·z − c·t1·2^13 with the hints, and hashes them.",
  publicKey: { ρ: "The seed of the matrix A.", t1: "t = A·s1 + s2 without the lowest 13 bits of each coefficient." },
  signature: {
    c: "The hash of μ and the high bits of A·y. It expands to a polynomial with a few coefficients of ±1.",
    z: "y + c·s1. Within its bound it is uniform whatever the key is.",
    h: "The places where the bits that t1 lacks would carry into the high bits.",
  },
  checks: {
    "hint-encoding":
      "The hints are too many, out of order, or not followed by zeros, which would give them a second encoding.",
    "response-bound": "A coefficient of z is not smaller than γ1 − β. Anyone can solve the equation with a large z.",
    signature: "The message and the recovered high bits do not hash to c.",
  },
};
