// The parameter sets of the code-based schemes. The code has length n and dimension n / 2.

export interface CodeSet {
  n: number;
  w: number;
  /** The field is GF(2^m). */
  m: number;
  hashBytes: number;
  primitives: "shake" | "fsb";
  rounds: { identify: number; sign: number };
  claimedBits: number | null;
  /** log2 of the bit operations that recover the key of a random matrix. Null for a user's own numbers. */
  keyRecoveryBits: number | null;
}

const OLDER = { hashBytes: 20, primitives: "fsb" } as const;
const PAPER = { hashBytes: 20, primitives: "shake" } as const;
const MODERN = { hashBytes: 32, primitives: "shake", claimedBits: null } as const;
const TOY = { hashBytes: 4, primitives: "shake", claimedBits: null } as const;

const rounds = (identify: number, sign = identify): Pick<CodeSet, "rounds"> => ({ rounds: { identify, sign } });

export const BINARY_SETS = {
  "paper-768": { n: 768, w: 76, m: 1, ...PAPER, ...rounds(28), claimedBits: 80, keyRecoveryBits: 88.3 },
  "modern-1280": { n: 1280, w: 132, m: 1, ...MODERN, ...rounds(219), keyRecoveryBits: 142.4 },
  "fsb-1024-32": { n: 1024, w: 32, m: 1, ...OLDER, ...rounds(28), claimedBits: 40, keyRecoveryBits: 46.5 },
  "fsb-1024-128": { n: 1024, w: 128, m: 1, ...OLDER, ...rounds(28), claimedBits: 107, keyRecoveryBits: 101.5 },
  toy: { n: 16, w: 2, m: 1, ...TOY, ...rounds(10), keyRecoveryBits: 6.9 },
} satisfies Record<string, CodeSet>;

export const Q_ARY_SETS = {
  "paper-144": { n: 144, w: 55, m: 8, ...PAPER, ...rounds(16), claimedBits: 81, keyRecoveryBits: 93.9 },
  "modern-256": { n: 256, w: 97, m: 8, ...MODERN, ...rounds(129, 156), keyRecoveryBits: 156.1 },
  "fsb-128": { n: 128, w: 49, m: 8, ...OLDER, ...rounds(16), claimedBits: 73, keyRecoveryBits: 84.9 },
  "fsb-256": { n: 256, w: 97, m: 8, ...OLDER, ...rounds(16), claimedBits: 143, keyRecoveryBits: 156.1 },
  toy: { n: 16, w: 3, m: 3, ...TOY, ...rounds(10), keyRecoveryBits: 9.1 },
} satisfies Record<string, CodeSet>;

/** Quasi-cyclic or quasi-dyadic. With neither, the matrix is random. */
export type MatrixOption = "qc" | "qd";
