import { retryingNotes, type Notes } from "../shared/notes.js";

export const doustiJaliliNotes: Notes = retryingNotes(16, {
  parts: {
    "Key Generation": "Draws Gaussian s and r until they are short enough, and computes t = r − a·s.",
    "Key Import": "Decodes the transform of t.",
    Commitment: "Draws u and ρ, and commits to them with 20 transforms of length 128. The key is a built-in table.",
    Challenge: "Draws x and three Gaussian errors, and encrypts x under the card's key.",
    Decryption: "Decrypts the challenge to x′, and masks that with u.",
    Disclosure: "Removes x from the answer to get u, and writes x and e1.",
    Response: "Recomputes e2 and e3. It opens the commitment only if all errors are short and x′ = x.",
    Verification: "Commits to u and ρ again, and compares the result with the card's commitment.",
  },
  messages: {
    "public-key": {
      about: "A key of Lindner and Peikert's encryption.",
      fields: { t: "The transform of r − a·s, for the public a." },
    },
    commitment: {
      about: "The card binds itself to a random mask u, and hides it.",
      fields: { "COM(u; ρ)": "A sum of public polynomials modulo 257, weighted by the bits of u and ρ." },
    },
    challenge: {
      about: "A random x, encrypted so that only the card can read it.",
      fields: { c1: "The transform of a·e1 + e2.", c2: "The transform of t·e1 + e3 + ⌊q/2⌋·x." },
    },
    answer: {
      about: "The card fixes what it decrypted, but the reader cannot read that yet.",
      fields: { "u ⊕ x′": "The decrypted bits, padded with zeros, under the mask u." },
    },
    disclosure: {
      about: "The reader shows that it encrypted honestly, so the answer can teach it nothing new.",
      fields: { x: "What the reader encrypted.", e1: "The first error. The other two follow from it." },
    },
    response: {
      about: "The card opens its commitment. That works only if it answered with the right x.",
      fields: { ρ: "The commitment's randomness." },
    },
  },
  checks: {
    "error-range": "A coefficient of e1 is one that the sampler cannot draw.",
    commitment: "The answer without x, and ρ, do not open the card's commitment.",
  },
});
