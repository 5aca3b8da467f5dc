// Builds what the tests run besides the committed modules. Nothing is built twice for the same sources.
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { compileSanitized, compileWasm, FRESH_FOLDER, VARIANTS, wasmFileName } from "../core/compile.mjs";
import { coverOfScalarCode, generatedHeadersIn, listModules, sourceHash, sourcesOf } from "../core/modules.mjs";
import { findToolchain } from "../core/toolchain.mjs";
import { filesBelow, fromRoot } from "../lib/paths.mjs";
import { inParallel } from "../lib/process.mjs";
import { keptProgram } from "./cache.mjs";

/** @import { Variant } from "../core/compile.mjs" */
/** @import { Module } from "../core/modules.mjs" */
/** @import { Toolchain } from "../core/toolchain.mjs" */

/**
 * @typedef {object} Programs
 * @property {string | undefined} freshFolder Where freshly built modules are.
 * @property {Record<string, string>} replay Native builds, by the module's file name without ".wasm".
 * @property {Record<string, string>} cTests
 * @property {string[]} leftOut These native builds are made only by the long run.
 */

/** A test on curves is built once for each that has what it uses. @returns {Module[]} */
function cTestPrograms() {
  /** @type {(module: Module, header: string) => boolean} */
  const uses = (module, header) => sourcesOf(module).some((source) => source.endsWith(header));
  const tests = filesBelow("tests/c").filter((path) => path.endsWith("_test.c"));
  return tests.flatMap((path) => {
    /** @type {Module} */
    const program = { name: posix.basename(path, ".c"), roots: [path] };
    program.generated = generatedHeadersIn(program);
    const layer = ["pairing/pairing.h", "pairing/fp.h"].find((header) => uses(program, header));
    if (!layer) return [program];
    const curves = new Set(
      listModules().flatMap((module) => (module.curve && uses(module, layer) ? module.curve : [])),
    );
    return [...curves].map((curve) => ({ ...program, name: `${program.name}-${curve}`, curve }));
  });
}

/** ATTESTLAB_MODULES is a pattern for the names to build: "." for all, and by default none. @type {(program: Module) => boolean} */
const isWanted = ({ name }) => new RegExp(process.env.ATTESTLAB_MODULES || "^$").test(name);

/**
 * Only what the pinned compilers build is kept. The text of compile.mjs stands for their flags.
 * @type {(toolchain: Toolchain, program: Module, name: string, build: () => Promise<string>) => Promise<string>}
 */
function keptOrBuilt({ pinned, find }, program, name, build) {
  if (!pinned || process.env.ATTESTLAB_PROFILE) return build();
  const recipe = readFileSync(fromRoot("scripts/core/compile.mjs"), "utf8");
  return keptProgram(name, sourceHash(program, [`${find("clang")}`, recipe, JSON.stringify(program)]), build);
}

/** @type {(toolchain: Toolchain, module: Module, variant: Variant) => Promise<void>} */
async function provideFreshModule(toolchain, module, variant) {
  const name = wasmFileName(module, variant);
  const fresh = fromRoot(FRESH_FOLDER, name);
  const found = await keptOrBuilt(toolchain, module, name, async () => {
    await compileWasm(toolchain, module, variant, FRESH_FOLDER);
    return fresh;
  });
  mkdirSync(fromRoot(FRESH_FOLDER), { recursive: true });
  if (found !== fresh) copyFileSync(found, fresh);
}

/** @returns {Promise<Programs>} */
export async function buildTestPrograms() {
  const [modules, cTests] = [listModules().filter(isWanted), cTestPrograms().filter(isWanted)];
  const toolchain = modules.length + cTests.length > 0 ? await findToolchain() : undefined;
  /** @type {Programs} */
  const programs = { freshFolder: toolchain && FRESH_FOLDER, replay: {}, cTests: {}, leftOut: [] };
  if (!toolchain) return programs;

  // Sanitized builds take most of a first run, and a scalar one mostly repeats its SIMD twin.
  const ofSchemes = modules.filter(({ name }) => !name.includes("classroom"));
  const inBothVariants = [ofSchemes, cTests].flatMap(coverOfScalarCode).map(({ name }) => name);
  const takesAll = process.env.ATTESTLAB_LONG === "1";

  /** @type {(() => Promise<void>)[]} */
  const jobs = [];
  for (const variant of VARIANTS) {
    /** @type {(into: Record<string, string>, program: Module) => void} */
    const addNative = (into, program) => {
      if (!toolchain.find("clang")) return;
      const name = `${program.name}.${variant}`;
      if (variant === "scalar" && !takesAll && !inBothVariants.includes(program.name))
        return void programs.leftOut.push(name);
      jobs.push(async () => {
        into[name] = await keptOrBuilt(toolchain, program, name, () => compileSanitized(toolchain, program, variant));
      });
    };
    for (const module of modules) {
      jobs.push(() => provideFreshModule(toolchain, module, variant));
      addNative(programs.replay, {
        ...module,
        roots: [...module.roots, "wasm/native/replay.c", "wasm/native/fuzz/show.c"],
      });
    }
    for (const program of cTests) addNative(programs.cTests, program);
  }
  await inParallel(jobs, (job) => job());
  return programs;
}
