// The flags of every command that runs a benchmark.
import { Option, type Command } from "commander";
import type { CountOptions } from "../../bench/counting/count.js";
import { BUILDS } from "../../bench/results/results.js";
import type { BenchBuild } from "../../bench/results/schema.js";
import { DEFAULT_SECONDS, MAX_SECONDS, SURVEY_SECONDS, type BenchOptions } from "../../bench/sampling/bench.js";
import { SHEET_FORMATS } from "../../common/sheet/sheet.js";
import { SETTING_OPTIONS } from "../../schemes/catalog/settings.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { TERMS_OPTIONS, type TermsOptions } from "../../schemes/catalog/terms.js";
import { addCustomFlags, type CustomFlags } from "./custom-flags.js";
import { secondsUpTo, splitSweep } from "./parsers.js";
import { addPlayFlags, givenSettings, playOptions, type PlayFlags } from "./shared-options.js";
import { addOutputFlags, type OutputFlags } from "./sheet-output.js";
import { addTermsFlags, givenTerms } from "./terms-flags.js";

export interface MeasuringFlags extends PlayFlags, CustomFlags, OutputFlags, TermsOptions {
  seconds?: number;
  builds?: BenchBuild[];
  seed?: string;
  label?: string;
  count?: boolean;
}

/** An unknown name passes here, since the library's `bench` refuses it. */
function parseBuilds(text: string): string[] {
  const names = text.toLowerCase().split(/[\s,]+/);
  return names.flatMap((name) => (name === "all" ? BUILDS : name || []));
}

export function addMeasuringFlags(command: Command): Command {
  addTermsFlags(command)
    .option(
      "--seconds <n>",
      `time for each target (default: ${DEFAULT_SECONDS}, or ${SURVEY_SECONDS} if none is named)`,
      secondsUpTo(MAX_SECONDS),
    )
    .option("--builds <list>", `time each target in these: ${BUILDS.join(", ")} or all`, parseBuilds)
    .option("--seed <text>", "fixes the order of turns and every key and coin (default: a new one)")
    .option("--label <text>", "a name for this run, which reports show")
    .option("--no-count", "leave the exact counts out of the results")
    .addHelpText("after", "\nA setting such as --rounds takes a list, 1,28,137, and times each value.");
  const out = "also write the results as JSON, or the tables if --format or its ending says so";
  return addOutputFlags(addCustomFlags(addPlayFlags(command)), SHEET_FORMATS, { out });
}

/** The file says what is timed, so --again conflicts with every flag that would say so too. */
export function againOption(about = "repeat the benchmark of a results file"): Option {
  const option = new Option("--again <file>", about);
  return option.conflicts([
    "builds",
    "simd",
    "message",
    "basename",
    "param",
    ...Object.keys({ ...SETTING_OPTIONS, ...TERMS_OPTIONS }),
  ]);
}

/** These options say what work is done, for a benchmark and for a count. */
export function workOptions(flags: PlayFlags & TermsOptions, targets: Target[]): CountOptions {
  const sweeps = Object.entries(givenSettings(flags)).map(([name, text]) => [name, splitSweep(String(text))] as const);
  return { ...playOptions(flags, targets), ...Object.fromEntries(sweeps), ...givenTerms(flags) };
}

/** The options are plain JSON, and so can be sent to a page. */
export function benchOptions(flags: MeasuringFlags, targets: Target[]): BenchOptions {
  const { seconds, builds, seed, label, count } = flags;
  return { ...workOptions(flags, targets), seconds, builds, seed, label, count };
}
