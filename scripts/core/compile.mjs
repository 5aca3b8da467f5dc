// Compiles modules to WebAssembly, and to native programs for the tests.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fromRoot } from "../lib/paths.mjs";
import { runProgram } from "../lib/process.mjs";
import { unlessBuilt } from "../lib/stamp.mjs";
import { sourceHash, stageModule } from "./modules.mjs";
import { TOOLCHAIN_ID } from "./toolchain.mjs";

/** @import { Module } from "./modules.mjs" */
/** @import { Toolchain } from "./toolchain.mjs" */
/** @typedef {"simd" | "scalar"} Variant */

/** @type {Variant[]} */
export const VARIANTS = ["simd", "scalar"];

/** Every step has one signature, so an unused parameter is no fault. */
export const LANGUAGE_FLAGS = "-std=c11 -Wall -Wextra -Wno-unused-parameter -Wconversion -Wshadow -Wvla -Werror".split(
  " ",
);

/** Modules are built here, where the tests find them, and copied to wasm/prebuilt. */
export const FRESH_FOLDER = "build/wasm";

const STACK_BYTES = 256 * 1024;
const HASH_SECTION = "attestlab.sources";
const NAME_SECTION = "attestlab.name";

/** @type {(module: Module) => string[]} */
export function linkFlags({ maxMemoryMiB = 16 }) {
  return [
    "-Wno-version-check",
    "-sSTANDALONE_WASM",
    "--no-entry",
    // With the stack lowest, an overflow traps instead of overwriting data.
    `-sSTACK_SIZE=${STACK_BYTES}`,
    "-Wl,--stack-first",
    // Folds constant offsets into loads and stores. At worst, that makes the stack's last KiB trap too.
    "-sBINARYEN_EXTRA_PASSES=--low-memory-unused",
    "-sINITIAL_HEAP=256KB",
    "-sALLOW_MEMORY_GROWTH",
    `-sMAXIMUM_MEMORY=${maxMemoryMiB}MB`,
  ];
}

/** @type {(module: Module, variant: Variant) => string[]} */
function wasmFlags(module, variant) {
  return [
    ...LANGUAGE_FLAGS,
    ...(variant === "simd" ? ["-msimd128", "-DZK_SIMD=1"] : []),
    "-O3",
    // The automatic vectoriser slows the scalar kernels down.
    "-fno-vectorize",
    "-fno-slp-vectorize",
    ...linkFlags(module),
    // Names for a profiler. Such a module counts as stale, so it cannot ship by accident.
    ...(process.env.ATTESTLAB_PROFILE ? ["--profiling-funcs"] : []),
  ];
}

/** @type {(module: Module, variant: Variant) => string} */
export const wasmFileName = (module, variant) => `${module.name}.${variant}.wasm`;

/** @type {(module: Module, variant: Variant) => string} */
export const expectedHash = (module, variant) =>
  sourceHash(module, [TOOLCHAIN_ID, NAME_SECTION, ...wasmFlags(module, variant)]);

/** The hash that a built module carries. @type {(path: string) => string | undefined} */
export function recordedHash(path) {
  if (!existsSync(fromRoot(path))) return undefined;
  const module = new WebAssembly.Module(readFileSync(fromRoot(path)));
  const [section] = WebAssembly.Module.customSections(module, HASH_SECTION);
  return section && Buffer.from(section).toString();
}

/** Both lengths are below 128, so each is one byte. @type {(name: string, text: string) => Buffer} */
function customSection(name, text) {
  const body = Buffer.concat([Buffer.of(name.length), Buffer.from(name + text)]);
  return Buffer.concat([Buffer.of(0, body.length), body]);
}

/**
 * Builds into `folder`, unless what is there was built from today's sources.
 * @type {(toolchain: Toolchain, module: Module, variant: Variant, folder: string) => Promise<void>}
 */
export async function compileWasm(toolchain, module, variant, folder) {
  const output = `${folder}/${wasmFileName(module, variant)}`;
  const hash = expectedHash(module, variant);
  if (recordedHash(output) === hash) return;
  console.error(`Compiling ${output}`);
  const stage = `build/stage/${module.name}.${variant}`;
  const { units, includes } = stageModule(module, stage);
  const linked = `${stage}/linked.wasm`; // a failed link leaves a file behind
  const args = [...wasmFlags(module, variant), ...includes, ...units, "-o", linked];
  await runProgram(toolchain.find("emcc") ?? "emcc", args, { env: toolchain.env });
  mkdirSync(fromRoot(folder), { recursive: true });
  const sections = [customSection(NAME_SECTION, module.name), customSection(HASH_SECTION, hash)];
  writeFileSync(fromRoot(output), Buffer.concat([readFileSync(fromRoot(linked)), ...sections]));
}

const SANITIZED_FLAGS = [
  ...LANGUAGE_FLAGS,
  "-O1",
  "-gline-tables-only",
  "-DZK_TEST_BUILD",
  "-fsanitize=address,undefined",
  "-fno-sanitize-recover=all",
  "-ffp-contract=off",
];

/**
 * Builds a native program under ASan and UBSan, and returns its path.
 * @type {(toolchain: Toolchain, program: Module, variant: Variant) => Promise<string>}
 */
export async function compileSanitized(toolchain, program, variant) {
  const folder = `build/native/${program.name}.${variant}`;
  const flags = [...SANITIZED_FLAGS, `-DZK_SIMD=${Number(variant === "simd")}`];
  await unlessBuilt(`${folder}/program`, sourceHash(program, flags), async () => {
    console.error(`Compiling ${folder}`);
    const { units, includes } = stageModule(program, folder);
    await runProgram(toolchain.find("clang") ?? "clang", [...flags, ...includes, ...units, "-o", `${folder}/program`]);
  });
  return fromRoot(folder, "program");
}
