// Runs the same benchmark on the harness page of one browser after another.
import { setTimeout as sleep } from "node:timers/promises";
import { describePlatform } from "#platform";
import { BROWSERS_FORMAT, type BrowsersResults, type FingerprintRow } from "../../bench/results/browsers-file.js";
import { parseResults } from "../../bench/results/file.js";
import { RESULTS_FORMAT } from "../../bench/results/results.js";
import type { GivenEnvironment } from "../../bench/sampling/assemble.js";
import { hasFailed } from "../../bench/sampling/failure.js";
import {
  takeFingerprints,
  type HarnessJob,
  type HarnessOutput,
  type HarnessState,
} from "../../bench/sampling/harness.js";
import { unlessAborted } from "../../common/abort.js";
import { messageOf } from "../../common/errors.js";
import { oneLine } from "../../common/sheet/sheet.js";
import { briefly, browserFailure, type DrivenBrowser } from "./driven.js";

export interface Launcher {
  title: string;
  /** A browser behind a WebDriver server is never local: a Grid or a tunnel on loopback may lead anywhere. */
  isLocal: boolean;
  launch: (signal: AbortSignal) => Promise<DrivenBrowser>;
}

export interface BrowsersOutcome {
  file: BrowsersResults;
  /** A browser or a target that fails does not stop the others. */
  failures: string[];
}

/** Some drivers return from a navigation before the page's modules have run. */
const LOADING = { tries: 40, pauseMs: 250 };

/** The page is asked seldom, so as not to disturb the benchmark, and often once it has been told to stop. */
const WATCH_MS = { working: 2000, stopping: 100 };

/** The fingerprints are compared with those of this process, which may also be Bun's or Deno's. */
export const ownRuntime = (): string => describePlatform().runtime.replace(/ .*/, "");

const UNREACHABLE = "A browser on another machine needs an address that it can reach: see --host and --page-url.";

interface Monitoring {
  signal: AbortSignal;
  onProgress: (text: string) => void;
}

async function openHarness(browser: DrivenBrowser, url: string, signal: AbortSignal): Promise<void> {
  const failure = (reason: string, cause?: unknown): Error =>
    browserFailure(`${browser.name} cannot use the page at ${url}: ${reason}`, cause);
  await unlessAborted(browser.open(url), signal).catch((cause: unknown) => {
    throw failure(`${briefly(messageOf(cause))}. ${UNREACHABLE}`, cause);
  });
  for (let tries = 0; tries < LOADING.tries; tries++) {
    const format = await browser.evaluate("globalThis.attestlabHarness?.format ?? null");
    if (format === RESULTS_FORMAT) return;
    if (format !== null) throw failure("it is of another version of attestlab.");
    await sleep(LOADING.pauseMs, undefined, { signal });
  }
  throw failure(`it did not load. ${UNREACHABLE}`);
}

/** An abort ends the job early, with what it has measured. */
async function runJob(browser: DrivenBrowser, job: HarnessJob, monitoring: Monitoring): Promise<HarnessOutput> {
  await browser.evaluate(`attestlabHarness.start(${JSON.stringify(job)})`);
  for (;;) {
    if (monitoring.signal.aborted) await browser.evaluate("attestlabHarness.stop()");
    const state = (await browser.evaluate("attestlabHarness.watch()")) as HarnessState;
    if (state.stage === "failed") throw browserFailure(`The benchmark failed in ${browser.name}: ${state.reason}`);
    if (state.stage === "done") {
      const { results, fingerprints, failures = [] } = JSON.parse(state.output) as HarnessOutput;
      return {
        results: parseResults(JSON.stringify(results), `the results of ${browser.name}`),
        fingerprints,
        failures: failures.map((failure) => `In ${browser.name}, ${failure}`),
      };
    }
    if (state.stage !== "working")
      throw browserFailure(`The page in ${browser.name} is of another version of attestlab.`);
    monitoring.onProgress(`${browser.name}: ${oneLine(state.text)}`);
    const { signal } = monitoring;
    await (signal.aborted
      ? sleep(WATCH_MS.stopping)
      : sleep(WATCH_MS.working, undefined, { signal }).catch(() => undefined));
  }
}

/** Playwright calls every browser of that engine Chromium. A page knows the maker's brand, whatever its user agent. */
async function withBrand(browser: DrivenBrowser): Promise<DrivenBrowser> {
  if (!browser.name.startsWith("Chromium ")) return browser;
  const brands = await browser.evaluate("navigator.userAgentData?.brands.map(({ brand }) => brand).join() ?? ''");
  const brand = /(?:Microsoft|Google) (Edge|Chrome)/.exec(String(brands))?.[1];
  return { ...browser, name: browser.name.replace("Chromium", brand ?? "Chromium") };
}

/** Gives the facts about the environment that a page cannot know, or would get wrong. */
function environmentOf(browser: DrivenBrowser, isLocal: boolean): GivenEnvironment {
  const named = { runtime: browser.name, driver: browser.driver };
  if (!isLocal) return { ...named, ...(browser.platform && { system: browser.platform }) };
  const { system, processor, machine } = describePlatform();
  return { ...named, system, processor, machine };
}

async function runIn(
  launcher: Launcher,
  pageUrl: string,
  job: HarnessJob,
  monitoring: Monitoring,
): Promise<HarnessOutput> {
  monitoring.onProgress(`Starting ${launcher.title}`);
  const browser = await launcher.launch(monitoring.signal);
  try {
    monitoring.signal.throwIfAborted();
    await openHarness(browser, pageUrl, monitoring.signal);
    const named = await withBrand(browser);
    const options = { ...job.options, environment: environmentOf(named, launcher.isLocal) };
    return await runJob(named, { ...job, options }, monitoring);
  } finally {
    await browser.close();
  }
}

/** Node's fingerprints are taken last, so that nothing runs beside a benchmark. They cover what any browser finished. */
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
  return { rows, failures: own.failures.map((failure) => `In ${ownRuntime()}, ${failure}`) };
}

/** An abort keeps what was measured. The job must have a seed, which every browser shares. */
export async function benchInBrowsers(
  launchers: Launcher[],
  siteUrl: string,
  job: HarnessJob,
  monitoring: Monitoring,
): Promise<BrowsersOutcome> {
  const pageUrl = new URL("harness/index.html", siteUrl).href;
  const outputs: HarnessOutput[] = [];
  const failures: string[] = [];
  for (const launcher of launchers) {
    if (monitoring.signal.aborted) break;
    try {
      outputs.push(await runIn(launcher, pageUrl, job, monitoring));
    } catch (error) {
      if (!monitoring.signal.aborted) failures.push(messageOf(error));
    }
  }
  monitoring.onProgress(`Taking ${ownRuntime()}'s fingerprints`);
  const { rows: fingerprints, failures: inNode } = await fingerprintRows(outputs, monitoring.signal);
  failures.push(...outputs.flatMap((output) => output.failures ?? []), ...inNode);
  const runs = outputs.map(({ results }) => results);
  return { file: { format: BROWSERS_FORMAT, fingerprints, runs }, failures };
}

/** Gives a sentence for each fingerprint that differs from Node's. */
export function describeMismatches({ fingerprints, runs }: BrowsersResults): string[] {
  return fingerprints.flatMap(({ id, node, browsers }) =>
    runs.flatMap((run, index) => {
      if (browsers[index] === node || hasFailed(run, id)) return [];
      const found = browsers[index] ?? "(none)";
      return `${id} has the fingerprint ${found} in ${run.environment.runtime}, and ${node} in ${ownRuntime()}.`;
    }),
  );
}
