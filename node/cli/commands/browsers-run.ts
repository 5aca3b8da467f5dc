// The work of the `browsers` command, which loads only when that is used.
import type { BrowsersResults } from "../../../bench/results/browsers-file.js";
import type { HarnessJob } from "../../../bench/sampling/harness.js";
import { paragraph, table, words } from "../../../common/sheet/blocks.js";
import type { Sheet } from "../../../common/sheet/sheet.js";
import { toRuns } from "../../../report/runs.js";
import { methodParagraphs } from "../../../report/tables/results.js";
import { sideBySideTable } from "../../../report/tables/side-by-side.js";
import {
  benchInBrowsers,
  describeMismatches,
  ownRuntime,
  type BrowsersOutcome,
  type Launcher,
} from "../../browsers/browsers.js";
import { ENGINES, type BrowserEngine } from "../../browsers/driven.js";
import { findBrowser } from "../../browsers/installed.js";
import { sessionRequests } from "../../browsers/remote.js";
import { openSession, parseEndpoint } from "../../browsers/webdriver.js";
import { serveSite, type ExtraFiles } from "../../sockets/site-server.js";
import { reportInterruption } from "../process.js";
import { deliverResults } from "../results-files.js";
import { printResult, type OutputFlags } from "../sheet-output.js";
import { EXIT, printable, tell, warn, withProgress } from "../terminal.js";

export interface BrowserFlags extends OutputFlags {
  browser?: BrowserEngine[];
  webdriver?: string;
  capabilities?: string[];
  host?: string;
  port?: number;
  pageUrl?: string;
}

export async function listBrowsers(flags: BrowserFlags): Promise<void> {
  const findings = await Promise.all((flags.browser ?? ENGINES).map(findBrowser));
  const rows = findings.map((own) => [own.engine, own.found ? own.where : `not available. ${own.remedy}`]);
  await printResult(flags, findings, () => ({
    title: "attestlab browsers",
    blocks: [table("", words("Engine", "Where"), rows)],
  }));
}

async function localLaunchers(named: BrowserEngine[] | undefined): Promise<Launcher[]> {
  const findings = await Promise.all((named ?? ENGINES).map(findBrowser));
  const missing = findings.flatMap((finding) =>
    finding.found ? [] : `${finding.engine} is not available. ${finding.remedy}`,
  );
  const found = findings.filter((finding) => finding.found);
  if (named && missing.length > 0) throw new Error(missing.join(" "));
  for (const sentence of missing) warn(sentence);
  if (found.length === 0) throw new Error("There is no browser to run in.");
  return found.map(({ engine, launch }) => ({
    title: engine,
    isLocal: true,
    launch: (signal) => launch({ signal, onWarning: (text) => warn(printable(text)) }),
  }));
}

async function launchersOf(
  { webdriver, browser, capabilities }: BrowserFlags,
  signal: AbortSignal,
): Promise<Launcher[]> {
  if (webdriver === undefined) return localLaunchers(browser);
  const endpoint = parseEndpoint(webdriver);
  const requests = await sessionRequests(browser ?? [], capabilities ?? [], signal);
  return requests.map(({ title, choices }) => ({
    title,
    isLocal: false,
    launch: () => openSession(endpoint, choices, { signal }),
  }));
}

function sheetOf(file: BrowsersResults, hasFailures: boolean): Sheet {
  const runs = toRuns(file.runs);
  const agree = !hasFailures && file.fingerprints.length > 0 && describeMismatches(file).length === 0;
  const verdict = agree
    ? [`From one seed, each target has the same fingerprint in ${ownRuntime()} and in every browser.`]
    : [];
  return {
    title: "attestlab browsers",
    blocks: [sideBySideTable(runs), ...[...methodParagraphs(runs, true), ...verdict].map((text) => paragraph(text))],
  };
}

async function deliver({ file, failures }: BrowsersOutcome, flags: BrowserFlags, signal: AbortSignal): Promise<void> {
  const mismatches = describeMismatches(file);
  for (const problem of [...failures, ...mismatches]) tell(`error: ${printable(problem)}`);
  if (mismatches.length > 0) process.exitCode = EXIT.rejected;
  if (failures.length > 0) process.exitCode = EXIT.failure;
  const hasRuns = file.runs.length > 0;
  if (hasRuns) await deliverResults(file, flags, () => sheetOf(file, failures.length > 0));
  if (signal.aborted) reportInterruption(signal, hasRuns ? flags.out : undefined);
}

export async function runBrowsers(
  job: HarnessJob,
  extra: ExtraFiles | undefined,
  flags: BrowserFlags,
  signal: AbortSignal,
): Promise<void> {
  const launchers = await launchersOf(flags, signal);
  const { server, url } = await serveSite(flags.host || "127.0.0.1", flags.port ?? 0, extra);
  try {
    const outcome = await withProgress((onProgress) =>
      benchInBrowsers(launchers, flags.pageUrl ?? url, job, { signal, onProgress }),
    );
    await deliver(outcome, flags, signal);
  } finally {
    server.close().closeAllConnections();
  }
}
