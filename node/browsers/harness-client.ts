// Runs one job on the harness page of an open browser.
import { setTimeout as sleep } from "node:timers/promises";
import { parseResults } from "../../bench/results/file.js";
import { RESULTS_FORMAT } from "../../bench/results/results.js";
import type { HarnessJob, HarnessOutput, HarnessState } from "../../bench/sampling/harness.js";
import { messageOf } from "../../common/errors.js";
import { oneLine } from "../../common/sheet/sheet.js";
import { briefly, browserFailure, type DrivenBrowser } from "./driven.js";

/** Some drivers return from a navigation before the page's modules have run. */
const LOADING = { tries: 40, pauseMs: 250 };

const UNREACHABLE = "A browser on another machine needs an address that it can reach: see --host and --page-url.";

export interface Watching {
  signal: AbortSignal;
  onProgress: (text: string) => void;
}

async function openHarness(browser: DrivenBrowser, url: string, signal: AbortSignal): Promise<void> {
  const failure = (reason: string, cause?: unknown): Error =>
    browserFailure(`${browser.name} cannot use the page at ${url}: ${reason}`, cause);
  await browser.open(url).catch((cause: unknown) => {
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
export async function runJob(
  browser: DrivenBrowser,
  url: string,
  job: HarnessJob,
  { signal, onProgress }: Watching,
): Promise<HarnessOutput> {
  await openHarness(browser, url, signal);
  await browser.evaluate(`attestlabHarness.start(${JSON.stringify(job)})`);
  for (;;) {
    if (signal.aborted) await browser.evaluate("attestlabHarness.stop()");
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
    onProgress(oneLine(state.text));
  }
}
