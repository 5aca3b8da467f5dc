// From a session, finished or not, to its results.
import { describePlatform } from "#platform";
import { sha3_256 } from "js-sha3";
import { mean } from "simple-statistics";
import { toHex } from "../../common/bytes.js";
import { unique } from "../../common/collections.js";
import { describeTarget } from "../../schemes/catalog/targets.js";
import { RESULTS_FORMAT } from "../results/results.js";
import type { BenchResults, BenchWarning, Environment, MeasuredTarget } from "../results/schema.js";
import { summarise } from "../results/summary.js";
import { rounded } from "./sample-log.js";
import type { BenchEntry, Session, TargetFailure } from "./session.js";
import { noiseOf, warningsOf } from "./warnings.js";

/** A page cannot read package.json. A test holds the two equal. */
export const VERSION = "0.1.0";

const NATIVE_IMPLEMENTATION = "C, native";
const HASH_DIGITS = 16;

/** A page cannot know these facts about where it runs, so its driver gives them. */
export type GivenEnvironment = Partial<Pick<Environment, "runtime" | "system" | "processor" | "machine" | "driver">>;

export interface RunMetadata {
  label: string | null;
  builds: BenchResults["options"]["builds"];
  environment: GivenEnvironment;
  compiler: string | null;
  skipped: BenchWarning[];
  failures?: TargetFailure[];
  terms?: BenchResults["terms"];
}

function measuredTarget(
  session: Session,
  { id, target, build, baseline }: BenchEntry,
  index: number,
): MeasuredTarget[] {
  const own = session.schedules[index];
  const profile = own && session.profiles.get(own);
  if (!own || !profile) return [];
  const { scheme, choice } = target;
  const samples = own.log.finish(scheme.roles, session.engine.clockTickMs);
  if (samples.rounds.length === 0) return [];
  const { prices, moduleHash, codeBytes, coldStart, footprints } = profile;
  const info = describeTarget(target);
  const unitMs = mean(samples.referenceMs);
  const measured: MeasuredTarget = {
    id,
    ...info,
    title: scheme.title,
    ...(baseline && { baseline: { of: baseline.of, from: baseline.against.name } }),
    ...(build === "native" && { implementation: NATIVE_IMPLEMENTATION }),
    parameters: scheme.binding.params(choice),
    build: scheme.script ? null : build,
    publicKeyBytes: own.log.publicKeyBytes,
    ...{ moduleHash, codeBytes, coldStart, footprints },
    warmUp: { ...own.warmUp, ms: Math.round(own.warmUp.ms) },
    operationCosts: prices.map(({ name, variant, units }) => ({ name, variant, eachMs: rounded(units * unitMs) })),
    samples,
  };
  return [measured];
}

function assembleWithoutRows(session: Session, metadata: RunMetadata, ranToEnd: boolean): BenchResults {
  const { entries, seconds, seed, inputs, standIn } = session.plan;
  const { label, builds, compiler, skipped, terms } = metadata;
  const failures = (metadata.failures ?? []).map(({ id, error }) => ({ id, message: error.message }));
  const targets = entries.flatMap((entry, index) => measuredTarget(session, entry, index));
  const given = Object.entries(metadata.environment).filter(([, value]) => value !== undefined);
  const environment: Environment = {
    ...describePlatform(),
    driver: null,
    ...Object.fromEntries(given),
    build: builds[0] ?? "scalar",
    compiler,
    ...session.engine,
    noise: noiseOf(targets),
    date: session.date.toISOString(),
  };
  const moduleHashes = unique(targets.flatMap(({ moduleHash }) => moduleHash ?? [])).sort();
  return {
    format: RESULTS_FORMAT,
    origin: "measured",
    label,
    version: VERSION,
    buildHash: sha3_256([VERSION, ...moduleHashes].join(" ")).slice(0, HASH_DIGITS),
    seed,
    complete: ranToEnd && failures.length === 0,
    ...(failures.length > 0 && { failures }),
    ...(terms && { terms }),
    environment,
    options: {
      seconds,
      builds,
      messageBytes: inputs.message.length,
      messageHex: toHex(inputs.message),
      basenameHex: inputs.basename ? toHex(inputs.basename) : null,
      standIn: standIn?.label ?? null,
    },
    warnings: [
      ...failures.map(({ message }): BenchWarning => ({ kind: "skipped", message })),
      ...warningsOf({ environment, targets, complete: ranToEnd }, session.discarded),
      ...skipped,
    ],
    discardedTurns: session.discarded["hidden-tab"] + session.discarded["clock-jump"],
    results: [],
    targets,
  };
}

export function assembleResults(session: Session, metadata: RunMetadata, ranToEnd: boolean): BenchResults {
  const file = assembleWithoutRows(session, metadata, ranToEnd);
  return { ...file, results: summarise(file.targets, file.environment.clockTickMs) };
}

/** The rows of twenty targets take a page's main thread too long at once, so other tasks get a turn after each. */
export async function assembleWithPauses(
  session: Session,
  metadata: RunMetadata,
  ranToEnd: boolean,
): Promise<BenchResults> {
  const file = assembleWithoutRows(session, metadata, ranToEnd);
  for (const target of file.targets) {
    await new Promise((resolve) => setTimeout(resolve));
    file.results.push(...summarise([target], file.environment.clockTickMs));
  }
  return file;
}
