import { abortedAttempt, retryingPhases } from "../shared/card-flows.js";
import type { Actor, Exemption, Parcel, Scheme } from "../shared/definition.js";
import { doustiJaliliGuide } from "./guide.js";
import { doustiJaliliNotes } from "./notes.js";
import { Card, type DoustiJaliliSet, type Reader } from "./roles.js";

/** On the paper's set 0.87% of challenges decrypt wrongly, on average over keys. */
const MEAN_ATTEMPTS = { paper: 1.009, exact: 1, "modern-1024": 1 };

const PUBLIC_KEY_BYTES = { paper: 416, exact: 896, "modern-1024": 1792 };

const AVR_IMAGES = { paper: "dousti-jalili-256", exact: "dousti-jalili-512", "modern-1024": undefined };

interface Actors {
  card: Actor<Card>;
  reader: Actor<Reader>;
}

async function attempt({ card, reader }: Actors, commitment: Parcel): Promise<Parcel> {
  const answer = await card.answer(await reader.challenge(commitment));
  return card.respond(await reader.disclose(answer));
}

const damagedChallenge: Exemption = {
  reason: "The card notices, withholds its opening, and is accepted on the next attempt.",
  applies: (messages, index) => ["challenge", "disclosure"].includes(messages[index]?.name ?? ""),
};

export const doustiJalili: Scheme<DoustiJaliliSet, never> = {
  binding: Card.binding,
  family: "identification",
  title: "Dousti–Jalili",
  summary: "A card decrypts a challenge, and proves it once the reader has shown that it knew it. Lattice-based.",
  roles: ["card", "reader"],
  inputs: [],
  traits: ({ set }) => ({
    assumption: "ring-LWE",
    postQuantum: true,
    zeroKnowledge: set === "paper" ? "no" : "yes",
  }),
  phases: ({ set }) => retryingPhases(attempt, MEAN_ATTEMPTS[set]),
  facts: ({ set }) => ({ publicKeyBytes: PUBLIC_KEY_BYTES[set] }),
  strength: Card.binding.strength,
  images: ({ set }) => ({ avr: AVR_IMAGES[set], "cortex-m0": "dousti-jalili" }),
  guide: doustiJaliliGuide,
  exemptions: [abortedAttempt, damagedChallenge],
  notes: doustiJaliliNotes,
};
