// Builds dist/ from the TypeScript and the prebuilt modules. It needs neither Emscripten nor a browser.
import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { filesBelow, fromRoot, SOURCE_FOLDERS } from "./paths.mjs";
import { runProgram, runTool } from "./process.mjs";
import { unlessBuilt } from "./stamp.mjs";

const LIBRARY_FOLDERS = ["wasm/prebuilt", ...SOURCE_FOLDERS.filter((folder) => folder !== "web")];
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.json", "tsconfig.build.json", "vite.config.ts"];

/**
 * Runs `work` unless it has been done for these very files, and `product` is still there.
 * @type {(name: string, product: string, inputs: string[], work: () => Promise<void>) => Promise<void>}
 */
async function unlessDone(name, product, inputs, work) {
  const hash = createHash("sha256");
  for (const path of inputs.filter((input) => existsSync(fromRoot(input)))) {
    hash.update(`${path}\0`).update(readFileSync(fromRoot(path)));
  }
  await unlessBuilt(product, hash.digest("hex"), work, `build/${name}.sha256`);
}

/** @type {(path: string) => any} */
const readJson = (path) => JSON.parse(readFileSync(fromRoot(path), "utf8"));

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
  await runProgram(process.execPath, [
    npm,
    "ci",
    "--ignore-scripts",
    "--include=dev",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ]);
}

export async function buildLibrary() {
  await unlessDone("library", "dist/node/bin.js", [...SETTINGS, ...LIBRARY_FOLDERS.flatMap(filesBelow)], async () => {
    console.error("Building the library.");
    mkdirSync(fromRoot("dist"), { recursive: true });
    for (const entry of readdirSync(fromRoot("dist")).filter((name) => name !== "site")) {
      rmSync(fromRoot("dist", entry), { recursive: true });
    }
    // The tests check the types. A user's first start need not wait for that.
    await runTool("typescript/bin/tsc", ["-p", "tsconfig.build.json", "--noCheck"]);
    // In a clone, npx and npm link lead to this very file, and set its mode only once.
    chmodSync(fromRoot("dist/node/bin.js"), 0o755);
    mkdirSync(fromRoot("dist/wasm/prebuilt"));
    for (const path of filesBelow("wasm/prebuilt")) copyFileSync(fromRoot(path), fromRoot("dist", path));
  });
}

export async function buildWorkers() {
  const inputs = [...SETTINGS, "scripts/lib/bundle-workers.mjs", ...LIBRARY_FOLDERS.flatMap(filesBelow)];
  await unlessDone("workers", "dist/bundled-workers/role-worker.js", inputs, async () => {
    await (await import("./bundle-workers.mjs")).bundleWorkers();
  });
}

export async function buildSite() {
  const inputs = [...SETTINGS, ...[...LIBRARY_FOLDERS, "web"].flatMap(filesBelow)];
  await unlessDone("site", "dist/site/index.html", inputs, async () => {
    console.error("Building the page.");
    const env = { ...process.env, NODE_ENV: "production" }; // a test runner sets another
    await runTool("vite/bin/vite.js", ["build", "--logLevel", "warn"], { env });
  });
}
