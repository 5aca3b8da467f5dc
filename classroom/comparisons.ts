// Questions that a few targets answer side by side. Every one of them has 128 bits or more.

export interface Comparison {
  title: string;
  question: string;
  targets: readonly string[];
  /** These keys of the address put the same question to the view Fit. */
  sizing?: Record<string, string>;
}

/** The page opens on the first, so that one must be quick to fetch and to run. */
export const COMPARISONS: readonly [Comparison, ...Comparison[]] = [
  {
    title: "From GLP to ML-DSA",
    question: "Both hide a short key under a mask, and start again when it slips. What did the standard save?",
    targets: ["glp/modern-1024", "ml-dsa/44"],
  },
  {
    title: "From CVE to CROSS",
    question: "Both sign with many rounds of five passes. How much smaller is the descendant, and at what price?",
    targets: ["cve-sig/modern-256", "cross/rsdp-128-fast"],
  },
  {
    title: "A card at the gate",
    question: "A gate allows half a second. What must a card send, today and after the quantum computer?",
    targets: ["ecdsa/p256", "ml-dsa/44", "cve/modern-256"],
    sizing: { link: "contactless-848", device: "cortex-m0", budget: "500" },
  },
  {
    title: "Attestation from RSA to lattices",
    question: "Three generations prove the same thing. Which role does the work, and what crosses the network?",
    targets: ["rsa-daa/3072", "ecc-daa/bls12-381+hardened", "v-ldaa/sound"],
    sizing: { scenario: "tpm" },
  },
];
