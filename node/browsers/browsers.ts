// The same benchmark in one browser after another.
import { describePlatform } from "#platform";
import { BROWSERS_FORMAT, type BrowsersResults, type FingerprintRow } from "../../bench/results/browsers-file.js";
import type { GivenEnvironment } from "../../bench/sampling/assemble.js";
import { hasFailed } from "../../bench/sampling/failure.js";
import { takeFingerprints, type HarnessJob, type HarnessOutput } from "../../bench/sampling/harness.js";
import { messageOf } from "../../common/errors.js";
import type { DrivenBrowser } from "./driven.js";
import { runJob, type Watching } from "./harness-client.js";

export interface Contender {
  title: string;
  /** False behind a WebDriver server, even on loopback: a Grid or a tunnel there may lead anywhere. */
  isLocal: boolean;
  launch: () => Promise<DrivenBrowser>;
}

export interface BrowsersOutcome {
  file: BrowsersResults;
  /** A browser or a target that fails does not stop the others. */
  failures: string[];
}

/** What a page cannot know, or would get wrong. */
function environmentOf(browser: DrivenBrowser, isLocal: boolean): GivenEnvironment {
  const named = { runtime: browser.name, driver: browser.driver };
  if (!isLocal) return { ...named, ...(browser.platform && { system: browser.platform }) };
  const { system, processor, machine } = describePlatform();
  return { ...named, system, processor, machine };
}

async function runIn(
  contender: Contender,
  pageUrl: string,
  job: HarnessJob,
  watching: Watching,
): Promise<HarnessOutput> {
  watching.onProgress(`Starting ${contender.title}`);
  const browser = await contender.launch();
  try {
    watching.signal.throwIfAborted();
    const options = { ...job.options, environment: environmentOf(browser, contender.isLocal) };
    const onProgress = (text: string): void => watching.onProgress(`${browser.name}: ${text}`);
    return await runJob(browser, pageUrl, { ...job, options }, { ...watching, onProgress });
  } finally {
    await browser.close();
  }
}

/** Node's are taken last, so that nothing runs beside a benchmark. They cover what any browser finished. */
async function fingerprintRows(
  outputs: HarnessOutput[],
  signal: AbortSignal,
): Promise<{ rows: FingerprintRow[]; failures: string[] }> {
  const [first] = outputs;
  if (!first) return { rows: [], failures: [] };
  const finished = outputs.flatMap(({ results }) => results.targets.filter(({ id }) => !hasFailed(results, id)));
  const targets = [...new Map(finished.map((target) => [target.id, target])).values()];
  const own = await takeFingerprints({ ...first.results, targets, failures: [] }, signal);
  const rows = Object.entries(own.fingerprints).map(([id, node]) => ({
    id,
    node,
    browsers: outputs.map(({ fingerprints }) => fingerprints[id] ?? null),
  }));
  return { rows, failures: own.failures.map((failure) => `In Node, ${failure}`) };
}

/** An abort keeps what was measured. The job must have a seed, which every browser shares. */
export async function benchInBrowsers(
  contenders: Contender[],
  pageUrl: string,
  job: HarnessJob,
  watching: Watching,
): Promise<BrowsersOutcome> {
  const outputs: HarnessOutput[] = [];
  const failures: string[] = [];
  for (const contender of contenders) {
    if (watching.signal.aborted) break;
    try {
      outputs.push(await runIn(contender, pageUrl, job, watching));
    } catch (error) {
      if (!watching.signal.aborted) failures.push(messageOf(error));
    }
  }
  watching.onProgress("Taking Node's fingerprints");
  const { rows: fingerprints, failures: inNode } = await fingerprintRows(outputs, watching.signal);
  failures.push(...outputs.flatMap((output) => output.failures ?? []), ...inNode);
  const runs = outputs.map(({ results }) => results);
  return { file: { format: BROWSERS_FORMAT, fingerprints, runs }, failures };
}

/** A sentence for each transcript that is not Node's. */
export function describeMismatches({ fingerprints, runs }: BrowsersResults): string[] {
  return fingerprints.flatMap(({ id, node, browsers }) =>
    runs.flatMap((run, index) =>
      browsers[index] === node || hasFailed(run, id)
        ? []
        : [
            `${id} has the fingerprint ${browsers[index] ?? "(none)"} in ${run.environment.runtime}, and ${node} in Node.`,
          ],
    ),
  );
}
