// npm run fuzz: the long run of every module's fuzz target. docs/contributing/testing.md describes it.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Command, InvalidArgumentError } from "commander";
import { listModules } from "../core/modules.mjs";
import { findToolchain, HOW_TO_GET_THE_TOOLCHAIN } from "../core/toolchain.mjs";
import { inParallel } from "../lib/process.mjs";
import { codeHash, fuzzUntil, Ledger } from "./campaign.mjs";
import { Coverage } from "./coverage.mjs";
import { buildTarget } from "./programs.mjs";
import { fuzzPath, recordSeeds } from "./seeds.mjs";

/** @import { Variant } from "../core/compile.mjs" */
/** @import { Module } from "../core/modules.mjs" */
/** @import { Toolchain } from "../core/toolchain.mjs" */
/** @typedef {{ seconds: number, jobs: number, scalar?: true, record?: true, coverage?: true }} Options */

/** @type {(text: string) => number} */
function wholeNumber(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

/** The modules come in the order of the patterns. @type {(patterns: string[]) => Module[]} */
function chooseModules(patterns) {
  const all = listModules();
  const chosen = patterns.flatMap((pattern) => {
    const matching = all.filter(({ name }) => new RegExp(pattern).test(name));
    if (matching.length > 0) return matching;
    throw new Error(`No module matches "${pattern}". The modules are ${all.map(({ name }) => name).join(", ")}.`);
  });
  return patterns.length > 0 ? [...new Set(chosen)] : all;
}

/** @type {(module: Module) => boolean} */
const isRecorded = ({ name }) => existsSync(fuzzPath(name, "recording"));

/** @type {(clang: string, module: Module, variant: Variant, seconds: number) => Promise<void>} */
async function fuzzModule(clang, module, variant, seconds) {
  const folder = fuzzPath(module.name);
  const ledger = new Ledger(fuzzPath(module.name, `${variant}.json`), codeHash(module));
  /** @type {Awaited<ReturnType<typeof fuzzUntil>>} */
  let result = ledger.read();
  const isDone = result.seconds >= seconds;
  if (!isDone)
    result = await fuzzUntil(await buildTarget(clang, module, variant, "sanitized"), folder, ledger, seconds);

  const { finding } = result;
  const verdict = finding ? `FINDING: ${finding.summary} ${finding.input ?? ""}` : "no finding";
  const figures = `${result.seconds.toFixed(0).padStart(5)} CPU s ${String(result.executions).padStart(9)} executions`;
  console.log(
    `${`${module.name}.${variant}`.padEnd(33)} ${figures}  ${verdict}${isDone ? " (from earlier runs)" : ""}`,
  );
  if (finding) process.exitCode = 1;
}

/** @type {(toolchain: Toolchain, clang: string, modules: Module[], variant: Variant, jobs: number) => Promise<void>} */
async function reportCoverage(toolchain, clang, modules, variant, jobs) {
  const coverage = new Coverage();
  /** @type {(module: Module) => Promise<void>} */
  const measure = async (module) =>
    coverage.measure(toolchain, await buildTarget(clang, module, variant, "coverage"), fuzzPath(module.name));
  await inParallel(modules, measure, jobs);
  coverage.print();
}

/** @type {(patterns: string[], options: Options) => Promise<void>} */
async function fuzzAll(patterns, { seconds, jobs, scalar, record, coverage }) {
  const modules = chooseModules(patterns);
  const toolchain = await findToolchain();
  const clang = toolchain?.find("clang");
  if (!toolchain || !clang) throw new Error(`Fuzzing needs clang with libFuzzer. ${HOW_TO_GET_THE_TOOLCHAIN}`);

  const toRecord = record ? modules : listModules().filter((module) => !isRecorded(module));
  if (toRecord.some(({ name }) => modules.some((module) => module.name === name))) {
    await recordSeeds(toRecord.map(({ name }) => name));
  }
  const unseeded = modules.filter((module) => !isRecorded(module)).map(({ name }) => name);
  if (unseeded.length > 0)
    throw new Error(`No recorded test plays ${unseeded.join(", ")}. See scripts/fuzz/seeds.mjs.`);

  const variant = scalar ? "scalar" : "simd";
  if (coverage) await reportCoverage(toolchain, clang, modules, variant, jobs);
  else await inParallel(modules, (module) => fuzzModule(clang, module, variant, seconds), jobs);
}

/** @type {(args: string[]) => Promise<void>} */
export async function fuzz(args) {
  await new Command("npm run fuzz --")
    .description("Fuzzes modules under ASan and UBSan. Time already spent on today's sources counts.")
    .argument("[pattern...]", "regular expressions for the modules' names, in the order to take them")
    .option("--seconds <n>", "processor time for each module", wholeNumber, 300)
    .option("--jobs <n>", "modules at a time", wholeNumber, availableParallelism())
    .option("--scalar", "take the scalar kernels in place of the vector ones")
    .option("--record", "record the seeds again, and start new corpora")
    .option("--coverage", "fuzz nothing, and report the lines that the corpora reach")
    .action(fuzzAll)
    .parseAsync(args, { from: "user" });
}
