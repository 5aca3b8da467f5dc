import { Card, type Reader } from "../wasm/bindings/schemes/schnorr.js";
import type { Actor, Phase, Scheme } from "./definition.js";
import { schnorrGuide } from "./guides/identification.js";
import { KEYGEN } from "./keygen.js";
import { COMMON_CHECKS, CURVE_CHECKS } from "./shared-notes.js";
import { rate } from "./strength.js";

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
  traits: () => ({ assumption: "discrete logarithm", postQuantum: false, zeroKnowledge: "honest-verifier" }),
  quickestSet: "bn-p256",
  phases: () => [KEYGEN, IDENTIFY],
  // Guessing c is all that a cheat can do in a run, and q is just below 2^256.
  facts: () => ({ soundnessBits: 255.99 }),
  strength: (choice) =>
    rate({
      claimedBits: null,
      estimatedBits: 100,
      method:
        "The curve has a pairing, which carries a discrete logarithm into Fp12, where it takes about 2^100 " +
        "(Barbulescu and Duquesne, 2019; recalled, not checked against the paper). A quantum computer breaks it.",
      weakness: Card.binding.warning(choice),
    }),
  guide: schnorrGuide,
  exemptions: [],
  notes: {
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
    checks: { ...COMMON_CHECKS, ...CURVE_CHECKS, equation: "[s]P1 equals R + [c]X." },
  },
};
