import { COMMON_CHECKS, type Notes } from "../shared/notes.js";
import { OPENINGS, type Openings } from "./guide.js";

/** The four code-based schemes differ in these words. */
export interface Relation {
  title: string;
  /** This phrase completes "A card proves that it knows …". */
  knows: string;
  /** With a generator, y is a noisy codeword of n elements. Otherwise it is a syndrome of n / 2. */
  usesGenerator: boolean;
  assumption: string;
  isZeroKnowledge: boolean;
  target: string;
  slots: Record<string, string>;
  challenge: string;
  replies: Record<string, string>;
  openings: Openings;
}

const PERMUTATION_SEED = { ps: "The seed of the permutation σ." };
const SEEDS = { ...PERMUTATION_SEED, ms: "The seed of the mask." };
const SHUFFLED_SECRET = { t: "σ(s): the secret in an order that stays hidden. It shows only the weight." };
const MASK_SLOTS = { C1: "Commits to the random mask v.", C2: "Commits to v + σ(s), the masked and shuffled secret." };

export const STERN: Relation = {
  title: "Stern",
  openings: OPENINGS.stern,
  knows: "a light solution of a linear system over GF(2)",
  usesGenerator: false,
  assumption: "syndrome decoding",
  isZeroKnowledge: true,
  target: "The syndrome Hs of the secret s.",
  slots: { C0: "Commits to the permutation σ and to Hu, where u = σ⁻¹(v).", ...MASK_SLOTS },
  challenge: "0 asks for σ and v, 1 for σ and u + s, and 2 for v and σ(s).",
  replies: { ...SEEDS, z: "u + s: the secret under a mask that stays hidden.", ...SHUFFLED_SECRET },
};

export const VERON: Relation = {
  title: "Véron",
  openings: OPENINGS.veron,
  knows: "the light error in a noisy codeword",
  usesGenerator: true,
  assumption: "general decoding",
  isZeroKnowledge: false,
  target: "aG + s: the codeword of a secret message a, with the secret error s.",
  slots: {
    C0: "Commits to the permutation σ.",
    C1: "Commits to σ(uG + y), for a random message u.",
    C2: "Commits to σ((u + a)G).",
  },
  challenge: "0 asks for σ and u, 1 for σ and u + a, and 2 for the shuffled codeword and σ(s).",
  replies: {
    ...SEEDS,
    z: "u + a: the secret message under a mask that stays hidden.",
    c: "σ((u + a)G), a shuffled codeword. Its weight, beside that of c + t, depends slightly on s.",
    ...SHUFFLED_SECRET,
  },
};

export const VERON_JKPT: Relation = {
  ...VERON,
  title: "Véron, repaired",
  openings: OPENINGS.jkpt,
  knows: "the light error in a noisy codeword, under the uniform mask of Jain, Krenn, Pietrzak and Tentes",
  isZeroKnowledge: true,
  slots: { C0: "Commits to the permutation σ and to uG + f, where f = σ⁻¹(v).", ...MASK_SLOTS },
  challenge: "0 asks for σ and the masks, 1 for σ and the masked secrets, and 2 for v and σ(s).",
  replies: {
    ...SEEDS,
    z: "f + s: the secret error under a mask that stays hidden.",
    "z′": "u + a: the secret message, masked likewise.",
    ...SHUFFLED_SECRET,
  },
};

export const CVE: Relation = {
  title: "CVE",
  openings: OPENINGS.cve,
  knows: "a light solution of a linear system over a larger field, with five passes to a round",
  usesGenerator: false,
  assumption: "q-ary syndrome decoding",
  isZeroKnowledge: true,
  target: STERN.target,
  slots: {
    C0: "Commits to the map Π, which shuffles and scales, and to Hu, where u = Π⁻¹(v).",
    C1: "Commits to the random mask v and to t = Π(s).",
  },
  challenge: "0 asks for Π, and 1 for t.",
  replies: {
    ps: "The seed of the map Π.",
    support: "The w places where t = Π(s) is not zero.",
    values: "The values of t at those places.",
  },
};

const FSB_TABLES = "In an fsb set it also builds the tables of the hash and the generator, where the paper names none.";
const SALT = "Fresh for each run. It enters every hash, so no two runs share coins.";
const ALPHA = "A random element of the field, other than zero.";
const BETA = "v + αt: the shuffled and scaled secret under a mask.";

const KEY_PARTS = {
  "Key Generation": `Expands a 32-byte seed into the matrix and a secret of weight w, and computes y. ${FSB_TABLES}`,
  "Key Export": "Writes the public key again.",
  "Key Import": `Expands the matrix from the public key's seed. ${FSB_TABLES}`,
};

/** The plain twins have no SIMD, and build their tables before anything is timed. */
export const PLAIN_PARTS = {
  "Key Generation": "Expands a 32-byte seed into the matrix and a secret of weight w, and computes y.",
  "Key Import": "Expands the matrix from the public key's seed.",
  Commitment: "Draws a permutation and a mask, and hashes the slots.",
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
  const openings = Object.keys(slots).map((_, slot) => [`ρ${slot}`, `The random opening of slot ${slot}.`] as const);
  return { ...Object.fromEntries(openings), ...replies };
}

function replyChecks(relation: Relation): Record<string, string> {
  return {
    ...COMMON_CHECKS,
    padding: "A spare bit after a packed vector is not zero.",
    weight: "The shuffled secret does not have the weight w.",
    ...(hasFivePasses(relation) && { "nonzero-values": "One of the w values is zero." }),
  };
}

const FIVE_PASS_MESSAGES: Notes["messages"] = {
  scalar: {
    about: "A card without the key can answer both last challenges only if it guessed this one.",
    fields: { α: ALPHA },
  },
  blend: { about: "The card mixes its mask and its secret in the ratio that the reader chose.", fields: { β: BETA } },
};

function closedSlots({ slots }: Relation): Record<string, string> {
  return prefixed("The slot that this round leaves closed.", slots);
}

/** The option `parallel` sends these in place of each round's messages. */
function parallelMessages(relation: Relation): Notes["messages"] {
  const fivePasses = {
    scalars: { about: "The first challenges of all rounds.", fields: { α: ALPHA } },
    blends: { about: "The card answers them all at once.", fields: { β: BETA } },
  };
  return {
    digest: {
      about: "The card binds itself to every round at once.",
      fields: { salt: SALT, d: "The hash of the salt, the key and all rounds' commitments." },
    },
    ...(hasFivePasses(relation) && fivePasses),
    challenges: {
      about: "All at once. A reader could derive them from d, and no proof of zero knowledge covers such a reader.",
      fields: { b: `One for each round. ${relation.challenge}` },
    },
    responses: {
      about: "For each round, the card gives the closed slot's commitment and opens the others.",
      fields: { ...closedSlots(relation), ...responseFields(relation) },
    },
  };
}

export function identificationNotes(relation: Relation): Notes {
  const { slots, challenge } = relation;
  const fivePasses = hasFivePasses(relation);
  return {
    parts: {
      ...KEY_PARTS,
      Commitment: "Draws a permutation and a mask, and hashes the slots. With SIMD, two rounds are prepared at once.",
      Challenge: "Draws a challenge at random.",
      Response: "Answers a challenge. After the round's last, it erases the round.",
      Verification:
        "Rebuilds what the response opens, and compares the commitments, or with all rounds at once their hash.",
      Reset: "Gives up an open run.",
    },
    messages: {
      ...publicKey(relation),
      commitments: {
        about: "The card binds itself before it knows what it must show.",
        fields: { salt: SALT, ...slots },
      },
      ...(fivePasses && FIVE_PASS_MESSAGES),
      challenge: { about: "A card without the key cannot prepare for every value of it.", fields: { b: challenge } },
      response: {
        about: "The card opens all slots but one, and commits to the next round if there is one.",
        fields: { ...responseFields(relation), ...prefixed("Next round.", slots) },
      },
      ...parallelMessages(relation),
    },
    checks: {
      ...replyChecks(relation),
      ...(fivePasses && { "nonzero-alpha": "α is zero, which asks for the bare mask." }),
      "challenge-range": "The challenge is none of the values that the protocol has.",
      commitment: "An opened slot does not match its commitment.",
      digest: "The commitments of all rounds do not hash to d.",
      "all-rounds": "The run ended before every round was challenged.",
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
          ...closedSlots(relation),
          ...responseFields(relation),
        },
      },
    },
    checks: {
      ...replyChecks(relation),
      digest: "The commitments and the message do not hash to the d in the signature.",
    },
  };
}
