import { createRequire } from "node:module";
import type * as Playwright from "playwright-core";
import { AttestlabError, messageOf } from "../../common/errors.js";
import { ifInstalled } from "../optional-peer.js";
import { briefly, browserFailure, START_TIMEOUT_MS, type DrivenBrowser, type BrowserEngine } from "./driven.js";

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

export async function launchWithPlaywright({ engine, title, path }: PlaywrightBrowser): Promise<DrivenBrowser> {
  const playwright = await loadPlaywright();
  if (!playwright)
    throw new AttestlabError("LOAD_FAILED", `${title} is driven by Playwright. ${HOW_TO_GET_PLAYWRIGHT}`);
  const { version } = createRequire(import.meta.url)("playwright-core/package.json") as { version: string };
  let started: Playwright.Browser | undefined;
  const close = async (): Promise<void> => started?.close().catch(() => undefined);
  try {
    started = await playwright[engine].launch({
      ...OFFLINE[engine],
      executablePath: path,
      // A stock Firefox speaks WebDriver BiDi, and not the protocol of Playwright's patched build.
      channel: engine === "firefox" && path !== undefined ? "moz-firefox" : undefined,
      timeout: START_TIMEOUT_MS,
      // The caller closes it, once it has saved what was measured.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    const page = await started.newPage();
    return {
      name: `${title} ${started.version()}`,
      driver: `Playwright ${version}`,
      open: async (url) => void (await page.goto(url, { timeout: START_TIMEOUT_MS })),
      evaluate: (expression) => page.evaluate(expression),
      close,
    };
  } catch (cause) {
    await close();
    const hint =
      version === TRIED_VERSION ? "" : ` This is Playwright ${version}, and ${TRIED_VERSION} is known to work.`;
    throw browserFailure(`${title} did not start: ${briefly(messageOf(cause))}.${hint}`, cause);
  }
}
