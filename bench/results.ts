// The types of the results file. results-schema.ts describes each field.
import type { InferOutput } from "valibot";
import type * as schema from "./results-schema.js";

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

export type Timing = InferOutput<typeof schema.timingSchema>;
export type StepTiming = InferOutput<typeof schema.stepSchema>;
export type Traffic = InferOutput<typeof schema.trafficSchema>;
export type OperationShare = InferOutput<typeof schema.operationSchema>;
export type ResultRow = InferOutput<typeof schema.rowSchema>;
export type PhaseSamples = InferOutput<typeof schema.phaseSamplesSchema>;
export type Samples = InferOutput<typeof schema.samplesSchema>;
export type Footprint = InferOutput<typeof schema.footprintSchema>;
export type MeasuredTarget = InferOutput<typeof schema.targetSchema>;
export type Environment = InferOutput<typeof schema.environmentSchema>;
export type BenchWarning = InferOutput<typeof schema.warningSchema>;
export type BenchResults = InferOutput<typeof schema.resultsSchema>;
export type BenchBuild = Environment["build"];
