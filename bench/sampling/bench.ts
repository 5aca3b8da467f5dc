import { buildNative } from "#native";
import * as v from "valibot";
import { AttestlabError } from "../../common/errors.js";
import { toHex } from "../../common/hex.js";
import {
  checkOptions,
  optional,
  optionalAbove0,
  optionalCallback,
  optionalFlag,
  optionalSignal,
  optionalText,
  type OptionsOf,
} from "../../common/options.js";
import { refuseValue } from "../../common/setting.js";
import { formatTarget } from "../../schemes/catalog/describe.js";
import { SWEEP_OPTIONS, sweepSettings } from "../../schemes/catalog/settings.js";
import { selectTargets, type Target } from "../../schemes/catalog/targets.js";
import { INPUT_OPTIONS, localInputs, type InputOptions } from "../../schemes/shared/local-inputs.js";
import { chooseBuild } from "../../wasm/bindings/loader.js";
import { standInPlayers, type StandIn } from "../../workers/player.js";
import { RemoteWorker, withWorkers, type Register } from "../../workers/remote.js";
import type { WorkerScript } from "../../workers/threads/thread.js";
import { BUILDS } from "../results/results.js";
import type { BenchBuild, BenchResults } from "../results/schema.js";
import { assembleResults, assembleWithPauses, type Circumstances, type GivenEnvironment } from "./assemble.js";
import type { BenchService } from "./bench-worker.js";
import { joinFailures, PartialFailure } from "./failure.js";
import type { KeptRun } from "./sampler.js";
import type { BenchProgress } from "./schedule.js";
import { Session, type BenchEntry, type Plan, type TargetFailure } from "./session.js";
import { Watch } from "./watch.js";

export type { BenchProgress };

export const DEFAULT_SECONDS = 1;
export const MAX_SECONDS = 600;
const MOST_CHARACTERS = 200;

/** The reason for an abort by a page that is being left, and so gets no further task to finish in. */
export const LEAVING = "The page is being left.";

const BENCH_WORKER: WorkerScript = {
  file: "./bench-worker.js",
  base: import.meta.url,
  inBrowser: (name) => new Worker(new URL("./bench-worker.js", import.meta.url), { type: "module", name }),
};

const environmentOption = v.strictObject(
  {
    runtime: optionalText,
    system: optionalText,
    processor: optionalText,
    machine: v.nullish(optionalText),
    driver: v.nullish(optionalText),
  },
  "an object with any of runtime, system, processor, machine and driver",
) as v.GenericSchema<GivenEnvironment>;

const SHORT_TEXT = `text of at most ${MOST_CHARACTERS} characters`;
const shortText = v.optional(v.pipe(v.string(SHORT_TEXT), v.maxLength(MOST_CHARACTERS, SHORT_TEXT)));

/** These say how a benchmark is held, whatever it times. */
export const SESSION_OPTIONS = {
  /** The time to sample each target for, after its warm-up. */
  seconds: optionalAbove0(MAX_SECONDS),
  /** Any text. It fixes the order of turns and every key and coin. By default one is drawn, and recorded. */
  seed: shortText,
  /** A name for this run, which reports show. */
  label: shortText,
  /** @internal Replaces what is recorded of the runtime and the machine. */
  environment: v.optional(environmentOption),
  /** Plays its role in place of the core, in every target that it fits. */
  standIn: optional<StandIn>(),
  signal: optionalSignal,
  /**
   * With this, an abort gives what has been measured by then, marked as not complete, if there is any. A target that
   * fails lets the others finish, and the error then has their results as `partial`.
   */
  keepPartial: optionalFlag,
  onProgress: optionalCallback<(progress: BenchProgress) => void>(),
};

const BENCH_OPTIONS = {
  ...SESSION_OPTIONS,
  ...INPUT_OPTIONS,
  ...SWEEP_OPTIONS,
  /** False picks the scalar build. */
  simd: optionalFlag,
  /** Times each target in each of these. "native" needs Node and a C compiler. */
  builds: optional<readonly BenchBuild[]>(),
};

export type SessionOptions = OptionsOf<typeof SESSION_OPTIONS>;
export type BenchOptions = OptionsOf<typeof BENCH_OPTIONS>;

/** Asks for so many transcripts of each phase of each target, beside its times. */
interface Keeping {
  runs: number;
  onKept: (id: string, runs: KeptRun[]) => void;
}

function chooseBuilds({ builds, simd }: BenchOptions): BenchBuild[] {
  if (builds === undefined) return [chooseBuild(simd)];
  const given: unknown[] = [builds].flat();
  const isKnown = (build: unknown): build is BenchBuild => BUILDS.some((known) => known === build);
  if (given.length === 0 || !given.every(isKnown)) refuseValue("builds", `some of ${BUILDS.join(", ")}`, given.join());
  return [...new Set(given.map((build) => (build === "simd" ? chooseBuild(simd) : build)))];
}

/** A script is the same in every build, so it has one entry. */
function entriesOf(target: Target, builds: BenchBuild[]): BenchEntry[] {
  const name = formatTarget({ target: target.name, settings: target.choice.settings ?? {} });
  if (target.scheme.script) return [{ id: name, target, build: builds[0] === "scalar" ? "scalar" : chooseBuild() }];
  return builds.map((build, at) => ({ id: at === 0 ? name : `${name} (${build})`, target, build }));
}

/** Compiles what the native entries need. They are left out, with a warning, where that cannot be done. */
async function provideNative(
  entries: BenchEntry[],
  { signal, onProgress }: SessionOptions,
): Promise<Pick<Circumstances, "compiler" | "skipped"> & { ready: BenchEntry[] }> {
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

interface Ending {
  /** The latest first. */
  sessions: Session[];
  failures: TargetFailure[];
  /** What stopped it, if that was no target's fault. */
  stop?: { error: unknown };
}

/** A target may take the worker down with it. The others then start again in a new one, so that they stay comparable. */
async function holdSessions(plan: Plan, register: Register): Promise<Ending> {
  const ending: Ending = { sessions: [], failures: [] };
  const watch = register(new Watch());
  for (let { entries } = plan; entries.length > 0;) {
    const worker = register(new RemoteWorker<BenchService>(BENCH_WORKER, "benchmark"));
    const session = new Session({ ...plan, entries }, worker, watch);
    const stop = await session.run().catch((error: unknown) => ({ error }));
    worker.stop();
    ending.sessions.unshift(session);
    ending.failures.push(...session.failures);
    if (!stop) break;
    if (!plan.outlivesFailures) throw stop.error;
    if (stop.error !== session.failures.at(-1)?.error) return { ...ending, stop };
    entries = entries.filter(({ id }) => !session.failures.some((failure) => failure.id === id));
  }
  return ending;
}

/** Times entries whose ids differ. */
export async function benchEntries(
  entries: BenchEntry[],
  options: SessionOptions & InputOptions,
  keeping?: Keeping,
): Promise<BenchResults> {
  const { seconds = DEFAULT_SECONDS, label = null, environment = {}, standIn, signal, onProgress } = options;
  const seed = options.seed ?? toHex(crypto.getRandomValues(new Uint8Array(8)));
  const inputs = localInputs(options);
  const { ready, ...native } = await provideNative(entries, options);
  const targets = ready.map(({ target }) => target);
  const substitutes = standInPlayers(standIn, targets);
  const cast = ready.map((entry, index) => ({ ...entry, substitute: substitutes[index] }));
  const ofCore = ready.filter(({ target }) => !target.scheme.script);
  const builds = [...new Set((ofCore.length > 0 ? ofCore : ready).map(({ build }) => build))];
  const circumstances = { label, builds, environment, ...native };

  return withWorkers(signal, async (register) => {
    const plan = {
      entries: cast,
      seconds,
      seed,
      inputs,
      standIn,
      onProgress,
      outlivesFailures: options.keepPartial,
      keptRuns: keeping?.runs,
    };
    const { sessions, failures, stop } = await holdSessions(plan, register);
    const errors = failures.map(({ error }) => error);
    if (stop?.error instanceof AttestlabError && !signal?.aborted) errors.push(stop.error);
    else if (stop && !signal?.aborted) throw stop.error;
    const failure = joinFailures(errors);

    const assemble = signal?.reason === LEAVING ? assembleResults : assembleWithPauses;
    for (const session of sessions) {
      const results = await assemble(session, { ...circumstances, failures }, !stop);
      if (results.targets.length === 0 && (failure ?? stop)) continue;
      for (const [{ id }, { keptRuns }] of session.profiles) keeping?.onKept(id, keptRuns);
      if (failure) throw new PartialFailure(failure, results);
      return results;
    }
    throw failure ?? stop?.error;
  });
}

/** Times targets in a worker, by phase, role and step. With none named, it takes each scheme's default. */
export async function bench(
  patterns: string | readonly string[] = [],
  options: BenchOptions = {},
): Promise<BenchResults> {
  checkOptions(BENCH_OPTIONS, options);
  const builds = chooseBuilds(options);
  const targets = selectTargets(patterns).flatMap((target) => sweepSettings(target, options));
  return benchEntries(
    targets.flatMap((target) => entriesOf(target, builds)),
    options,
  );
}
