// Finds this machine's browsers. A stock build comes first, since Playwright's Firefox has been seen to slow WebAssembly.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { AttestlabError } from "../../common/errors.js";
import type { DrivenBrowser, BrowserEngine } from "./driven.js";
import { startDriver } from "./driver-process.js";
import { HOW_TO_GET_PLAYWRIGHT, launchWithPlaywright, loadPlaywright, type PlaywrightBrowser } from "./playwright.js";
import { openSession } from "./webdriver.js";

export type Finding =
  | { engine: BrowserEngine; found: true; where: string; launch: () => Promise<DrivenBrowser> }
  | { engine: BrowserEngine; found: false; remedy: string };

const STOCK = {
  chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    darwin: ["Chromium.app/Contents/MacOS/Chromium", "Google Chrome.app/Contents/MacOS/Google Chrome"],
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

function findStock(engine: keyof typeof STOCK): string | undefined {
  const { programs, darwin, win32 } = STOCK[engine];
  const { PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": older } = process.env;
  const usual = [...within(["/Applications"], darwin), ...within([PROGRAMFILES, older, LOCALAPPDATA], win32)];
  return namedByUser(engine) ?? onPath(...programs) ?? usual.find(isProgram);
}

function throughPlaywright(browser: PlaywrightBrowser, where: string): Finding {
  return { engine: browser.engine, found: true, where, launch: () => launchWithPlaywright(browser) };
}

async function findPlaywrightBuild(engine: BrowserEngine, title: string): Promise<Finding | undefined> {
  const path = (await loadPlaywright())?.[engine].executablePath();
  return path && existsSync(path) ? throughPlaywright({ engine, title: `Playwright's ${title}` }, path) : undefined;
}

async function findChromiumOrFirefox(engine: keyof typeof STOCK): Promise<Finding> {
  const { title, debianPackage } = STOCK[engine];
  const path = findStock(engine);
  const hasPlaywright = (await loadPlaywright()) !== undefined;
  if (path && hasPlaywright) return throughPlaywright({ engine, title, path }, path);
  const remedies = [
    !hasPlaywright && `It is driven by Playwright. ${HOW_TO_GET_PLAYWRIGHT}`,
    !path &&
      `Install ${title} (on Debian, "apt-get install ${debianPackage}"), set ${variableOf(engine)} to its path, ` +
        `or run "npx playwright-core install ${engine}".`,
  ];
  return (
    (await findPlaywrightBuild(engine, title)) ?? { engine, found: false, remedy: remedies.filter(Boolean).join(" ") }
  );
}

async function launchWebKitGtk(command: string[]): Promise<DrivenBrowser> {
  const driver = await startDriver("WebKitWebDriver", (port) => [...command, "--host=127.0.0.1", `--port=${port}`]);
  try {
    // With no capabilities the driver starts the MiniBrowser that it was built with.
    const session = await openSession(driver.endpoint, [{}]);
    const name = session.name.replace("MiniBrowser", "WebKitGTK");
    return { ...session, name, driver: "WebKitWebDriver", close: () => session.close().then(() => driver.stop()) };
  } catch (error) {
    await driver.stop();
    throw error;
  }
}

async function findWebKit(): Promise<Finding> {
  const engine = "webkit";
  const named = namedByUser(engine);
  const own = named ? undefined : await findPlaywrightBuild(engine, "WebKit");
  if (own) return own;
  const [driver, xvfb] = [named ?? onPath("WebKitWebDriver"), onPath("xvfb-run")];
  // WebKitGTK has no headless mode. A display of its own keeps a window from opening, and from being covered.
  if (driver && (xvfb || process.env.DISPLAY || process.env.WAYLAND_DISPLAY)) {
    const command = xvfb ? [xvfb, "-a", driver] : [driver];
    return { engine, found: true, where: driver, launch: () => launchWebKitGtk(command) };
  }
  const remedy =
    'Run "npx playwright-core install webkit", or on Debian "apt-get install webkit2gtk-driver xvfb xauth".';
  const caveat = (await loadPlaywright()) ? "" : ` The first needs Playwright. ${HOW_TO_GET_PLAYWRIGHT}`;
  return { engine, found: false, remedy: remedy + caveat };
}

export function findBrowser(engine: BrowserEngine): Promise<Finding> {
  return engine === "webkit" ? findWebKit() : findChromiumOrFirefox(engine);
}
