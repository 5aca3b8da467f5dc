import type { TargetInfo } from "../schemes/targets.js";
import type { Settings } from "../wasm/bindings/binding.js";
import type { Build } from "../wasm/bindings/loader.js";

export const RESULTS_FORMAT = "attestlab-results/1";

/** The row that adds up every role of a phase. */
export const ALL_ROLES = "all";

/** Times are for one run of the phase. */
export interface Timing {
  meanMs: number;
  /** Of the samples. With a coarse clock each is the mean of several runs. */
  medianMs: number;
  minMs: number;
  /** The tail of single runs. Null if the clock was too coarse to time each run by itself. */
  p95Ms: number | null;
  p99Ms: number | null;
  samples: number;
  /** True if it gathered less than one sample's worth of ticks. Then the figures say little. */
  belowResolution: boolean;
}

export interface StepTiming extends Timing {
  /** The name that the scheme's paper uses. */
  name: string;
  /** How often it occurs in a run of the phase. */
  timesPerRun: number;
}

/** The mean traffic in one direction, for one run of the phase. */
export interface Traffic {
  from: string;
  to: string;
  messages: number;
  bytes: number;
}

export interface ResultRow extends Timing {
  target: string;
  /** Those that were given. A sweep has the same target under several. */
  settings: Settings;
  phase: string;
  role: string;
  /** Whether the phase recurs in use, rather than once for each set of roles. */
  repeats: boolean;
  runs: number;
  /** On the row for "all" of a phase that retries. */
  attempts?: { mean: number; p95: number; max: number };
  /** For "all", both are the phase's whole traffic. */
  sentBytes: number;
  receivedBytes: number;
  /** The traffic that this role takes part in. */
  traffic: Traffic[];
  /** Empty for "all". */
  steps: StepTiming[];
  /** The role's WebAssembly memory; for "all", the largest. */
  memoryBytes: number;
  /** If the row includes the time of something outside the core, such as a real TPM: what that is. */
  playedBy?: string;
}

export interface Environment {
  runtime: string;
  system: string;
  processor: string;
  build: Build;
  clockTickMs: number;
  date: string;
}

export interface BenchResults {
  format: typeof RESULTS_FORMAT;
  /** Every figure here was measured on this machine, and in software unless its row has `playedBy`. */
  origin: "measured";
  environment: Environment;
  settings: { seconds: number; messageBytes: number; basename: boolean };
  targets: TargetInfo[];
  results: ResultRow[];
}
