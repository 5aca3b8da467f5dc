import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, isAbsolute } from "node:path";
import { promisify } from "node:util";
import { LANGUAGE_FLAGS } from "../core/compile.mjs";
import { generatedHeadersIn, listModules, stageModule } from "../core/modules.mjs";
import { findToolchain } from "../core/toolchain.mjs";
import { filesBelow, ROOT } from "../lib/paths.mjs";
import { inParallel, runProgram, runTool } from "../lib/process.mjs";
import { digestOf, nameAndContent } from "../lib/stamp.mjs";
import { hasPassed, recordPass } from "./cache.mjs";

/** @import { RunOptions } from "../lib/process.mjs" */

const PRETTIER = "prettier/bin/prettier.cjs";
const PRETTIER_FLAGS = ["--log-level", "warn", "--cache-strategy", "content", "--cache-location", "build/prettier"];

/** @returns {string[]} */
const cFiles = () => ["wasm", "tests", "scripts"].flatMap(filesBelow).filter((path) => /\.(c|h|inc)$/.test(path));

/** Every file of the project, with the lock file standing for the tools. @returns {string[]} */
function projectFiles() {
  const entries = readdirSync(ROOT, { withFileTypes: true });
  const own = entries.filter(({ name }) => !["node_modules", "dist", "build", ".git"].includes(name));
  return own.flatMap((entry) => (entry.isDirectory() ? filesBelow(entry.name) : [entry.name])).sort();
}

export const digestOfProject = () => digestOf(projectFiles().flatMap(nameAndContent));

/**
 * Runs a tool unless it has passed on these very files. Types reach across files, so any change repeats it all.
 * @type {(script: string, args: string[], reads: RegExp, options: RunOptions) => Promise<void>}
 */
async function runUnlessPassed(script, args, reads, options) {
  const inputs = projectFiles().filter((path) => reads.test(path));
  const digest = digestOf([script, ...args, ...inputs.flatMap(nameAndContent)]);
  if (hasPassed(digest)) return;
  await runTool(script, args, options);
  recordPass(digest);
}

const CODE = /\.([cm]?[jt]sx?|json)$/;

/** @type {(options: RunOptions) => Promise<void>} */
export const checkPrettier = (options) =>
  runUnlessPassed(PRETTIER, ["--check", "--cache", ...PRETTIER_FLAGS, "."], /./, options);

/** @type {(options: RunOptions) => Promise<void>} */
export const checkEslint = (options) =>
  runUnlessPassed("eslint/bin/eslint.js", ["--max-warnings", "0", "."], CODE, options);

/** @type {(options: RunOptions) => Promise<void>} */
export const checkTypes = (options) => runUnlessPassed("typescript/bin/tsc", [], CODE, options);

/** @type {(clangFormat: string, options: RunOptions) => Promise<void>} */
export const checkClangFormat = (clangFormat, options) =>
  runProgram(clangFormat, ["--dry-run", "--Werror", ...cFiles()], options);

/** @type {(program: string, args: string[]) => Promise<string>} */
const outputOf = async (program, args) =>
  (await promisify(execFile)(program, args, { cwd: ROOT, maxBuffer: 2 ** 28 })).stdout;

/**
 * What clang-tidy would see of a file: the preprocessor's output, and the text of each of our files in it.
 * @type {(clang: string, file: string, flags: string[]) => Promise<(string | Buffer)[]>}
 */
async function translationUnit(clang, file, flags) {
  const expanded = await outputOf(clang, ["-E", ...flags, file]);
  const paths = new Set(Array.from(expanded.matchAll(/^# \d+ "([^<"]+)"/gm), ([, path = ""]) => path));
  return [expanded, ...[...paths].filter((path) => !isAbsolute(path)).flatMap(nameAndContent)];
}

/**
 * Each file is checked by itself, and a second time if the vector kernels change it. The firmware is left to
 * its compilers' warnings, since it needs their headers, as the timer of OpenSSL and GMP and the addon for valgrind need theirs.
 * @type {(tools: { clang: string, clangTidy: string }, options: RunOptions) => Promise<void>}
 */
export async function checkClangTidy({ clang, clangTidy }, options) {
  const files = cFiles().filter((path) => path.endsWith(".c") && !/^(wasm\/chips|scripts|tests\/secrets)\//.test(path));
  const modules = listModules().filter(({ curve }) => curve);
  const [first = "", bls = ""] = [modules[0]?.curve, modules.find(({ curve }) => curve?.startsWith("bls"))?.curve];
  /** A file is checked on its folder's first curve, and shared code on one of each family. @type {(file: string) => string[]} */
  function curvesOf(file) {
    const second = modules.find(({ secondCurve }) => secondCurve && dirname(secondCurve.root) === dirname(file));
    const own = modules.find(({ roots }) => roots.some((root) => dirname(root) === dirname(file)))?.curve;
    if (file.startsWith("wasm/src/pairing/")) return [first, bls];
    return [second?.secondCurve?.curve ?? own ?? first];
  }
  const everything = { name: "lint", roots: files };
  const generated = generatedHeadersIn(everything);
  const flagsByCurve = new Map(
    [...new Set(files.flatMap(curvesOf))].map((curve) => {
      const { includes } = stageModule(
        { ...everything, curve, generated },
        `build/stage/lint${curve === first ? "" : `-${curve}`}`,
      );
      return [curve, [...LANGUAGE_FLAGS, ...includes, "-DZK_TEST_BUILD", "-fno-caret-diagnostics"]];
    }),
  );
  const settings = [await outputOf(clangTidy, ["--version"]), ...nameAndContent(".clang-tidy")];

  const seen = new Set();
  const failed = new Set();
  const jobs = files.flatMap((file) => curvesOf(file).map((curve) => ({ file, curve })));
  await inParallel(jobs, async ({ file, curve }) => {
    const common = flagsByCurve.get(curve) ?? [];
    for (const flags of [0, 1].map((simd) => [...common, `-DZK_SIMD=${simd}`])) {
      try {
        const digest = digestOf([...settings, ...common, ...(await translationUnit(clang, file, flags))]);
        if (seen.has(digest) || hasPassed(digest)) continue;
        seen.add(digest);
        await runProgram(clangTidy, ["--quiet", file, "--", ...flags], options);
        recordPass(digest);
      } catch (error) {
        failed.add(error instanceof Error ? error.message : file);
      }
    }
  });
  if (failed.size > 0) throw new Error([...failed].join("\n"));
}

export async function formatEverything() {
  await runTool(PRETTIER, ["--write", "--cache", ...PRETTIER_FLAGS, "."]);
  const clangFormat = (await findToolchain())?.find("clang-format");
  if (clangFormat) await runProgram(clangFormat, ["-i", ...cFiles()]);
}
