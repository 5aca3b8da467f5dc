// Gathers what a paper's counterparts and claims need.
import { run } from "../../workers/run.js";
import { bench } from "../bench.js";
import { avrFigures, measureFit } from "../fit/measure.js";
import { trafficOf } from "../fit/model.js";
import { resolveLink } from "../links/presets.js";
import type { BenchResults } from "../results.js";
import type { Evidence, Job, Needs } from "./types.js";

export interface PapersProgress {
  target: string;
  /** Of the whole comparison, from 0 to 1. */
  fraction: number;
}

export interface PapersOptions {
  /** The time to sample each target for, after its warm-up. Each paper has its own default. */
  seconds?: number | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: PapersProgress) => void) | undefined;
}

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

async function runBatches(needs: readonly Needs[], options: PapersOptions): Promise<Map<string, BenchResults>> {
  const { seconds, signal, onProgress } = options;
  const runs = new Map<string, BenchResults>();
  const total = countTimedTargets(needs);
  let done = 0;
  for (const { targets, options: own } of batchesOf(needs)) {
    const report = ({ target, fraction }: PapersProgress): void =>
      onProgress?.({ target, fraction: (done + fraction * targets.size) / total });
    runs.set(keyOf(own), await bench([...targets], { ...own, seconds, signal, onProgress: report }));
    done += targets.size;
  }
  return runs;
}

function entryFor<Entry extends { target: string }>(entries: readonly Entry[] = [], target: string): Entry {
  const entry = entries.find((found) => found.target === target);
  if (!entry) throw new Error(`${target} was used, but not asked for`);
  return entry;
}

export async function gather(
  needs: readonly Needs[],
  options: PapersOptions,
): Promise<{ evidence: Evidence; runs: BenchResults[] }> {
  const { signal } = options;
  const wanted = (kind: "transcripts" | "emulations" | "traffic"): string[] => [
    ...new Set(needs.flatMap((need) => need[kind] ?? [])),
  ];
  const runs = await runBatches(needs, options);
  const transcripts: Awaited<ReturnType<typeof run>>[] = [];
  for (const target of wanted("transcripts")) transcripts.push(await run(target, { signal }));
  // An empty list of targets would mean all of them.
  const [emulated, linked] = [wanted("emulations"), wanted("traffic")];
  const emulations = emulated.length > 0 ? await avrFigures(emulated, { signal }) : [];
  const traffic = linked.length > 0 ? await measureFit(linked, { seconds: TRAFFIC_SECONDS, signal }) : [];

  const evidence: Evidence = {
    timed(job) {
      const results = runs.get(keyOf(job.options));
      if (!results) throw new Error(`nothing was timed with the options ${keyOf(job.options)}`);
      return { results, target: entryFor(results.targets, job.target) };
    },
    messageBytes(target, name) {
      const message = entryFor(transcripts, target).messages.find((sent) => sent.name === name);
      if (!message) throw new Error(`${target} sends no message "${name}"`);
      return message.bytes.length;
    },
    emulated: (target) => entryFor(emulations, target),
    linkMs: (target, link) => trafficOf(entryFor(traffic, target), resolveLink(link)).ms,
  };
  return { evidence, runs: [...runs.values()] };
}
