// What differs in words between the four code-based schemes.
import { OPENINGS, type Openings } from "./guide.js";

export interface Relation {
  title: string;
  /** Completes "A card proves that it knows …". */
  knows: string;
  /** Is y a noisy codeword of n elements, rather than a syndrome of n / 2? */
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
