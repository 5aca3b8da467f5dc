import { abortedAttempt, retryingPhases, threePassAttempt } from "../shared/card-flows.js";
import type { Scheme } from "../shared/definition.js";
import { glpGuide } from "./guide.js";
import { glpNotes } from "./notes.js";
import { Card, type GlpSet } from "./roles.js";

/** All 2n coefficients of z must miss the 64 outermost of the values that a mask can take. */
const MEAN_ATTEMPTS = { paper: (32769 / 32705) ** 1024, "modern-1024": (65471 / 65407) ** 2048 };

export const glp: Scheme<GlpSet, "hashed"> = {
  binding: Card.binding,
  family: "identification",
  title: "GLP",
  summary: "A card hides its short key under a uniform mask, and starts again whenever the mask slips. Lattice-based.",
  roles: ["card", "reader"],
  inputs: [],
  traits: () => ({
    assumption: "ring-LWE, ring-SIS",
    postQuantum: true,
    zeroKnowledge: "honest-verifier",
  }),
  phases: ({ set }) => retryingPhases(threePassAttempt, MEAN_ATTEMPTS[set]),
  facts: ({ set }) => ({ publicKeyBytes: set === "paper" ? 1472 : 2560 }),
  strength: Card.binding.strength,
  images: ({ set }) => ({ avr: set === "paper" ? "glp" : undefined, "cortex-m0": "glp" }),
  guide: glpGuide,
  exemptions: [abortedAttempt],
  notes: glpNotes,
};
