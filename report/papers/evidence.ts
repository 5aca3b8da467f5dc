// Gathers what a paper's counterparts and claims need.
import type { BenchResults, MeasuredTarget } from "../../bench/results/schema.js";
import { bench, MAX_SECONDS } from "../../bench/sampling/bench.js";
import { failureOfTarget, hasFailed, PartialFailure } from "../../bench/sampling/failure.js";
import { groupBy, unique } from "../../common/collections.js";
import { AttestlabError, hasCode } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import { chipFigures } from "../../sizing/fit/emulation.js";
import { measureFit } from "../../sizing/fit/measure.js";
import { trafficOf } from "../../sizing/fit/model.js";
import { resolveLink } from "../../sizing/links/presets.js";
import type { ChipFigures } from "../../workers/chips/specification.js";
import { run, type RunResult } from "../../workers/run.js";
import type { Evidence, Job, Needs } from "./types.js";

export interface PapersProgress {
  target: string;
  /** This share of the whole comparison is done, from 0 to 1. */
  fraction: number;
}

export const PAPERS_OPTIONS = {
  /** Each target is sampled for this long, after its warm-up. Each paper has its own default. */
  seconds: opt.above0(MAX_SECONDS),
  signal: opt.signal,
  onProgress: opt.callback<(progress: PapersProgress) => void>(),
};

export type PapersOptions = opt.OptionsOf<typeof PAPERS_OPTIONS>;

/** Only the messages of these runs are used, and not their times. */
const TRAFFIC_SECONDS = 0.05;

const keyOf = (options: Job["options"] = {}): string => JSON.stringify(Object.entries(options).sort());

/** The targets of a batch are timed side by side, under the same options. */
function batchesOf(needs: readonly Needs[]): { options: Job["options"]; targets: string[] }[] {
  const all = needs.flatMap(({ jobs = [] }) => jobs);
  const batches = [...groupBy(all, ({ options }) => keyOf(options)).values()];
  return batches.map((jobs) => ({ options: jobs[0].options, targets: unique(jobs.map(({ target }) => target)) }));
}

export function countTimedTargets(needs: readonly Needs[]): number {
  return batchesOf(needs).reduce((count, { targets }) => count + targets.length, 0);
}

/** A figure or a verdict needs a target that failed, or that an abort came before. */
export class Unmeasured extends Error {}

/** A benchmark that ended early may not have come to every phase of a target. */
function usableTargets(results: BenchResults): MeasuredTarget[] {
  const hasEveryPhase = ({ phases, samples }: MeasuredTarget): boolean =>
    phases.every((name) => samples.phases.some(({ phase }) => phase === name));
  return results.targets.filter((own) => results.complete || (!hasFailed(results, own.id) && hasEveryPhase(own)));
}

export async function gather(
  needs: readonly Needs[],
  { seconds, signal, onProgress }: PapersOptions,
): Promise<{ evidence: Evidence; runs: BenchResults[]; failures: AttestlabError[] }> {
  const failures: AttestlabError[] = [];

  /** Gives as much as the call measured, and keeps its error. `target` is named in an error that would not name it. */
  async function attempt<Measured>(call: () => Promise<Measured>, target?: string): Promise<Measured | undefined> {
    if (signal?.aborted) return undefined;
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof AttestlabError) || error.code === "BAD_ARGUMENT") throw error;
      if (!hasCode(error, "CANCELLED")) failures.push(target === undefined ? error : failureOfTarget(target, error));
      return error instanceof PartialFailure ? (error.partial as Measured) : undefined;
    }
  }

  const runs = new Map<string, BenchResults>();
  const total = countTimedTargets(needs);
  let done = 0;
  for (const { targets, options } of batchesOf(needs)) {
    const report = ({ target, fraction }: PapersProgress): void =>
      onProgress?.({ target, fraction: (done + fraction * targets.length) / total });
    const results = await attempt(() =>
      bench(targets, { ...options, seconds, signal, keepPartial: true, count: false, onProgress: report }),
    );
    if (results) runs.set(keyOf(options), results);
    done += targets.length;
  }

  const wanted = (kind: Exclude<keyof Needs, "jobs">): string[] => unique(needs.flatMap((need) => need[kind] ?? []));
  const transcripts: RunResult[] = [];
  for (const target of wanted("transcripts")) {
    const transcript = await attempt(() => run(target, { signal }), target);
    if (transcript) transcripts.push(transcript);
  }
  const emulations: ChipFigures[] = [];
  for (const target of wanted("emulations")) {
    const device = resolveTarget(target).scheme.roles.includes("tpm") ? "cortex-m0" : "avr";
    emulations.push(...((await attempt(() => chipFigures(device, target, { signal }))) ?? []));
  }
  // An empty list of targets would mean all of them.
  const linked = wanted("traffic");
  const traffic =
    linked.length > 0 ? await attempt(() => measureFit(linked, { seconds: TRAFFIC_SECONDS, signal })) : [];

  function missing(target: string): never {
    if (failures.length > 0 || signal?.aborted) throw new Unmeasured(`${target} was not measured.`);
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
  return { evidence, runs: [...runs.values()], failures };
}
