// Finds the pinned compilers, and installs them into a per-user cache where it can.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TOOL_CACHE } from "../lib/paths.mjs";
import { findProgram, runProgram } from "../lib/process.mjs";

// conda-forge's Emscripten 4.0.9 ships with a Binaryen that is too old for it, hence two prefixes.
const COMPILERS = { folder: "emscripten-4.0.9", packages: ["emscripten=4.0.9", "clang-tools=21"] };
const BINARYEN = { folder: "binaryen-121", packages: ["binaryen=121"] };
const ACTIONLINT = { folder: "actionlint-1.7", packages: ["actionlint=1.7"] };

export const TOOLCHAIN_ID = `${COMPILERS.folder} ${BINARYEN.folder}`;

export const HOW_TO_GET_THE_TOOLCHAIN =
  "Put micromamba or conda on PATH (https://mamba.readthedocs.io), and the pinned Emscripten is installed for you.";

/**
 * @typedef {object} Toolchain
 * @property {boolean} pinned Only the pinned toolchain may write wasm/prebuilt.
 * @property {(name: string) => string | undefined} find The path of emcc, clang, clang-format or clang-tidy.
 * @property {NodeJS.ProcessEnv} env
 */

/** @type {(prefix: { folder: string, packages: string[] }) => Promise<boolean>} */
async function provide({ folder, packages }) {
  const prefix = join(TOOL_CACHE, folder);
  const marker = join(prefix, ".complete");
  if (existsSync(marker)) return true;
  const installer = findProgram("micromamba", "mamba", "conda");
  if (!installer) return false;
  console.error(`Installing ${packages.join(" and ")} into ${prefix}. This happens once.`);
  rmSync(prefix, { recursive: true, force: true }); // what an interrupted install left
  const channel = ["--override-channels", "-c", "conda-forge"];
  await runProgram(installer, ["create", "-y", "-q", "-p", prefix, ...channel, ...packages]);
  writeFileSync(marker, "");
  return true;
}

/** actionlint checks the GitHub Actions workflow. @returns {Promise<string | undefined>} */
export async function findActionlint() {
  const isProvided = await provide(ACTIONLINT);
  return isProvided ? join(TOOL_CACHE, ACTIONLINT.folder, "bin", "actionlint") : findProgram("actionlint");
}

/** @returns {Promise<Toolchain | undefined>} */
export async function findToolchain() {
  if ((await provide(COMPILERS)) && (await provide(BINARYEN))) {
    // The prefix has its own Node and Python, so it stays off PATH.
    const bin = join(TOOL_CACHE, COMPILERS.folder, "bin");
    const env = { ...process.env, EM_BINARYEN_ROOT: join(TOOL_CACHE, BINARYEN.folder) };
    return { pinned: true, find: (name) => join(bin, name), env };
  }
  const own = findProgram("emcc");
  if (!own) return undefined;
  console.error(`Using the Emscripten in ${dirname(own)}, whose output may differ from the committed modules.`);
  return { pinned: false, find: (name) => findProgram(name), env: process.env };
}
