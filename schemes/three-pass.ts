// The flow and the notes that the three-pass schemes share.
import {
  BINARY_CODES,
  type CodeChoice,
  type ThreePassCard,
  type ThreePassReader,
} from "../wasm/bindings/three-pass.js";
import type { Actor, Exemption, Notes, Phase, Strength } from "./definition.js";
import { COMMON_CHECKS } from "./shared-notes.js";

interface Actors {
  card: Actor<ThreePassCard>;
  reader: Actor<ThreePassReader>;
}

async function keygen({ card, reader }: Actors): Promise<void> {
  await reader.trust(await card.generateKey());
}

async function identify({ card, reader }: Actors, rounds: number): Promise<void> {
  let proof = await card.commit();
  for (let round = 0; round < rounds; round++) {
    const challenge = await reader.challenge(proof); // checks the previous response first
    proof = await card.respond(challenge); // carries the next commitments
  }
  await reader.finish(proof);
}

export function threePassPhases({ set }: CodeChoice): Phase<Actors>[] {
  return [
    { name: "keygen", repeats: false, flow: keygen },
    { name: "identify", repeats: true, flow: (actors) => identify(actors, BINARY_CODES[set].rounds) },
  ];
}

/** Key recovery in log2 bit operations, by the best algorithm and by Stern's, which alone was costed with a fold. */
const KEY_RECOVERY = {
  "paper-768": { claimedBits: 80, best: 88.3, stern: 91.5, folded: 84.7 },
  "modern-1280": { claimedBits: null, best: 142.4, stern: 151.1, folded: 142.7 },
};

export function threePassStrength({ set, options: [matrix] }: CodeChoice, warning: string | undefined): Strength {
  const { claimedBits, best, stern, folded } = KEY_RECOVERY[set];
  const { hashBytes, rounds } = BINARY_CODES[set];
  const collisionBits = 4 * hashBytes;
  const structure = {
    random: "",
    qc: " Shifts and one fold of a quasi-cyclic matrix save an attacker up to 5 bits of that.",
    qd: ` One fold of a quasi-dyadic matrix takes Stern's algorithm from 2^${stern} to 2^${folded}; more folds were not costed.`,
  };
  return {
    level: warning === undefined ? "strong" : "weak",
    claimedBits,
    estimatedBits: Math.min(Math.floor(best), collisionBits),
    method:
      `A collision in the commitments takes 2^${collisionBits} hashes. Recovering the key of a random matrix takes ` +
      `2^${best} bit operations (cryptographic-estimators 2.1.1).${structure[matrix ?? "random"]} ` +
      `A card without the key passes a run with odds (2/3)^${rounds} = 2^−${(rounds * Math.log2(1.5)).toFixed(1)}.`,
    warning: warning ?? null,
  };
}

export const closedSlot: Exemption = {
  reason: "The next challenge left this commitment closed.",
  applies(messages, index, field) {
    const next = messages[index + 1];
    const challenge = next?.name === "challenge" ? next.bytes[0] : undefined;
    return challenge !== undefined && field === `C${2 - challenge}`;
  },
};

/** The sentences that differ between the schemes. */
export interface RelationNotes {
  target: string;
  slots: Record<"C0" | "C1" | "C2", string>;
  challenge: string;
  replies: Record<string, string>;
}

export function threePassNotes({ target, slots, challenge, replies }: RelationNotes): Notes {
  const nextSlots = Object.entries(slots).map(([name, note]): [string, string] => [name, `Next round. ${note}`]);
  return {
    parts: {
      "Key Generation": "Expands a 32-byte seed into the matrix and a secret of weight w, and computes y.",
      "Key Export": "Writes the public key again.",
      "Key Import": "Expands the matrix from the public key's seed.",
      Commitment:
        "Draws a permutation and a mask, and hashes the three slots. With SIMD, two rounds are prepared at once.",
      Challenge: "Picks 0, 1 or 2 at random.",
      Response: "Opens the two slots that the challenge names, and erases the round.",
      Verification: "Rebuilds the two opened slots from the response, and compares their commitments.",
      Reset: "Gives up an open run.",
    },
    messages: {
      "public-key": {
        about: "All that the reader needs to recognise the card.",
        fields: { matrixSeed: "Expands to the public matrix.", y: target },
      },
      commitments: {
        about: "The card binds itself to three values before it knows which two it must show.",
        fields: { salt: "Fresh for each run. It enters every hash, so no two runs share coins.", ...slots },
      },
      challenge: {
        about: "A card without the key can prepare for only two of the three challenges.",
        fields: { b: challenge },
      },
      response: {
        about: "The card opens two slots, and commits to the next round if there is one.",
        fields: {
          ρ0: "The random opening of slot 0.",
          ρ1: "The random opening of slot 1.",
          ρ2: "The random opening of slot 2.",
          ps: "The seed of the permutation σ.",
          ms: "The seed of the mask.",
          ...replies,
          ...Object.fromEntries(nextSlots),
        },
      },
    },
    checks: {
      ...COMMON_CHECKS,
      padding: "The spare bits after a packed vector are zero.",
      "challenge-range": "The challenge is 0, 1 or 2.",
      weight: "The permuted secret has exactly w ones.",
      "first-commitment": "The first opened slot matches its commitment.",
      "second-commitment": "The second opened slot matches its commitment.",
      "all-rounds": "Every round was challenged before the run ended.",
    },
  };
}
