// The package's main entry. It imports alike in Node and in a bundler.
export { bench, type BenchOptions, type BenchProgress } from "../bench/bench.js";
export { benchAgain } from "../bench/again.js";
export { compareResults, compareTargets, type Comparison, type Ratio } from "../bench/compare.js";
export { parseResults, serialiseResults } from "../bench/results-file.js";
export type {
  BenchResults,
  Environment,
  MeasuredTarget,
  ResultRow,
  StepTiming,
  Timing,
  Traffic,
} from "../bench/results.js";
export { rawSamples, summarise, timeOf } from "../bench/summary.js";
export type { ReportFormat } from "../bench/report/choices.js";
export { readRuns, report, type ReportOptions } from "../bench/report/report.js";
export type { Facts, Family, Strength } from "../schemes/definition.js";
export { addPlugin } from "../schemes/registry.js";
export { sweep, type Grid } from "../schemes/sweep.js";
export { list, type TargetInfo } from "../schemes/targets.js";
export * from "../wasm/bindings/common-exports.js";
export type { Delivery, Rejection, StepRecord } from "../workers/conductor.js";
export * from "../workers/play/index.js";
export type { Condition, Derivation, DerivedTable, OwnValues } from "../schemes/derivation.js";
export { params, type MessageSize, type ParamsOptions, type TargetParams } from "../workers/params.js";
export { run, type RunOptions, type RunResult } from "../workers/run.js";
export type { Message, Transcript } from "../workers/transcript.js";
export { drawDiagram } from "../bench/diagram/diagram.js";
export * as classroom from "../schemes/classroom/index.js";
export type { MessageSource } from "./signing/message-source.js";
export {
  keygen,
  sign,
  verify,
  type KeygenOptions,
  type KeyPair,
  type SigningOptions,
  type Verdict,
} from "./signing/signing.js";
export { DEVICES, editDevice, resolveDevice } from "../bench/devices/presets.js";
export type { Device, DeviceFile } from "../bench/devices/device.js";
export {
  fit,
  fitVehicles,
  type FitOptions,
  type FitReport,
  type VehicleOptions,
  type VehicleReport,
} from "../bench/fit/fit.js";
export { avrFigures, measureFit, type FitProgress } from "../bench/fit/measure.js";
export type { FitMeasurement } from "../bench/fit/measurement.js";
export { modelFit, type FitResult } from "../bench/fit/model.js";
export { modelVehicles, type VehicleResult } from "../bench/fit/vehicles.js";
export { frameMessages, reassembleFrames, type Frame } from "../bench/links/frames.js";
export type { Link, LinkFile } from "../bench/links/link.js";
export { editLink, LINKS, resolveLink } from "../bench/links/presets.js";
export type { AvrFigures } from "../workers/avr/specification.js";
