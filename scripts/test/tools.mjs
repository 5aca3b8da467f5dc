// Finds or installs what the tests need beyond npm. What cannot be had is reported as missing.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fromRoot, TOOL_CACHE } from "../lib/paths.mjs";
import { findProgram, runProgram } from "../lib/process.mjs";

let listsAreFresh = false;

/** System packages are installed only as root on Debian. @type {(packages: string[]) => Promise<void>} */
async function installOnDebian(packages) {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return;
  const options = { env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  console.error(`Installing ${packages.join(", ")}.`);
  if (!listsAreFresh) await runProgram("apt-get", ["update", "-qq"], options);
  listsAreFresh = true;
  await runProgram("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages], options);
}

/** @type {(find: () => string | undefined, packages: string[]) => Promise<string | undefined>} */
export async function provideProgram(find, packages) {
  if (!find()) await installOnDebian(packages);
  return find();
}

export const HOW_TO_GET_CHROMIUM =
  "Run npx playwright install chromium, or set ATTESTLAB_CHROMIUM to a browser's path.";

/** @returns {Promise<string | undefined>} */
export async function provideChromium() {
  const { chromium } = await import("@playwright/test");
  const find = () =>
    process.env.ATTESTLAB_CHROMIUM ??
    findProgram("chromium", "chromium-browser", "google-chrome") ??
    [chromium.executablePath()].find((path) => existsSync(path));
  return provideProgram(find, ["chromium", "fonts-dejavu-core", "fonts-liberation"]);
}

/** Chromium without its windows tests the page in two thirds of the time. A browser that the user names is kept. @returns {Promise<string | undefined>} */
export async function provideHeadlessShell() {
  if (process.env.ATTESTLAB_CHROMIUM) return undefined;
  // Not every system that derives from Debian has this package.
  return providing("chromium-headless-shell", ["chromium-headless-shell"])().catch(() => undefined);
}

const HOW_TO_GET_BROWSERS = "npm run attestlab -- browsers --list says how to get it.";

/** The tests find browsers as the command does. @type {(engine: string, packages: string[]) => Promise<string | undefined>} */
async function provideEngine(engine, packages) {
  const { findBrowser } = await import(pathToFileURL(fromRoot("dist/node/browsers/installed.js")).href);
  if (!(await findBrowser(engine)).found) await installOnDebian(packages);
  return (await findBrowser(engine)).where;
}

/** @returns {string | undefined} */
export function findLatex() {
  const hasPackages = spawnSync("kpsewhich", ["booktabs.sty", "graphicx.sty", "tikz.sty", "pgfplots.sty"]).status === 0;
  return hasPackages ? findProgram("pdflatex") : undefined;
}

/** Its rules for fuel have changed between versions. */
const WASMTIME = { package: "wasmtime==51.0.0", folder: join(TOOL_CACHE, "wasmtime-51") };

/** Gives a Python that has wasmtime. @returns {string | undefined} */
export function findWasmtime() {
  const python = join(WASMTIME.folder, "bin", "python");
  return spawnSync(python, ["-c", "import wasmtime"]).status === 0 ? python : undefined;
}

async function provideWasmtime() {
  if (findWasmtime()) return findWasmtime();
  const findPython = () => (spawnSync("python3", ["-c", "import ensurepip"]).status === 0 ? "python3" : undefined);
  if (!(await provideProgram(findPython, ["python3-venv"]))) return undefined;
  await runProgram("python3", ["-m", "venv", "--clear", WASMTIME.folder]);
  await runProgram(join(WASMTIME.folder, "bin", "python"), ["-m", "pip", "install", "--quiet", WASMTIME.package]);
  return findWasmtime();
}

/** @type {(name: string, packages: string[]) => () => Promise<string | undefined>} */
const providing = (name, packages) => () => provideProgram(() => findProgram(name), packages);

/** These are for `npm run test:full`, which also needs the compilers. */
export const FULL_TOOLS = [
  {
    what: "The card on an AVR",
    provide: providing("avr-gcc", ["gcc-avr", "avr-libc"]),
    remedy: "Install avr-gcc and avr-libc.",
  },
  {
    what: "The firmware of the Cortex-M0+",
    provide: providing("arm-none-eabi-gcc", ["gcc-arm-none-eabi", "libnewlib-arm-none-eabi"]),
    remedy: "Install arm-none-eabi-gcc and its newlib.",
  },
  { what: "The constant-time test", provide: providing("valgrind", ["valgrind"]), remedy: "Install valgrind." },
  { what: "Join and Sign with a real TPM 2.0", provide: providing("swtpm", ["swtpm"]), remedy: "Install swtpm." },
  { what: "A join by certificate", provide: providing("swtpm_setup", ["swtpm-tools"]), remedy: "Install swtpm-tools." },
  {
    what: "The TPM's own tools as a judge",
    provide: providing("tpm2_makecredential", ["tpm2-tools", "libtss2-tcti-cmd0"]),
    remedy: "Install tpm2-tools.",
  },
  { what: "Certificates for the TPM's tests", provide: providing("openssl", ["openssl"]), remedy: "Install OpenSSL." },
  { what: "A TPM behind a device", provide: providing("socat", ["socat"]), remedy: "Install socat." },
  { what: "wasmtime's fuel as the judge of counts", provide: provideWasmtime, remedy: "Install Python 3 with venv." },
  { what: "Firefox", provide: () => provideEngine("firefox", ["firefox-esr"]), remedy: HOW_TO_GET_BROWSERS },
  {
    what: "WebKit",
    provide: () => provideEngine("webkit", ["webkit2gtk-driver", "xvfb", "xauth"]),
    remedy: HOW_TO_GET_BROWSERS,
  },
  {
    what: "WebDriver",
    provide: providing("chromedriver", ["chromium-driver"]),
    remedy: "Install chromedriver; Debian calls it chromium-driver.",
  },
  {
    what: "Typesetting the LaTeX tables, plots and diagrams",
    provide: () => provideProgram(findLatex, ["texlive-latex-recommended", "texlive-pictures"]),
    remedy: "Install pdfLaTeX with the packages booktabs, graphicx, tikz and pgfplots.",
  },
];
