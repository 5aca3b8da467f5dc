import { basename } from "node:path";
import type { Command } from "commander";
import { count, countAgain, countWasm } from "../../../bench/counting/count.js";
import { WASM_FILE } from "../../../bench/counting/meter.js";
import type { CountResults } from "../../../bench/results/counts-schema.js";
import { describeProgress } from "../../../bench/results/format.js";
import type { BenchProgress } from "../../../bench/sampling/schedule.js";
import { refuseArgument } from "../../../common/errors.js";
import { SHEET_FORMATS } from "../../../common/sheet/sheet.js";
import { countsSheet } from "../../../report/tables/counts.js";
import { chooseTargets, type TermsOptions } from "../../../schemes/catalog/terms.js";
import { readUserFile, readWithinLimit } from "../../user-files.js";
import { againOption, workOptions } from "../bench-flags.js";
import { addCustomFlags, expandPatterns, type CustomFlags } from "../custom-flags.js";
import { checkOutput } from "../file-flags.js";
import { collect } from "../parsers.js";
import { deliverResults } from "../results-files.js";
import { addWorkFlags, type PlayFlags } from "../shared-options.js";
import { addOutputFlags, type OutputFlags } from "../sheet-output.js";
import { printable, withProgress } from "../terminal.js";
import { addTermsFlags } from "../terms-flags.js";

interface CountFlags extends PlayFlags, CustomFlags, OutputFlags, TermsOptions {
  again?: string;
  call?: string[];
  steps?: boolean;
}

const FLAGS_OF_A_MODULE = ["call", "format", "out", "json"];

async function countModule(typed: string[], command: Command, signal: AbortSignal): Promise<CountResults> {
  const { call: calls = [], out } = command.opts<CountFlags>();
  const [path, ...others] = typed;
  if (path === undefined || others.length > 0) refuseArgument("Name one .wasm file, and no other target beside it.");
  const idle = command.options.find(
    (option) =>
      command.getOptionValueSource(option.attributeName()) === "cli" &&
      !FLAGS_OF_A_MODULE.includes(option.attributeName()),
  );
  if (idle) refuseArgument(`${idle.long} does not apply to a .wasm file.`);
  if (calls.length === 0) refuseArgument(`Say what to count in ${path}, as in --call "hash 0 1024".`);
  checkOutput(out, [path]);
  // Without its folder, the name is the same in every checkout.
  return countWasm(await readWithinLimit(WASM_FILE, path, signal), { name: basename(path), calls, signal });
}

async function countTargets(typed: string[], flags: CountFlags, signal: AbortSignal): Promise<CountResults> {
  const patterns = await expandPatterns(typed, flags, signal);
  if (flags.again !== undefined && typed.length > 0)
    refuseArgument("--again takes its targets from the file, so name none.");
  const { COUNTS_FILE } = await import("../../../bench/results/file.js");
  const earlier = flags.again === undefined ? undefined : await readUserFile(COUNTS_FILE, flags.again, signal);
  const options = earlier ? {} : workOptions(flags, chooseTargets(patterns, flags).targets);
  return withProgress((report) => {
    const onProgress = (progress: BenchProgress): void => report(printable(describeProgress(progress)));
    return earlier ? countAgain(earlier, { signal, onProgress }) : count(patterns, { ...options, signal, onProgress });
  });
}

export function addCountCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("count")
    .description("count instructions, bytes and memory exactly, on fixed seeds")
    .argument(
      "[targets...]",
      "targets, families or patterns with *, or one .wasm file (default: each scheme at 128 bits)",
    )
    .option("--steps", "show each role's steps, and the main operations")
    .option(
      "--call <call>",
      'an export of the .wasm file and its arguments, as in "hash 0 1024"; may be repeated',
      collect,
    )
    .addOption(againOption("count the targets of a file of counts again"))
    .addHelpText("after", "\nCounts detect change, and bench ranks. JavaScript is not counted.");
  const out = "also write the counts as JSON, or the tables if --format or its ending says so";
  addOutputFlags(addCustomFlags(addWorkFlags(addTermsFlags(command))), SHEET_FORMATS, { out });
  command.action(async (typed: string[], flags: CountFlags) => {
    const isModule = flags.call !== undefined || typed.some((name) => /\.wasm$/i.test(name));
    const counts = await (isModule ? countModule(typed, command, signal) : countTargets(typed, flags, signal));
    const isSurvey = typed.length === 0 && counts.targets.length > 1;
    await deliverResults(counts, flags, () =>
      countsSheet(counts, flags.steps ? "steps" : isSurvey ? "overview" : "roles"),
    );
  });
}
