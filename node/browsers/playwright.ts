import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import type * as Playwright from "playwright-core";
import { unlessAborted } from "../../common/abort.js";
import { AttestlabError, messageOf } from "../../common/errors.js";
import { ifInstalled } from "../optional-peer.js";
import {
  briefly,
  browserFailure,
  START_TIMEOUT_MS,
  type DrivenBrowser,
  type BrowserEngine,
  type Launching,
} from "./driven.js";
import { makeSnapProfile } from "./snap.js";

/** Later versions of Playwright send a command that Firefox ESR 153 lacks. */
const TRIED_VERSION = "1.64.1";

export const HOW_TO_GET_PLAYWRIGHT = `Run "npm install playwright-core@${TRIED_VERSION}" where attestlab is installed.`;

export interface PlaywrightBrowser {
  engine: BrowserEngine;
  title: string;
  /** A build of Playwright's own needs no path. */
  path?: string;
}

/** Playwright is an optional peer, so that the library's users need not carry it. */
export const loadPlaywright = (): Promise<typeof Playwright | undefined> => ifInstalled(import("playwright-core"));

/** The page is on 127.0.0.1. With no name to be resolved, a browser's own chatter cannot disturb the timing. */
const OFFLINE: Record<BrowserEngine, Playwright.LaunchOptions> = {
  chromium: { args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] },
  firefox: { firefoxUserPrefs: { "network.dns.disabled": true, "network.proxy.type": 0 } },
  webkit: {},
};

/** Only a context can be given a profile's folder, which then is ours to remove. */
async function startBrowser(
  type: Playwright.BrowserType,
  options: Playwright.LaunchOptions,
): Promise<{ page: Playwright.Page; version: string; close: () => Promise<void> }> {
  const profile = options.executablePath && makeSnapProfile(options.executablePath);
  let started: Playwright.Browser | Playwright.BrowserContext | undefined;
  function discard(): void {
    try {
      if (profile) rmSync(profile, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // A folder that is left over must not cost the results.
    }
  }
  async function close(): Promise<void> {
    await started?.close().catch(() => undefined);
    process.off("exit", discard);
    discard();
  }
  process.on("exit", discard);
  try {
    started = await (profile ? type.launchPersistentContext(profile, options) : type.launch(options));
    const page = await started.newPage();
    return { page, version: page.context().browser()?.version() ?? "", close };
  } catch (error) {
    await close();
    throw error;
  }
}

export async function launchWithPlaywright(
  { engine, title, path }: PlaywrightBrowser,
  { signal, timeoutMs = START_TIMEOUT_MS }: Launching = {},
): Promise<DrivenBrowser> {
  const playwright = await loadPlaywright();
  if (!playwright)
    throw new AttestlabError("LOAD_FAILED", `${title} is driven by Playwright. ${HOW_TO_GET_PLAYWRIGHT}`);
  const { version } = createRequire(import.meta.url)("playwright-core/package.json") as { version: string };
  const starting = startBrowser(playwright[engine], {
    ...OFFLINE[engine],
    executablePath: path,
    // A stock Firefox speaks WebDriver BiDi, and not the protocol of Playwright's patched build.
    channel: engine === "firefox" && path !== undefined ? "moz-firefox" : undefined,
    timeout: timeoutMs,
    // The caller closes it, once it has saved what was measured.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
  try {
    const { page, close, ...started } = await unlessAborted(starting, signal);
    return {
      name: `${title} ${started.version}`,
      driver: `Playwright ${version}`,
      open: async (url) => void (await page.goto(url, { timeout: START_TIMEOUT_MS })),
      evaluate: (expression) => page.evaluate(expression),
      close,
    };
  } catch (cause) {
    // After an interruption the browser may yet start.
    starting.then(({ close }) => close()).catch(() => undefined);
    const hint =
      version === TRIED_VERSION ? "" : ` This is Playwright ${version}, and ${TRIED_VERSION} is known to work.`;
    const name = path === undefined ? title : `${title} at ${path}`;
    throw browserFailure(`${name} did not start: ${briefly(messageOf(cause))}.${hint}`, cause);
  }
}
