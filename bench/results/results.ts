// The names that a results file uses. schema.ts describes each field, and is loaded only by what reads a file.

export const RESULTS_FORMAT = "attestlab-results/1";

/** The row that adds up every role of a phase. */
export const ALL_ROLES = "all";

export const BUILDS = ["simd", "scalar", "native"] as const;

export const WARNING_KINDS = [
  "coarse-clock",
  "hidden-tab",
  "clock-jump",
  "noisy-machine",
  "baseline-compiler",
  "not-warm",
  "few-samples",
  "skipped",
  "interrupted",
] as const;
