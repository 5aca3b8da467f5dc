import type { SignerNotes } from "../shared/signer-schemes.js";

export const crossNotes: SignerNotes = {
  keyGeneration:
    "Expands 32 bytes into the code and the exponents x, and computes the syndrome of e = g^x. In an rsdpg set, a public matrix first extends the 25 exponents of any power of g to 55, so that e lies in a small subgroup.",
  keyImport: "Expands the code from its seed, and decodes the syndrome.",
  signing:
    "Grows a seed for each round, commits to every round twice, and draws both challenges from hashes. Most rounds are answered with their seed alone.",
  verification:
    "Makes the opened rounds again from their seeds, and the others from y and d, and compares both hashes.",
  publicKey: { seed: "It expands to the code.", s: "The syndrome of the secret e." },
  signature: {
    salt: "It enters each round's hashes, so that equal seeds in two signatures do not show.",
    C: "The hash of all commitments. With the message it gives the first challenges α.",
    h2: "The hash of all responses y. It gives the second challenges b.",
    path: "The seeds from which those of the rounds with b = 1 grow, and then zeros.",
    proof: "The digests that stand for those rounds' commitments c0, and then zeros.",
    c1: "The commitment to the seed of a round with b = 0, which stays closed.",
    y: "u + α·g^r, for that round's masks r and u.",
    d: "x − r. It is uniform whatever x is.",
  },
  checks: {
    encoding: "A packed value is not below its modulus, or a bit that fills the last byte is not zero.",
    "unused-slots": "The path or the proof does not end with zeros, which would give a signature a second encoding.",
    responses: "The responses of all rounds do not hash to h2.",
    commitments: "The commitments of all rounds do not hash to C.",
  },
};
