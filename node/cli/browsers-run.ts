// The work of the `browsers` command, which loads only when that is used.
import type { HarnessJob } from "../../bench/harness.js";
import { serialiseResults } from "../../bench/results-file.js";
import type { BrowsersResults } from "../../bench/report/files.js";
import { sideBySideTable } from "../../bench/report/overview.js";
import { methodParagraphs } from "../../bench/report/results-sheet.js";
import { toRuns } from "../../bench/report/runs.js";
import { paragraph, type Sheet } from "../../bench/report/sheet.js";
import { benchInBrowsers, describeMismatches, type BrowsersOutcome, type Contender } from "../browsers/browsers.js";
import { ENGINES, type Engine } from "../browsers/driven.js";
import { findBrowser } from "../browsers/installed.js";
import { sessionRequests } from "../browsers/remote.js";
import { openSession, parseEndpoint } from "../browsers/webdriver.js";
import { writeAtomically } from "../files.js";
import { serveSite, type ExtraFiles } from "../server.js";
import { reportInterruption } from "./results-files.js";
import { printSheet } from "./sheet-output.js";
import { EXIT, printable, printJson, withProgress } from "./terminal.js";

export interface BrowserFlags {
  browser?: Engine[];
  webdriver?: string;
  capabilities?: string[];
  host?: string;
  port?: number;
  pageUrl?: string;
  out?: string;
  json?: boolean;
}

export async function listBrowsers({ browser, json }: BrowserFlags): Promise<void> {
  const findings = await Promise.all((browser ?? ENGINES).map(findBrowser));
  if (json) return printJson(findings);
  for (const finding of findings) {
    console.log(`${finding.engine}: ${finding.found ? printable(finding.where) : `not available. ${finding.remedy}`}`);
  }
}

async function localContenders(named: Engine[] | undefined): Promise<Contender[]> {
  const findings = await Promise.all((named ?? ENGINES).map(findBrowser));
  const missing = findings.flatMap((finding) =>
    finding.found ? [] : `${finding.engine} is not available. ${finding.remedy}`,
  );
  const found = findings.filter((finding) => finding.found);
  if (named && missing.length > 0) throw new Error(missing.join(" "));
  for (const sentence of missing) console.error(`warning: ${sentence}`);
  if (found.length === 0) throw new Error("There is no browser to run in.");
  return found.map(({ engine, launch }) => ({ title: engine, isLocal: true, launch }));
}

async function contendersOf(
  { webdriver, browser, capabilities }: BrowserFlags,
  signal: AbortSignal,
): Promise<Contender[]> {
  if (webdriver === undefined) return localContenders(browser);
  const endpoint = parseEndpoint(webdriver);
  const requests = await sessionRequests(browser ?? [], capabilities ?? [], signal);
  return requests.map(({ title, choices }) => ({
    title,
    isLocal: false,
    launch: () => openSession(endpoint, choices),
  }));
}

/** A browser outlives a process that a signal kills. So the first signal winds up, and a second exits in good order. */
async function withOrderlyEnd<T>(interrupted: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const ending = new AbortController();
  const names = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  const onSignal = (): void => (ending.signal.aborted ? process.exit(EXIT.interrupted) : ending.abort());
  for (const name of names) process.on(name, onSignal);
  try {
    interrupted.throwIfAborted();
    return await work(ending.signal);
  } finally {
    for (const name of names) process.off(name, onSignal);
  }
}

function sheetOf(file: BrowsersResults): Sheet {
  const runs = toRuns(file.runs);
  const agree = file.fingerprints.length > 0 && describeMismatches(file).length === 0;
  const verdict = agree ? ["From one seed, each target has the same fingerprint in Node and in every browser."] : [];
  return {
    title: "",
    blocks: [sideBySideTable(runs), ...[...methodParagraphs(runs, true), ...verdict].map(paragraph)],
  };
}

async function deliver({ file, failures, interrupted }: BrowsersOutcome, { json, out }: BrowserFlags): Promise<void> {
  const mismatches = describeMismatches(file);
  for (const problem of [...failures, ...mismatches]) console.error(`error: ${printable(problem)}`);
  if (mismatches.length > 0) process.exitCode = EXIT.rejected;
  if (failures.length > 0) process.exitCode = EXIT.failure;
  if (file.runs.length > 0) {
    // Printed first, so that a full disk does not lose the figures.
    if (json) process.stdout.write(serialiseResults(file));
    else await printSheet(sheetOf(file));
    if (out !== undefined) writeAtomically(out, serialiseResults(file));
  }
  if (interrupted) reportInterruption(file.runs.length > 0 ? out : undefined);
}

export async function runBrowsers(
  job: HarnessJob,
  extra: ExtraFiles | undefined,
  flags: BrowserFlags,
  interrupted: AbortSignal,
): Promise<void> {
  const contenders = await contendersOf(flags, interrupted);
  const { server, url } = await serveSite(flags.host || "127.0.0.1", flags.port ?? 0, extra);
  const pageUrl = new URL("harness/index.html", flags.pageUrl ?? url).href;
  try {
    await withOrderlyEnd(interrupted, async (signal) => {
      const outcome = await withProgress((onProgress) =>
        benchInBrowsers(contenders, pageUrl, job, { signal, onProgress }),
      );
      await deliver(outcome, flags);
    });
  } finally {
    server.close().closeAllConnections();
  }
}
