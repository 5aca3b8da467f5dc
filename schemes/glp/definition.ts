import { abortedAttempt, retryingPhases, threePassAttempt } from "../shared/card-flows.js";
import type { Scheme } from "../shared/definition.js";
import { glpGuide } from "./guide.js";
import { glpNotes } from "./notes.js";
import { Card } from "./roles.js";

/** All 1024 coefficients of z must fall on 32705 of their 32769 values. */
const MEAN_ATTEMPTS = (32769 / 32705) ** 1024;

export const glp: Scheme<"paper", "hashed"> = {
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
  phases: () => retryingPhases(threePassAttempt, MEAN_ATTEMPTS),
  facts: () => ({ publicKeyBytes: 1472 }),
  strength: Card.binding.strength,
  guide: glpGuide,
  exemptions: [abortedAttempt],
  notes: glpNotes,
  firmware: () => ({ name: "glp", role: "card", url: new URL("../../wasm/prebuilt/glp.avr.bin", import.meta.url) }),
};
