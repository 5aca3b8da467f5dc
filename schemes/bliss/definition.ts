import { abortedAttempt, retryingPhases, threePassAttempt } from "../shared/card-flows.js";
import type { Scheme } from "../shared/definition.js";
import { blissGuide } from "./guide.js";
import { blissNotes } from "./notes.js";
import { Card } from "./roles.js";

/** M = exp(N / 2σ²). */
const MEAN_ATTEMPTS = Math.exp(46478 / (2 * 215 ** 2));

export const bliss: Scheme<"paper", never> = {
  binding: Card.binding,
  family: "identification",
  title: "BLISS",
  summary: "A card hides its short key under a Gaussian mask and a random sign, so it retries less. Lattice-based.",
  roles: ["card", "reader"],
  inputs: [],
  traits: () => ({ assumption: "NTRU, ring-SIS", postQuantum: true, zeroKnowledge: "honest-verifier" }),
  phases: () => retryingPhases(threePassAttempt, MEAN_ATTEMPTS),
  facts: () => ({ publicKeyBytes: 896 }),
  strength: Card.binding.strength,
  images: () => ({ avr: "bliss", "cortex-m0": "bliss" }),
  guide: blissGuide,
  exemptions: [abortedAttempt],
  notes: blissNotes,
};
