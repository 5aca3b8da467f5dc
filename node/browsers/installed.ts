// Finds this machine's browsers. A stock build comes first, since Playwright's Firefox has been seen to slow WebAssembly.
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { AttestlabError, messageOf } from "../../common/errors.js";
import { launchFirst, type BrowserChoice } from "./choices.js";
import { browserFailure, START_TIMEOUT_MS, type DrivenBrowser, type BrowserEngine, type Launching } from "./driven.js";
import { startDriver } from "./driver-process.js";
import { HOW_TO_GET_PLAYWRIGHT, launchWithPlaywright, loadPlaywright, type PlaywrightBrowser } from "./playwright.js";
import { openSession } from "./webdriver.js";

export type Finding =
  ({ engine: BrowserEngine; found: true } & BrowserChoice) | { engine: BrowserEngine; found: false; remedy: string };

const STOCK = {
  chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"],
    darwin: [
      "Chromium.app/Contents/MacOS/Chromium",
      "Google Chrome.app/Contents/MacOS/Google Chrome",
      "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    ],
    win32: ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"],
    title: "Chromium",
    debianPackage: "chromium",
  },
  firefox: {
    programs: ["firefox", "firefox-esr"],
    darwin: ["Firefox.app/Contents/MacOS/firefox"],
    win32: ["Mozilla Firefox/firefox.exe"],
    title: "Firefox",
    debianPackage: "firefox-esr",
  },
};

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function within(folders: (string | undefined)[], names: string[]): string[] {
  return names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));
}

const onPath = (...names: string[]): string | undefined =>
  within(process.env.PATH?.split(delimiter) ?? [], names).find(isProgram);

const variableOf = (engine: BrowserEngine): string => `ATTESTLAB_${engine.toUpperCase()}`;

function namedByUser(engine: BrowserEngine): string | undefined {
  const path = process.env[variableOf(engine)];
  if (!path) return undefined;
  const program = isProgram(path) ? path : onPath(path);
  if (program) return program;
  throw new AttestlabError("BAD_ARGUMENT", `${variableOf(engine)} is "${path}", which is not a program.`);
}

function findStock(engine: keyof typeof STOCK): string[] {
  const { programs, darwin, win32 } = STOCK[engine];
  const { PATH = "", PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": older } = process.env;
  const found = [
    ...within(PATH.split(delimiter), programs),
    ...within(["/Applications"], darwin),
    ...within([PROGRAMFILES, older, LOCALAPPDATA], win32),
  ].filter(isProgram);
  const files = found.map((path) => realpathSync(path));
  return found.filter((_, at) => files.findIndex((file) => file === files[at]) === at);
}

/** Edge and Chrome are driven as Chromium is, but they are other builds, and their figures are their own. */
function titleOf(engine: keyof typeof STOCK, path: string): string {
  if (/(ms|microsoft.)edge/i.test(basename(path))) return "Edge";
  return /google.chrome/i.test(path) ? "Chrome" : STOCK[engine].title;
}

function throughPlaywright(browser: PlaywrightBrowser, where: string): BrowserChoice {
  return { where, launch: (launching) => launchWithPlaywright(browser, launching) };
}

async function playwrightsBuild(engine: BrowserEngine, title: string): Promise<BrowserChoice[]> {
  const path = (await loadPlaywright())?.[engine].executablePath();
  return path && existsSync(path) ? [throughPlaywright({ engine, title: `Playwright's ${title}` }, path)] : [];
}

function findingOf(engine: BrowserEngine, [first, ...others]: BrowserChoice[], remedy: string): Finding {
  if (!first) return { engine, found: false, remedy };
  return { engine, found: true, where: first.where, launch: (launching) => launchFirst([first, ...others], launching) };
}

/** A browser that the user names is never replaced by another. */
async function findChromiumOrFirefox(engine: keyof typeof STOCK): Promise<Finding> {
  const { title, debianPackage } = STOCK[engine];
  const named = namedByUser(engine);
  const paths = named ? [named] : findStock(engine);
  const hasPlaywright = (await loadPlaywright()) !== undefined;
  const choices = [
    ...paths.map((path) => throughPlaywright({ engine, title: titleOf(engine, path), path }, path)),
    ...(named ? [] : await playwrightsBuild(engine, title)),
  ];
  const remedies = [
    !hasPlaywright && `It is driven by Playwright. ${HOW_TO_GET_PLAYWRIGHT}`,
    paths.length === 0 &&
      `Install ${title} (on Debian, "apt-get install ${debianPackage}"), set ${variableOf(engine)} to its path, ` +
        `or run "npx playwright-core install ${engine}".`,
  ];
  return findingOf(engine, hasPlaywright ? choices : [], remedies.filter(Boolean).join(" "));
}

async function launchWebKitGtk(command: string[], launching?: Launching): Promise<DrivenBrowser> {
  const commandFor = (port: number): string[] => [...command, "--host=127.0.0.1", `--port=${port}`];
  const driver = await startDriver("WebKitWebDriver", commandFor, launching);
  try {
    // With no capabilities the driver starts the MiniBrowser that it was built with.
    const session = await openSession(driver.endpoint, [{}], { timeoutMs: START_TIMEOUT_MS, ...launching });
    const name = session.name.replace("MiniBrowser", "WebKitGTK");
    return { ...session, name, driver: "WebKitWebDriver", close: () => session.close().then(() => driver.stop()) };
  } catch (cause) {
    const printed = driver.lastWords();
    await driver.stop();
    throw browserFailure(`${messageOf(cause)}${printed && ` It printed: ${printed}.`}`, cause);
  }
}

async function findWebKit(): Promise<Finding> {
  const engine = "webkit";
  const named = namedByUser(engine);
  const choices = named ? [] : await playwrightsBuild(engine, "WebKit");
  const [driver, xvfb] = [named ?? onPath("WebKitWebDriver"), onPath("xvfb-run")];
  // WebKitGTK has no headless mode. A display of its own keeps a window from opening, and from being covered.
  if (driver && (xvfb || process.env.DISPLAY || process.env.WAYLAND_DISPLAY)) {
    const command = xvfb ? [xvfb, "-a", driver] : [driver];
    choices.push({ where: driver, launch: (launching) => launchWebKitGtk(command, launching) });
  }
  const remedy =
    'Run "npx playwright-core install webkit", or on Debian "apt-get install webkit2gtk-driver xvfb xauth".';
  const caveat = (await loadPlaywright()) ? "" : ` The first needs Playwright. ${HOW_TO_GET_PLAYWRIGHT}`;
  return findingOf(engine, choices, remedy + caveat);
}

export function findBrowser(engine: BrowserEngine): Promise<Finding> {
  return engine === "webkit" ? findWebKit() : findChromiumOrFirefox(engine);
}
