import { retryingNotes, type Notes } from "../shared/notes.js";

export const glpNotes: Notes = retryingNotes(256, {
  parts: {
    "Key Generation": "Expands a 32-byte seed into s1 and s2, with coefficients −1, 0 and 1, and computes t.",
    "Key Import": "Decodes t, and keeps its transform.",
    Commitment:
      "Draws the masks y1 and y2 uniformly within ±K (16384 in the paper), and computes u with two transforms. If u is hashed, SIMD draws some of the next attempt's coins beside that.",
    Challenge: "Draws 32 random bytes.",
    Response: "Adds s·c to the masks. If any coefficient is beyond ±L = K − 32, it aborts: about 86% of attempts do.",
    Verification: "Checks the size of z, and compares a·z1 + z2 − t·c with the commitment.",
  },
  messages: {
    "public-key": {
      about: "All that the reader needs to recognise the card.",
      fields: { t: "a·s1 + s2 for the public a, with each coefficient packed." },
    },
    commitment: {
      about: "The card binds itself to its masks before it knows the challenge.",
      fields: {
        u: "a·y1 + y2, for the masks y1 and y2.",
        "H(u)": "The hash of a·y1 + y2. It binds as well as u does, and an aborted attempt costs far fewer bytes.",
      },
    },
    challenge: {
      about: "One of at least 2^200 challenges, so a single answered attempt convinces the reader.",
      fields: { seed: "Expands to c, a polynomial with 32 coefficients of ±1." },
    },
    response: {
      about: "Within its bound z is uniform whatever the key is, so it shows nothing of it.",
      fields: { z1: "y1 + s1·c, in 15 or 16 bits a coefficient.", z2: "y2 + s2·c, in 15 or 16 bits a coefficient." },
    },
  },
  checks: {
    "response-bound": "A coefficient of z is beyond ±L. Anyone can solve the equation with a large z.",
    commitment: "a·z1 + z2 − t·c is not the u that the card committed to.",
  },
});
