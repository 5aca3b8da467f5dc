// Builds what the tests run besides the committed modules. Nothing is built twice for the same sources.
import { posix } from "node:path";
import { compileSanitized, compileWasm, FRESH_FOLDER, VARIANTS } from "../core/compile.mjs";
import { generatedHeadersIn, listModules, sourcesOf } from "../core/modules.mjs";
import { findToolchain } from "../core/toolchain.mjs";
import { filesBelow } from "../lib/paths.mjs";
import { inParallel } from "../lib/process.mjs";

/** @import { Module } from "../core/modules.mjs" */

/**
 * @typedef {object} Programs
 * @property {string | undefined} freshFolder Where freshly built modules are.
 * @property {Record<string, string>} replay Native builds, by the module's file name without ".wasm".
 * @property {Record<string, string>} cTests
 */

/** A test that uses the pairing layer is built once for each curve. @returns {Module[]} */
function cTestPrograms() {
  const curves = [...new Set(listModules().flatMap(({ curve }) => curve ?? []))];
  const tests = filesBelow("tests/c").filter((path) => path.endsWith("_test.c"));
  return tests.flatMap((path) => {
    /** @type {Module} */
    const program = { name: posix.basename(path, ".c"), roots: [path], ships: false };
    program.generated = generatedHeadersIn(program);
    const needsCurve = sourcesOf(program).some((source) => source.endsWith("pairing/fp.h"));
    return needsCurve ? curves.map((curve) => ({ ...program, name: `${program.name}-${curve}`, curve })) : [program];
  });
}

/** ATTESTLAB_MODULES is a pattern that spares a single test file the wait for the rest. @type {(program: Module) => boolean} */
const isWanted = ({ name }) => new RegExp(process.env.ATTESTLAB_MODULES ?? "").test(name);

/** @returns {Promise<Programs>} */
export async function buildTestPrograms() {
  const [modules, cTests] = [listModules().filter(isWanted), cTestPrograms().filter(isWanted)];
  const toolchain = modules.length + cTests.length > 0 ? await findToolchain() : undefined;
  /** @type {Programs} */
  const programs = { freshFolder: toolchain && FRESH_FOLDER, replay: {}, cTests: {} };
  if (!toolchain) return programs;

  /** @type {(() => Promise<void>)[]} */
  const jobs = [];
  for (const variant of VARIANTS) {
    /** @type {(into: Record<string, string>, program: Module) => void} */
    const addNative = (into, program) => {
      if (!toolchain.find("clang")) return;
      jobs.push(async () => {
        into[`${program.name}.${variant}`] = await compileSanitized(toolchain, program, variant);
      });
    };
    for (const module of modules) {
      jobs.push(() => compileWasm(toolchain, module, variant, FRESH_FOLDER));
      addNative(programs.replay, { ...module, roots: [...module.roots, "wasm/native/replay.c"] });
    }
    for (const program of cTests) addNative(programs.cTests, program);
  }
  await inParallel(jobs, (job) => job());
  return programs;
}
