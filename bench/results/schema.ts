// The results file, defined once. Its types, its reader and its JSON Schema all follow from this.
import * as v from "valibot";
import { countsSchema } from "./counts-schema.js";
import { about, amount, amounts, build, fieldsOf, flag, hex, known, peaks, settings, text } from "./fields.js";
import { RESULTS_FORMAT, TRAFFIC, WARNING_KINDS } from "./results.js";

const interval = v.object({ lowMs: amount, highMs: amount });

const timing = {
  meanMs: about("For one run of the phase, over every run. Lower is faster.", amount),
  interval: about("95%, for the mean. Null with too few turns.", v.nullable(interval)),
  medianMs: amount,
  minMs: amount,
  p95Ms: about("Of single runs. Null if too few were timed singly: batches would hide the tail.", known),
  p99Ms: known,
  samples: about("How many lie behind the median and the minimum.", amount),
  sampleKind: about("Whether those are single runs, or the means of batches of runs.", v.picklist(["runs", "batches"])),
  belowResolution: about("True if it gathered fewer than 100 ticks of the clock in all.", flag),
};

const stepSchema = v.object({ name: text, timesPerRun: amount, ...timing });
const trafficSchema = v.object({ from: text, to: text, messages: amount, bytes: amount });

const operationSchema = about(
  "Counted operations times their separately measured cost. The share is of the row's mean, and is modelled.",
  v.object({ name: text, perRun: amount, eachMs: amount, share: amount }),
);

const rowSchema = v.object({
  id: about("That of an entry of targets.", text),
  target: text,
  settings,
  phase: text,
  role: about('A role, or "all" for their sum.', text),
  repeats: about("Whether the phase is part of each use, rather than done once or in place of another.", flag),
  ...timing,
  runs: amount,
  attempts: v.optional(
    about('For "all", in a phase that retries.', v.object({ mean: amount, p95: amount, max: amount })),
  ),
  ...fieldsOf(TRAFFIC, amount),
  traffic: v.array(trafficSchema),
  steps: about('The named parts of a role\'s work. Empty for "all".', v.array(stepSchema)),
  operations: v.array(operationSchema),
  ...peaks,
  playedBy: v.optional(about("Present if the time includes something outside the core, such as a real TPM.", text)),
});

const phaseSamplesSchema = v.object({
  phase: text,
  repeats: flag,
  timedOnce: about("True for a phase too slow to sample. Its lists then have one entry, outside the turns.", flag),
  runs: about("In each turn.", amounts),
  roles: v.array(
    v.object({
      role: text,
      parts: v.array(v.object({ name: text, times: amount, ms: about("The total in each turn.", amounts) })),
      singleMs: about("Single runs, evenly thinned. Empty if the clock was too coarse for them.", amounts),
      operations: about("Counts over all runs.", v.array(v.object({ name: text, variant: amount, count: amount }))),
    }),
  ),
  traffic: about("Totals over all runs.", v.array(trafficSchema)),
  attempts: about("Entry n is the number of runs that took n attempts. Empty if it never retries.", amounts),
});

const samplesSchema = v.object({
  rounds: about("The round of each turn. Targets of one file take their turns of a round side by side.", amounts),
  atMs: about("When each turn began, from the start of the benchmark.", amounts),
  referenceMs: about("The time of a fixed kernel within each turn, which follows the machine's speed.", amounts),
  phases: v.array(phaseSamplesSchema),
});

const footprintSchema = v.object({
  role: text,
  ...peaks,
  stateBytes: about("What it saves once it is ready for use: its keys and credentials.", known),
  playedBy: v.optional(text),
});

const targetSchema = v.object({
  id: about("Unique in the file: the name, its settings, and its build if the file has several.", text),
  target: text,
  scheme: text,
  title: v.optional(about("The scheme's name in print.", text)),
  family: v.picklist(["daa", "identification", "signature", "primitive"]),
  roles: v.array(text),
  phases: v.array(text),
  settings: about("Those that were given. A sweep has one target under several.", settings),
  parameters: about("What its roles were created with.", v.record(text, v.union([text, v.number()]))),
  facts: v.object({
    rounds: v.optional(amount),
    soundnessBits: v.optional(about("An impersonator succeeds with odds 2^-soundnessBits.", amount)),
    publicKeyBytes: v.optional(amount),
    matrixBytes: v.optional(amount),
    forgeable: v.optional(flag),
  }),
  strength: about(
    "Null for a building block.",
    v.nullable(
      v.object({
        level: v.picklist(["strong", "unreviewed", "weak", "broken", "unknown"]),
        label: v.optional(text),
        claimedBits: known,
        estimatedBits: known,
        method: text,
        warning: v.nullable(text),
      }),
    ),
  ),
  traits: v.nullable(
    v.object({
      assumption: text,
      postQuantum: flag,
      constantTime: v.optional(about("Whether it passed the constant-time test. If absent, it had not.", flag)),
      zeroKnowledge: v.nullable(v.picklist(["yes", "honest-verifier", "no"])),
    }),
  ),
  implementation: text,
  plugin: v.optional(about("The file that it came from, as the user named it.", text)),
  baseline: v.optional(
    about("Present if it is another build's version of the target with that id.", v.object({ of: text, from: text })),
  ),
  build: about("Null if it is not played by the C core.", v.nullable(build)),
  moduleHash: about("Of the sources and flags of its module.", v.nullable(text)),
  codeBytes: about("Of its module, which holds every role.", known),
  publicKeyBytes: about('Of the message "public-key", as it was sent.', known),
  coldStart: v.nullable(
    v.object({
      loadMs: about("Compiling its module and starting an instance for each role.", amount),
      firstUseMs: about("The first run of the phases that recur, before any warm-up.", amount),
    }),
  ),
  warmUp: v.object({ ms: amount, settled: about("Whether its times had stopped falling.", flag) }),
  footprints: v.array(footprintSchema),
  operationCosts: v.array(v.object({ name: text, variant: about("It stands for a size.", amount), eachMs: amount })),
  counts: v.optional(about("Its exact cost on fixed seeds, as the command count gives it.", countsSchema)),
  samples: samplesSchema,
});

const environmentSchema = v.object({
  runtime: text,
  system: text,
  processor: text,
  cores: known,
  machine: about("Equal in files from one machine. Null if that is not known, as in a page.", v.nullable(text)),
  driver: about("What drove the browser, if anything did.", v.nullable(text)),
  build: about("The first of the builds.", build),
  compiler: about("Of the native build, with its flags.", v.nullable(text)),
  clockTickMs: amount,
  canaryRatio: about("About 1 if WebAssembly is optimised, and 3 or more in a baseline compiler.", amount),
  noise: about("The standard deviation of the reference kernel over the run, over its mean.", amount),
  date: v.pipe(text, v.isoTimestamp()),
});

const warningSchema = v.object({ kind: v.picklist(WARNING_KINDS), message: text });

type Target = v.InferOutput<typeof targetSchema>;

function hasEvenLists({ samples }: Target): boolean {
  const turns = samples.rounds.length;
  const phasesAreEven = samples.phases.every(({ timedOnce, runs, roles }) => {
    const lists = [runs, ...roles.flatMap(({ parts }) => parts.map(({ ms }) => ms))];
    return lists.every(({ length }) => length === (timedOnce ? 1 : turns));
  });
  return phasesAreEven && samples.atMs.length === turns && samples.referenceMs.length === turns;
}

export const resultsSchema = v.object({
  format: v.literal(RESULTS_FORMAT),
  origin: v.literal("measured"),
  label: about("The user's name for this run.", v.nullable(text)),
  version: about("Of attestlab.", text),
  buildHash: about("Of the hashes of every module that was timed.", text),
  seed: about("It fixes the order of turns, and every key and coin.", text),
  complete: about("False if it was interrupted, or if a target failed.", flag),
  failures: v.optional(
    about("The targets that failed. Each is also a warning.", v.array(v.object({ id: text, message: text }))),
  ),
  terms: v.optional(
    about(
      "Present if targets were chosen by their strength, with the schemes that have no such set.",
      v.object({ strengthBits: amount, leftOut: v.array(v.object({ scheme: text, reason: text })) }),
    ),
  ),
  environment: environmentSchema,
  options: v.object({
    seconds: amount,
    builds: v.array(build),
    messageBytes: amount,
    messageHex: hex,
    basenameHex: v.nullable(hex),
    standIn: v.nullable(text),
  }),
  warnings: v.array(warningSchema),
  discardedTurns: about("Turns that a hidden tab or a jump of the clock spoilt. Each was repeated.", amount),
  loopback: v.optional(about("What bench --loopback adds.", v.unknown())),
  results: about("Derived from the samples of the targets.", v.array(rowSchema)),
  targets: v.pipe(
    v.array(v.pipe(targetSchema, v.check(hasEvenLists, "its lists of samples differ in length"))),
    v.check((targets) => new Set(targets.map(({ id }) => id)).size === targets.length, "two have the same id"),
  ),
});

export type Timing = v.InferOutput<v.ObjectSchema<typeof timing, undefined>>;
export type StepTiming = v.InferOutput<typeof stepSchema>;
export type Traffic = v.InferOutput<typeof trafficSchema>;
export type OperationShare = v.InferOutput<typeof operationSchema>;
export type ResultRow = v.InferOutput<typeof rowSchema>;
export type PhaseSamples = v.InferOutput<typeof phaseSamplesSchema>;
export type Samples = v.InferOutput<typeof samplesSchema>;
export type Footprint = v.InferOutput<typeof footprintSchema>;
export type MeasuredTarget = v.InferOutput<typeof targetSchema>;
export type Environment = v.InferOutput<typeof environmentSchema>;
export type BenchWarning = v.InferOutput<typeof warningSchema>;
export type BenchResults = v.InferOutput<typeof resultsSchema>;
export type BenchBuild = Environment["build"];
