// Gathers what a paper's counterparts and claims need.
import type { BenchResults, MeasuredTarget } from "../../bench/results/schema.js";
import { bench, MAX_SECONDS } from "../../bench/sampling/bench.js";
import { failureOfTarget, hasFailed, isCancellation, PartialFailure } from "../../bench/sampling/failure.js";
import { AttestlabError } from "../../common/errors.js";
import { optionalAbove0, optionalCallback, optionalSignal, type OptionsOf } from "../../common/options.js";
import { avrFigures, measureFit } from "../../sizing/fit/measure.js";
import { trafficOf } from "../../sizing/fit/model.js";
import { resolveLink } from "../../sizing/links/presets.js";
import { run, type RunResult } from "../../workers/run.js";
import type { Evidence, Job, Needs } from "./types.js";

export interface PapersProgress {
  target: string;
  /** Of the whole comparison, from 0 to 1. */
  fraction: number;
}

export const PAPERS_OPTIONS = {
  /** The time to sample each target for, after its warm-up. Each paper has its own default. */
  seconds: optionalAbove0(MAX_SECONDS),
  signal: optionalSignal,
  onProgress: optionalCallback<(progress: PapersProgress) => void>(),
};

export type PapersOptions = OptionsOf<typeof PAPERS_OPTIONS>;

/** Targets that are timed side by side, under the same options. */
interface Batch {
  options: Job["options"];
  targets: Set<string>;
}

/** Only the messages of these runs are used, and not their times. */
const TRAFFIC_SECONDS = 0.05;

const keyOf = (options: Job["options"] = {}): string => JSON.stringify(Object.entries(options).sort());

function batchesOf(needs: readonly Needs[]): Batch[] {
  const batches = new Map<string, Batch>();
  for (const { target, options } of needs.flatMap(({ jobs = [] }) => jobs)) {
    const batch = batches.get(keyOf(options)) ?? { options, targets: new Set() };
    batches.set(keyOf(options), batch);
    batch.targets.add(target);
  }
  return [...batches.values()];
}

export function countTimedTargets(needs: readonly Needs[]): number {
  return batchesOf(needs).reduce((count, { targets }) => count + targets.size, 0);
}

/** A figure or a verdict needs a target that failed, or that an abort came before. */
export class Unmeasured extends Error {}

/** Keeps the errors of measurements, so that the others can go on. */
class Attempts {
  readonly failures: AttestlabError[] = [];
  readonly #signal: AbortSignal | undefined;

  constructor(signal: AbortSignal | undefined) {
    this.#signal = signal;
  }

  /** Gives as much as the call measured. `target` is named in an error that would not name it. */
  async make<Measured>(call: () => Promise<Measured>, target?: string): Promise<Measured | undefined> {
    if (this.#signal?.aborted) return undefined;
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof AttestlabError) || error.code === "BAD_ARGUMENT") throw error;
      if (!isCancellation(error)) this.failures.push(target === undefined ? error : failureOfTarget(target, error));
      return error instanceof PartialFailure ? (error.partial as Measured) : undefined;
    }
  }
}

async function runBatches(
  needs: readonly Needs[],
  { seconds, signal, onProgress }: PapersOptions,
  attempts: Attempts,
): Promise<Map<string, BenchResults>> {
  const runs = new Map<string, BenchResults>();
  const total = countTimedTargets(needs);
  let done = 0;
  for (const { targets, options: own } of batchesOf(needs)) {
    const report = ({ target, fraction }: PapersProgress): void =>
      onProgress?.({ target, fraction: (done + fraction * targets.size) / total });
    const options = { ...own, seconds, signal, keepPartial: true, onProgress: report };
    const results = await attempts.make(() => bench([...targets], options));
    if (results) runs.set(keyOf(own), results);
    done += targets.size;
  }
  return runs;
}

/** A benchmark that ended early may not have come to every phase of a target. */
function usableTargets(results: BenchResults): MeasuredTarget[] {
  const hasEveryPhase = ({ phases, samples }: MeasuredTarget): boolean =>
    phases.every((name) => samples.phases.some(({ phase }) => phase === name));
  return results.targets.filter((own) => results.complete || (!hasFailed(results, own.id) && hasEveryPhase(own)));
}

export async function gather(
  needs: readonly Needs[],
  options: PapersOptions,
): Promise<{ evidence: Evidence; runs: BenchResults[]; failures: AttestlabError[] }> {
  const { signal } = options;
  const attempts = new Attempts(signal);
  const wanted = (kind: "transcripts" | "emulations" | "traffic"): string[] => [
    ...new Set(needs.flatMap((need) => need[kind] ?? [])),
  ];
  const runs = await runBatches(needs, options, attempts);
  const transcripts: RunResult[] = [];
  for (const target of wanted("transcripts")) {
    const transcript = await attempts.make(() => run(target, { signal }), target);
    if (transcript) transcripts.push(transcript);
  }
  // An empty list of targets would mean all of them.
  const [emulated, linked] = [wanted("emulations"), wanted("traffic")];
  const emulations = emulated.length > 0 ? await attempts.make(() => avrFigures(emulated, { signal })) : [];
  const traffic =
    linked.length > 0 ? await attempts.make(() => measureFit(linked, { seconds: TRAFFIC_SECONDS, signal })) : [];

  function missing(target: string): never {
    if (attempts.failures.length > 0 || signal?.aborted) throw new Unmeasured(`${target} was not measured.`);
    throw new Error(`${target} was used, but not asked for`);
  }
  const entryFor = <Entry extends { target: string }>(entries: readonly Entry[] | undefined, target: string): Entry =>
    entries?.find((found) => found.target === target) ?? missing(target);

  const evidence: Evidence = {
    timed(job) {
      const results = runs.get(keyOf(job.options)) ?? missing(job.target);
      return { results, target: entryFor(usableTargets(results), job.target) };
    },
    messageBytes(target, name) {
      const message = entryFor(transcripts, target).messages.find((sent) => sent.name === name);
      if (!message) throw new Error(`${target} sends no message "${name}"`);
      return message.bytes.length;
    },
    emulated: (target) => entryFor(emulations, target),
    linkMs: (target, link) => trafficOf(entryFor(traffic, target), resolveLink(link)).ms,
  };
  return { evidence, runs: [...runs.values()], failures: attempts.failures };
}
