// The package's main entry. It imports alike in Node and in a bundler.
export { bench, type BenchOptions, type BenchProgress } from "../bench/bench.js";
export type { BenchResults, Environment, ResultRow, StepTiming, Timing, Traffic } from "../bench/results.js";
export type { Facts, Family, Strength } from "../schemes/definition.js";
export { list, type TargetInfo } from "../schemes/targets.js";
export * from "../wasm/bindings/common-exports.js";
export type { Delivery, Rejection, StepRecord } from "../workers/conductor.js";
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
