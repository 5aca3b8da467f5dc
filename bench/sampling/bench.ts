import { buildNative } from "#native";
import * as v from "valibot";
import { toHex } from "../../common/bytes.js";
import { unique } from "../../common/collections.js";
import { AttestlabError, refuseArgument, refuseValue } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { SWEEP_OPTIONS } from "../../schemes/catalog/settings.js";
import { TERMS_OPTIONS } from "../../schemes/catalog/terms.js";
import { INPUT_OPTIONS, localInputs, type InputOptions } from "../../schemes/shared/local-inputs.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { standInPlayers, type StandIn } from "../../workers/player.js";
import { withWorkers, type Register } from "../../workers/remote.js";
import { withCounts } from "../counting/in-results.js";
import { BUILDS } from "../results/results.js";
import type { BenchBuild, BenchResults } from "../results/schema.js";
import { assembleResults, assembleWithPauses, type GivenEnvironment, type RunMetadata } from "./assemble.js";
import { readAgainst, withBaselines, type Against } from "./baseline.js";
import { chooseEntries } from "./entries.js";
import { joinFailures, PartialFailure } from "./failure.js";
import type { KeptRun } from "./sampler.js";
import type { BenchProgress } from "./schedule.js";
import { Session, type BenchEntry, type Plan, type TargetFailure } from "./session.js";
import { DisturbanceWatch } from "./watch.js";
import { startBenchWorker } from "./worker.js";

export type { BenchProgress };

export const DEFAULT_SECONDS = 1;
/** With no target named there are many, and the first table should come within a minute. */
export const SURVEY_SECONDS = 0.5;
export const MAX_SECONDS = 600;
const MOST_CHARACTERS = 200;

/** A page that is being left aborts with this reason, since it gets no further task to finish in. */
export const LEAVING = "The page is being left.";

const environmentOption = v.strictObject(
  {
    runtime: opt.text,
    system: opt.text,
    processor: opt.text,
    machine: v.nullish(opt.text),
    driver: v.nullish(opt.text),
  },
  "an object with any of runtime, system, processor, machine and driver",
) as v.GenericSchema<GivenEnvironment>;

const SHORT_TEXT = `text of at most ${MOST_CHARACTERS} characters`;
const shortText = v.optional(v.pipe(v.string(SHORT_TEXT), v.maxLength(MOST_CHARACTERS, SHORT_TEXT)));

/** These options apply to a benchmark whatever it times. */
export const SESSION_OPTIONS = {
  /** Each target is sampled for this long, after its warm-up. */
  seconds: opt.above0(MAX_SECONDS),
  /** The seed, any text, fixes the order of turns and every key and coin. By default one is drawn, and recorded. */
  seed: shortText,
  /** Reports show this name for the run. */
  label: shortText,
  /** @internal Replaces what is recorded of the runtime and the machine. */
  environment: v.optional(environmentOption),
  /** The stand-in plays its role in place of the core, in every target that it fits. */
  standIn: opt.unchecked<StandIn>(),
  signal: opt.signal,
  /**
   * With this, an abort gives what has been measured by then, marked as not complete, if there is any. A target that
   * fails lets the others finish, and the error then has their results as `partial`.
   */
  keepPartial: opt.flag,
  /** With false, the results have no exact counts, which take a few more runs of each target. */
  count: opt.flag,
  onProgress: opt.callback<(progress: BenchProgress) => void>(),
};

export const BENCH_OPTIONS = {
  ...SESSION_OPTIONS,
  ...INPUT_OPTIONS,
  ...SWEEP_OPTIONS,
  ...TERMS_OPTIONS,
  /** With false, the scalar build is timed. */
  simd: opt.flag,
  /** Each target is timed in each of these builds. "native" needs Node and a C compiler. */
  builds: opt.unchecked<readonly BenchBuild[]>(),
  /** Each target takes turns with itself from this folder of another attestlab, or from this module of its plug-in. */
  against: opt.unchecked<URL | Against>(),
};

export type SessionOptions = opt.OptionsOf<typeof SESSION_OPTIONS>;
export type BenchOptions = opt.OptionsOf<typeof BENCH_OPTIONS>;

/** A caller may ask for so many transcripts of each phase of each target, beside its times. */
interface TranscriptRequest {
  runs: number;
  onKept: (id: string, runs: KeptRun[]) => void;
}

function chooseBuilds({ builds, simd }: BenchOptions): BenchBuild[] {
  if (builds === undefined) return [chooseBuild(simd)];
  const given: unknown[] = [builds].flat();
  const isKnown = (build: unknown): build is BenchBuild => BUILDS.some((known) => known === build);
  if (given.length === 0 || !given.every(isKnown)) refuseValue("builds", `some of ${BUILDS.join(", ")}`, given.join());
  return unique(given.map((build) => (build === "simd" ? chooseBuild(simd) : build)));
}

/** Compiles what the native entries need. They are left out, with a warning, where that cannot be done. */
async function provideNative(
  entries: BenchEntry[],
  { signal, onProgress }: SessionOptions,
): Promise<Pick<RunMetadata, "compiler" | "skipped"> & { ready: BenchEntry[] }> {
  const ready = [];
  const reasons = new Set<string>();
  let compiler = null;
  for (const entry of entries) {
    if (entry.build !== "native") {
      ready.push(entry);
      continue;
    }
    onProgress?.({ stage: "loading", target: entry.id, fraction: 0 });
    const built = await buildNative(entry.target.scheme.binding.files(entry.target.choice).scalar, signal);
    if ("reason" in built) reasons.add(`The native build was skipped: ${built.reason}.`);
    else ready.push({ ...entry, nativeProgram: built.program });
    if ("compiler" in built) compiler = built.compiler;
  }
  if (ready.length === 0) throw new AttestlabError("UNMEASURABLE", [...reasons].join(" "));
  return { ready, compiler, skipped: [...reasons].map((message) => ({ kind: "skipped", message })) };
}

interface SessionsOutcome {
  /** The latest session comes first. */
  sessions: Session[];
  failures: TargetFailure[];
  /** This error stopped the benchmark, and was no target's fault. */
  stop?: { error: unknown };
}

/** A target may take the worker down with it. The others then start again in a new one, so that they stay comparable. */
async function runSessions(plan: Plan, register: Register): Promise<SessionsOutcome> {
  const outcome: SessionsOutcome = { sessions: [], failures: [] };
  const watch = register(new DisturbanceWatch());
  for (let { entries } = plan; entries.length > 0;) {
    const worker = register(startBenchWorker());
    const session = new Session({ ...plan, entries }, worker, watch);
    const stop = await session.run().catch((error: unknown) => ({ error }));
    worker.stop();
    outcome.sessions.unshift(session);
    outcome.failures.push(...session.failures);
    if (!stop) break;
    if (!plan.keepPartial) throw stop.error;
    if (stop.error !== session.failures.at(-1)?.error) return { ...outcome, stop };
    entries = entries.filter(({ id }) => !session.failures.some((failure) => failure.id === id));
  }
  return outcome;
}

/** Times entries whose ids differ. It counts them only if asked to. */
export async function benchEntries(
  entries: BenchEntry[],
  options: SessionOptions & InputOptions & Pick<RunMetadata, "terms"> & { skipped?: RunMetadata["skipped"] },
  transcripts?: TranscriptRequest,
): Promise<BenchResults> {
  const {
    seconds = DEFAULT_SECONDS,
    label = null,
    environment = {},
    standIn,
    signal,
    onProgress,
    keepPartial,
  } = options;
  const seed = options.seed ?? toHex(crypto.getRandomValues(new Uint8Array(8)));
  const inputs = localInputs(options);
  const { ready, compiler, skipped } = await provideNative(entries, options);
  const targets = ready.map(({ target }) => target);
  const substitutes = standInPlayers(standIn, targets);
  const cast = ready.map((entry, index) => ({ ...entry, substitute: substitutes[index] }));
  const ofCore = ready.filter(({ target }) => !target.scheme.script);
  const builds = unique((ofCore.length > 0 ? ofCore : ready).map(({ build }) => build));
  const plan = { entries: cast, seconds, seed, inputs, standIn, onProgress, keepPartial, keptRuns: transcripts?.runs };
  const metadata = {
    label,
    builds,
    environment,
    terms: options.terms,
    compiler,
    skipped: [...skipped, ...(options.skipped ?? [])],
  };

  return withWorkers(signal, async (register) => {
    const { sessions, failures, stop } = await runSessions(plan, register);
    const errors = failures.map(({ error }) => error);
    if (stop?.error instanceof AttestlabError && !signal?.aborted) errors.push(stop.error);
    else if (stop && !signal?.aborted) throw stop.error;
    const failure = joinFailures(errors);

    const assemble = signal?.reason === LEAVING ? assembleResults : assembleWithPauses;
    for (const session of sessions) {
      const timed = await assemble(session, { ...metadata, failures }, !stop);
      if (timed.targets.length === 0 && (failure ?? stop)) continue;
      const results = options.count && !stop ? await withCounts(timed, plan, register) : timed;
      for (const [{ id }, { keptRuns }] of session.profiles) transcripts?.onKept(id, keptRuns);
      if (failure) throw new PartialFailure(failure, results);
      return results;
    }
    throw failure ?? stop?.error;
  });
}

/** Times targets in a worker, by phase, role and step. With none named, it takes each scheme at 128 bits. */
export async function bench(
  patterns: string | readonly string[] = [],
  options: BenchOptions = {},
): Promise<BenchResults> {
  opt.check(BENCH_OPTIONS, options);
  const builds = chooseBuilds(options);
  const { against, standIn } = options;
  if (against !== undefined && (standIn || builds.includes("native"))) {
    refuseArgument("Two builds take turns only in WebAssembly, with no native build and no real TPM.");
  }
  const { entries: own, terms } = chooseEntries(patterns, options, builds);
  const { entries, skipped } =
    against === undefined ? { entries: own, skipped: [] } : await withBaselines(own, readAgainst(against));
  const seconds = options.seconds ?? ([patterns].flat().length === 0 ? SURVEY_SECONDS : DEFAULT_SECONDS);
  return benchEntries(entries, { ...options, seconds, terms, skipped, count: options.count ?? true });
}
