import { KEYGEN } from "../shared/card-flows.js";
import type { Actor, Phase, Scheme } from "../shared/definition.js";
import { schnorrGuide } from "./guide.js";
import { schnorrNotes } from "./notes.js";
import { Card, type Reader } from "./roles.js";

const IDENTIFY: Phase<{ card: Actor<Card>; reader: Actor<Reader> }> = {
  name: "identify",
  repeats: true,
  async flow({ card, reader }) {
    const challenge = await reader.challenge(await card.commit());
    await reader.finish(await card.respond(challenge));
  },
};

export const schnorr: Scheme<"bn-p256", never> = {
  binding: Card.binding,
  family: "identification",
  title: "Schnorr",
  summary: "The classical baseline: a card proves in one round that it knows a discrete logarithm. Not post-quantum.",
  roles: ["card", "reader"],
  inputs: [],
  traits: () => ({
    assumption: "discrete logarithm",
    postQuantum: false,
    zeroKnowledge: "honest-verifier",
  }),
  phases: () => [KEYGEN, IDENTIFY],
  // Guessing c is all that a cheat can do in a run, and q is just below 2^256.
  facts: () => ({ soundnessBits: 255.99 }),
  strength: Card.binding.strength,
  images: ({ set }) => ({ "cortex-m0": `schnorr-${set}` }),
  guide: schnorrGuide,
  notes: schnorrNotes,
};
