// Builds a module for the benchmark's native rows, with the user's own C compiler. This ships in the package.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { fromRoot, ROOT, TOOL_CACHE } from "../lib/paths.mjs";
import { headersOf, listModules, SOURCE_ROOT, sourceHash, unitsOf } from "./modules.mjs";

/** @import { Module } from "./modules.mjs" */
/** @typedef {{ command: string, version: string }} Compiler */

const run = promisify(execFile);

/** Contraction would change how doubles round, and so the bytes. */
const FLAGS = ["-std=c11", "-O3", "-ffp-contract=off", process.arch === "x64" ? "-march=native" : "-mcpu=native"];

/** The kernels count on their loops being unrolled, and platform.h asks only clang for that. */
const PRELUDE = `#define _POSIX_C_SOURCE 200809L
#include "base/platform.h"
#ifndef __clang__
#undef ZK_UNROLL
#define ZK_UNROLL _Pragma("GCC unroll 64")
#endif
`;

/** @returns {Promise<Compiler | undefined>} */
async function findCompiler() {
  for (const command of process.env.CC ? [process.env.CC] : ["clang", "cc", "gcc"]) {
    const answer = await run(command, ["--version"]).catch(() => undefined);
    if (!answer) continue;
    const [firstLine = command] = answer.stdout.split("\n");
    // What is in brackets names a distribution or a repository.
    return { command, version: firstLine.replace(/^cc /, "gcc ").replace(/\s*\(.*\)/, "") };
  }
  return undefined;
}

/** @type {(compiler: Compiler, module: Module, program: string, signal?: AbortSignal) => Promise<void>} */
async function compile({ command }, module, program, signal) {
  const stage = mkdtempSync(`${program}.`);
  try {
    for (const [name, text] of headersOf(module)) writeFileSync(join(stage, name), text);
    const units = unitsOf(module);
    for (const [name, text] of units) writeFileSync(join(stage, name), PRELUDE + text);
    const includes = [ROOT, fromRoot(SOURCE_ROOT), stage].map((folder) => `-I${folder}`);
    await run(command, [...FLAGS, "-w", ...includes, ...units.keys(), "-o", "program", "-lm"], { cwd: stage, signal });
    renameSync(join(stage, "program"), program);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

/** @type {(name: string, signal?: AbortSignal) => Promise<{ program: string, compiler: string } | { reason: string }>} */
export async function compileForTiming(name, signal) {
  if (process.platform === "win32") return { reason: "it needs Linux, macOS or WSL" };
  const compiler = await findCompiler();
  if (!compiler) return { reason: "no C compiler was found. Install clang or gcc, or name one in CC" };
  const found = listModules().find((module) => module.name === name);
  if (!found) return { reason: `the sources of ${name} are not here` };
  const module = { ...found, roots: [...found.roots, "wasm/native/timed.c"] };
  const folder = join(TOOL_CACHE, "native");
  const hash = sourceHash(module, [compiler.version, cpus()[0]?.model ?? "", PRELUDE, ...FLAGS]);
  const program = join(folder, `${name}-${hash.slice(0, 16)}`);
  try {
    mkdirSync(folder, { recursive: true });
    if (!existsSync(program)) await compile(compiler, module, program, signal);
  } catch (error) {
    if (signal?.aborted) throw error;
    const lines = String(/** @type {Error} */ (error).message).split("\n");
    const complaint = lines.find((line) => /error/.test(line)) ?? lines[0];
    return { reason: `${compiler.command} failed on ${name} (${complaint})` };
  }
  return { program, compiler: `${compiler.version} with ${FLAGS.join(" ")}` };
}
