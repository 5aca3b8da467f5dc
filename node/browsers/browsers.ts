// The same benchmark in one browser after another.
import { describePlatform } from "#platform";
import type { GivenEnvironment } from "../../bench/assemble.js";
import { takeFingerprints, type HarnessJob, type HarnessOutput } from "../../bench/harness.js";
import { BROWSERS_FORMAT, type BrowsersResults, type FingerprintRow } from "../../bench/report/files.js";
import { messageOf } from "../../wasm/bindings/errors.js";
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
  /** A browser that fails does not stop the others. */
  failures: string[];
  interrupted: boolean;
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

/** Node's are taken last, so that nothing runs beside a benchmark. */
async function fingerprintRows(outputs: HarnessOutput[], signal: AbortSignal): Promise<FingerprintRow[]> {
  const [first] = outputs;
  if (!first) return [];
  const own = await takeFingerprints(first.results, signal).catch((error: unknown) => {
    if (signal.aborted) return {};
    throw error;
  });
  return Object.entries(own).map(([id, node]) => ({
    id,
    node,
    browsers: outputs.map(({ fingerprints }) => fingerprints[id] ?? null),
  }));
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
  const fingerprints = await fingerprintRows(outputs, watching.signal);
  const runs = outputs.map(({ results }) => results);
  return { file: { format: BROWSERS_FORMAT, fingerprints, runs }, failures, interrupted: watching.signal.aborted };
}

/** A sentence for each transcript that is not Node's. */
export function describeMismatches({ fingerprints, runs }: BrowsersResults): string[] {
  return fingerprints.flatMap(({ id, node, browsers }) =>
    runs.flatMap(({ environment }, index) =>
      browsers[index] === node
        ? []
        : [`${id} has the fingerprint ${browsers[index] ?? "(none)"} in ${environment.runtime}, and ${node} in Node.`],
    ),
  );
}
