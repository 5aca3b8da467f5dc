import { Card, type DoustiJaliliSet, type Reader } from "../wasm/bindings/schemes/dousti-jalili.js";
import type { Actor, Exemption, Parcel, Scheme } from "./definition.js";
import { doustiJaliliGuide } from "./guides/identification.js";
import { abortedAttempt, CORE_SVP, retryingNotes, retryingPhases } from "./retrying.js";
import { rate, type Evidence } from "./strength.js";

const { binding } = Card;

/** On the paper's set 0.87% of challenges decrypt wrongly, on average over keys. */
const MEAN_ATTEMPTS = { paper: 1.009, exact: 1 };

interface Actors {
  card: Actor<Card>;
  reader: Actor<Reader>;
}

async function attempt({ card, reader }: Actors, commitment: Parcel): Promise<Parcel> {
  const answer = await card.answer(await reader.challenge(commitment));
  return card.respond(await reader.disclose(answer));
}

const EVIDENCE: Record<DoustiJaliliSet, Evidence> = {
  paper: {
    hasPracticalAttack: true,
    claimedBits: 128,
    estimatedBits: 65,
    method:
      `Decrypting one challenge takes β = 223, or 2^65. ${CORE_SVP} A dishonest reader needs none of that: ` +
      "it picks errors at the edge of a decryption failure, and each abort measures the key.",
  },
  exact: {
    isOwnSet: true,
    claimedBits: null,
    estimatedBits: 105,
    method:
      "This set is not in the paper. Its bounds rule out decryption failures, so aborts do not depend on the key. " +
      `Decrypting one challenge takes β = 361, or 2^105. ${CORE_SVP}`,
  },
};

const damagedChallenge: Exemption = {
  reason: "The card notices, withholds its opening, and is accepted on the next attempt.",
  applies: (messages, index) => ["challenge", "disclosure"].includes(messages[index]?.name ?? ""),
};

export const doustiJalili: Scheme<DoustiJaliliSet, never> = {
  binding,
  family: "identification",
  title: "Dousti–Jalili",
  summary: "A card decrypts a challenge, and proves it once the reader has shown that it knew it. Lattice-based.",
  roles: ["card", "reader"],
  inputs: [],
  traits: ({ set }) => ({ assumption: "ring-LWE", postQuantum: true, zeroKnowledge: set === "exact" ? "yes" : "no" }),
  quickestSet: "paper",
  phases: ({ set }) => retryingPhases(attempt, MEAN_ATTEMPTS[set]),
  facts: ({ set }) => ({ publicKeyBytes: set === "paper" ? 416 : 896 }),
  strength: (choice) => rate({ ...EVIDENCE[choice.set], weakness: binding.warning(choice) }),
  guide: doustiJaliliGuide,
  exemptions: [abortedAttempt, damagedChallenge],
  notes: retryingNotes(
    {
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
        "error-range": "Every coefficient of e1 is one that the sampler can draw.",
        commitment: "The answer without x, and ρ, open the card's commitment.",
      },
    },
    16,
  ),
};
