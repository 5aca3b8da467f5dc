import type { Notes } from "../shared/definition.js";
import { COMMON_CHECKS } from "../shared/notes.js";
import type { Relation } from "./relations.js";

const OLDER_TABLES =
  "In an fsb set it also builds the tables of the hash and the generator, where the paper names none.";
const BETA = "v + αt: the shuffled and scaled secret under a mask.";

const KEY_PARTS = {
  "Key Generation": `Expands a 32-byte seed into the matrix and a secret of weight w, and computes y. ${OLDER_TABLES}`,
  "Key Export": "Writes the public key again.",
  "Key Import": `Expands the matrix from the public key's seed. ${OLDER_TABLES}`,
};

const hasFivePasses = ({ slots }: Relation): boolean => Object.keys(slots).length === 2;

function prefixed(prefix: string, sentences: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(sentences).map(([name, sentence]) => [name, `${prefix} ${sentence}`]));
}

function publicKey({ target }: Relation): Notes["messages"] {
  const fields = { matrixSeed: "Expands to the public matrix.", y: target };
  return { "public-key": { about: "All that the reader needs to recognise the card.", fields } };
}

function responseFields({ slots, replies }: Relation): Record<string, string> {
  const openings = Object.keys(slots).map((_, slot): [string, string] => [
    `ρ${slot}`,
    `The random opening of slot ${slot}.`,
  ]);
  return { ...Object.fromEntries(openings), ...replies };
}

function replyChecks(relation: Relation): Record<string, string> {
  return {
    ...COMMON_CHECKS,
    padding: "The spare bits after a packed vector are zero.",
    weight: "The shuffled secret has exactly w places that are not zero.",
    ...(hasFivePasses(relation) && { "nonzero-values": "None of the w values is zero." }),
  };
}

const FIVE_PASS_MESSAGES: Notes["messages"] = {
  scalar: {
    about: "A card without the key can answer both last challenges only if it guessed this one.",
    fields: { α: "A random element of the field, other than zero." },
  },
  blend: { about: "The card mixes its mask and its secret in the ratio that the reader chose.", fields: { β: BETA } },
};

export function identificationNotes(relation: Relation): Notes {
  const { slots, challenge } = relation;
  const fivePasses = hasFivePasses(relation);
  return {
    parts: {
      ...KEY_PARTS,
      Commitment: "Draws a permutation and a mask, and hashes the slots. With SIMD, two rounds are prepared at once.",
      Challenge: "Draws a challenge at random.",
      Response: "Answers a challenge. After the round's last, it erases the round.",
      Verification: "Rebuilds what the response opens, and compares the commitments.",
      Reset: "Gives up an open run.",
    },
    messages: {
      ...publicKey(relation),
      commitments: {
        about: "The card binds itself before it knows what it must show.",
        fields: { salt: "Fresh for each run. It enters every hash, so no two runs share coins.", ...slots },
      },
      ...(fivePasses && FIVE_PASS_MESSAGES),
      challenge: { about: "A card without the key cannot prepare for every value of it.", fields: { b: challenge } },
      response: {
        about: "The card opens all slots but one, and commits to the next round if there is one.",
        fields: { ...responseFields(relation), ...prefixed("Next round.", slots) },
      },
    },
    checks: {
      ...replyChecks(relation),
      ...(fivePasses && { "nonzero-alpha": "α is not zero, which would ask for the bare mask." }),
      "challenge-range": "The challenge is one of the values that the protocol has.",
      commitment: "Each opened slot matches its commitment.",
      "all-rounds": "Every round was challenged before the run ended.",
    },
  };
}

export function signatureNotes(relation: Relation): Notes {
  return {
    parts: {
      ...KEY_PARTS,
      "Message Hash": "Hashes the salt, the key and the message, in one pass.",
      Signing: "Prepares every round, draws the challenges from a hash of the commitments, and answers them.",
      Verification:
        "Rebuilds the opened commitments, with SIMD for two rounds at once, and compares their hash with d.",
    },
    messages: {
      ...publicKey(relation),
      signature: {
        about: "A whole identification, in which a hash plays the reader.",
        fields: {
          salt: "Fresh for each signature. It enters every hash.",
          d: "The hash of the message's digest and of all commitments. The challenges follow from it.",
          ...(hasFivePasses(relation) && { β: BETA }),
          ...prefixed("The slot that this round leaves closed.", relation.slots),
          ...responseFields(relation),
        },
      },
    },
    checks: { ...replyChecks(relation), digest: "The commitments and the message hash to the d in the signature." },
  };
}
