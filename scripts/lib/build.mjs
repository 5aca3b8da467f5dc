// Builds dist/ from the TypeScript and the prebuilt modules. It needs neither Emscripten nor a browser.
import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { filesBelow, fromRoot, readJson, SOURCE_FOLDERS } from "./paths.mjs";
import { runProgram, runTool } from "./process.mjs";
import { digestOf, nameAndContent, unlessBuilt } from "./stamp.mjs";

const LIBRARY_FOLDERS = ["wasm/prebuilt", ...SOURCE_FOLDERS.filter((folder) => folder !== "web")];
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.json", "tsconfig.build.json", "vite.config.ts"];

/**
 * Runs `work` unless it has been done for the library's present files and `ownInputs`, and `product` is still there.
 * @type {(name: string, product: string, ownInputs: string[], work: () => Promise<void>) => Promise<void>}
 */
async function unlessDone(name, product, ownInputs, work) {
  const inputs = [...SETTINGS, ...["scripts/lib", ...LIBRARY_FOLDERS].flatMap(filesBelow), ...ownInputs];
  const present = inputs.filter((input) => existsSync(fromRoot(input)));
  await unlessBuilt(product, digestOf(present.flatMap(nameAndContent)), work, `build/${name}.sha256`);
}

/** @returns {boolean} */
function dependenciesAreInstalled() {
  const { dependencies, devDependencies } = readJson("package.json");
  const locked = readJson("package-lock.json").packages;
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(fromRoot(manifest)) && readJson(manifest).version === locked[`node_modules/${name}`]?.version;
  });
}

export async function installDependencies() {
  if (dependenciesAreInstalled()) return;
  const npm = process.env.npm_execpath;
  if (!npm || !basename(npm).startsWith("npm")) throw new Error("The dependencies are missing. Run npm ci first.");
  console.error("Installing the dependencies. This happens once.");
  const flags = ["--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"];
  await runProgram(process.execPath, [npm, "ci", ...flags]);
}

/** The tests check the types, so no build waits for that. @type {(...flags: string[]) => Promise<void>} */
const compile = (...flags) => runTool("typescript/bin/tsc", ["-p", "tsconfig.build.json", "--noCheck", ...flags]);

/** This is enough to run the library in a clone, where every package is installed. */
export async function buildLibrary() {
  await unlessDone("library", "dist/node/bin.js", [], async () => {
    console.error("Building the library.");
    mkdirSync(fromRoot("dist"), { recursive: true });
    for (const entry of readdirSync(fromRoot("dist")).filter((name) => name !== "site")) {
      rmSync(fromRoot("dist", entry), { recursive: true });
    }
    await compile();
    // In a clone, npx and npm link lead to this very file, and set its mode only once.
    chmodSync(fromRoot("dist/node/bin.js"), 0o755);
    mkdirSync(fromRoot("dist/wasm/prebuilt"));
    for (const path of filesBelow("wasm/prebuilt")) copyFileSync(fromRoot(path), fromRoot("dist", path));
  });
}

/** Turns the built library into the one that ships. */
async function finishLibrary() {
  await unlessDone("finished", "dist/.npmignore", [], async () => {
    console.error("Bundling the library's packages and writing its types.");
    const bundle = async () => (await import("./bundle-packages.mjs")).bundlePackages();
    await Promise.all([compile("--declaration", "--emitDeclarationOnly"), bundle()]);
    (await import("./declarations.mjs")).finishDeclarations();
  });
}

export async function buildWorkers() {
  await unlessDone("workers", "dist/bundled-workers/role-worker.js", [], async () => {
    await (await import("./bundle-workers.mjs")).bundleWorkers();
  });
}

export async function buildSite() {
  await unlessDone("site", "dist/site/index.html", filesBelow("web"), async () => {
    console.error("Building the page.");
    const env = { ...process.env, NODE_ENV: "production" }; // a test runner sets another
    await runTool("vite/bin/vite.js", ["build", "--logLevel", "warn"], { env });
  });
}

/** Builds all that the tarball holds. */
export async function buildPackage() {
  await buildLibrary();
  await finishLibrary();
  await buildWorkers();
  await buildSite();
}
