import { LANGUAGE_FLAGS } from "../core/compile.mjs";
import { generatedHeadersIn, listModules, stageModule } from "../core/modules.mjs";
import { findToolchain } from "../core/toolchain.mjs";
import { filesBelow } from "../lib/paths.mjs";
import { inParallel, runProgram, runTool } from "../lib/process.mjs";

const PRETTIER = "prettier/bin/prettier.cjs";

/** @returns {string[]} */
const cFiles = () => ["wasm", "tests"].flatMap(filesBelow).filter((path) => /\.(c|h|inc)$/.test(path));

export const checkPrettier = () => runTool(PRETTIER, ["--check", "--log-level", "warn", "."]);
export const checkEslint = () => runTool("eslint/bin/eslint.js", ["--max-warnings", "0", "."]);
export const checkTypes = () => runTool("typescript/bin/tsc", []);

/** @type {(clangFormat: string) => Promise<void>} */
export const checkClangFormat = (clangFormat) => runProgram(clangFormat, ["--dry-run", "--Werror", ...cFiles()]);

/**
 * Each file is checked by itself, with and without the vector kernels. The firmware is left to avr-gcc's
 * warnings, since it needs that compiler's headers.
 * @type {(clangTidy: string) => Promise<void>}
 */
export async function checkClangTidy(clangTidy) {
  const files = cFiles().filter((path) => path.endsWith(".c") && !path.startsWith("wasm/avr/"));
  const withCurve = listModules().find(({ curve }) => curve);
  const everything = { ...withCurve, name: "lint", roots: files, ships: false };
  const { includes } = stageModule({ ...everything, generated: generatedHeadersIn(everything) }, "build/stage/lint");
  await inParallel(["-DZK_SIMD=0", "-DZK_SIMD=1"], async (simd) => {
    const flags = [...LANGUAGE_FLAGS, ...includes, "-DZK_TEST_BUILD", simd, "-fno-caret-diagnostics"];
    await runProgram(clangTidy, ["--quiet", ...files, "--", ...flags]);
  });
}

export async function formatEverything() {
  await runTool(PRETTIER, ["--write", "--log-level", "warn", "."]);
  const clangFormat = (await findToolchain())?.find("clang-format");
  if (clangFormat) await runProgram(clangFormat, ["-i", ...cFiles()]);
}
