// The package's main entry. It imports alike in Node and in a bundler.
export { bench, type BenchOptions, type BenchProgress } from "../bench/sampling/bench.js";
export { benchAgain } from "../bench/sampling/again.js";
export { count, countAgain, countWasm, type CountOptions, type CountWasmOptions } from "../bench/counting/count.js";
export { instructionsOf, meterWasm } from "../bench/counting/meter.js";
export type { CountedTarget, CountResults, CountRow, Counts } from "../bench/results/counts-schema.js";
export {
  compareCounts,
  regressionsOf,
  type CountChange,
  type CountComparison,
} from "../bench/results/compare-counts.js";
export { compareBuilds } from "../bench/results/compare-builds.js";
export { compareResults, compareTargets, type Comparison, type Ratio } from "../bench/results/compare.js";
export { parseCounts, parseResults, serialiseResults } from "../bench/results/file.js";
export type {
  BenchResults,
  Environment,
  MeasuredTarget,
  ResultRow,
  StepTiming,
  Timing,
  Traffic,
} from "../bench/results/schema.js";
export { rawSamples, summarise, timeOf } from "../bench/results/summary.js";
export type { ReportFormat } from "../report/choices.js";
export { readRuns, report, type ReportOptions } from "../report/report.js";
export type { Facts, Family, Strength } from "../schemes/shared/definition.js";
export { addPlugin } from "../schemes/catalog/registry.js";
export { sweep, type Grid } from "../schemes/catalog/sweep.js";
export type { TargetInfo } from "../schemes/catalog/targets.js";
export { list } from "../schemes/catalog/terms.js";
export * from "../schemes/shared/exports.js";
export type { Delivery, Rejection, StepRecord } from "../workers/conductor.js";
export * from "../parties/index.js";
export type { Condition, Derivation, DerivedTable, OwnValues } from "../schemes/shared/definition.js";
export { params, type MessageSize, type ParamsOptions, type TargetParams } from "../workers/params.js";
export { run, type RunOptions, type RunResult } from "../workers/run.js";
export type { Message, Transcript } from "../workers/transcript.js";
export { drawDiagram } from "../report/diagram/diagram.js";
export * as classroom from "../classroom/index.js";
export {
  keygen,
  sign,
  verify,
  type KeygenOptions,
  type KeyPair,
  type MessageSource,
  type SigningOptions,
  type Verdict,
} from "../parties/signing/signing.js";
export { DEVICES, editDevice, resolveDevice } from "../sizing/devices/presets.js";
export type { Device, DeviceFile } from "../sizing/devices/device.js";
export {
  fit,
  fitVehicles,
  type FitOptions,
  type FitReport,
  type VehicleOptions,
  type VehicleReport,
} from "../sizing/fit/fit.js";
export { avrFigures, chipFigures, type FitProgress } from "../sizing/fit/emulation.js";
export { measureFit } from "../sizing/fit/measure.js";
export type { FitMeasurement } from "../sizing/fit/measurement.js";
export { modelFit, type FitResult } from "../sizing/fit/model.js";
export { modelVehicles, type VehicleResult } from "../sizing/fit/vehicles.js";
export { frameMessages, reassembleFrames, type Frame } from "../sizing/links/frames.js";
export type { Link, LinkFile } from "../sizing/links/link.js";
export { editLink, LINKS, resolveLink } from "../sizing/links/presets.js";
export type { ChipFigures as AvrFigures, ChipFigures, ChipName } from "../workers/chips/specification.js";
