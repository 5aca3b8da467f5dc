// The flags of every command that holds a benchmark.
import { Option, type Command } from "commander";
import { DEFAULT_SECONDS, MAX_SECONDS, type BenchOptions } from "../../bench/bench.js";
import { BUILDS, type BenchBuild } from "../../bench/results.js";
import { SETTING_NAMES } from "../../schemes/settings.js";
import type { Target } from "../../schemes/targets.js";
import { addOwnWorkFlags, type OwnWorkFlags } from "./own-work.js";
import { parseSeconds, splitSweep } from "./parsers.js";
import { addPlayFlags, givenSettings, playOptions, type PlayFlags } from "./shared-options.js";

export interface MeasuringFlags extends PlayFlags, OwnWorkFlags {
  seconds?: number;
  builds?: BenchBuild[];
  seed?: string;
  label?: string;
}

/** `bench` checks the names. */
function parseBuilds(text: string): string[] {
  const names = text.toLowerCase().split(/[\s,]+/);
  return names.flatMap((name) => (name === "all" ? BUILDS : name || []));
}

export function addMeasuringFlags(command: Command): Command {
  const seconds = (text: string): number => parseSeconds(text, MAX_SECONDS);
  command
    .option("--seconds <n>", `time for each target (default: ${DEFAULT_SECONDS})`, seconds)
    .option("--builds <list>", `time each target in these: ${BUILDS.join(", ")} or all`, parseBuilds)
    .option("--seed <text>", "fixes the order of turns and every key and coin (default: a new one)")
    .option("--label <text>", "a name for this run, which reports show")
    .addHelpText("after", "\nA setting such as --rounds takes a list, 1,28,137, and times each value.");
  return addOwnWorkFlags(addPlayFlags(command));
}

/** Repeating a file leaves no room for the flags that say what is timed. */
export function againOption(): Option {
  const option = new Option("--again <file>", "repeat the benchmark of a results file");
  return option.conflicts(["builds", "simd", "message", "basename", "param", ...SETTING_NAMES]);
}

/** They are plain JSON, and so can be sent to a page. */
export function benchOptions(flags: MeasuringFlags, targets: Target[]): BenchOptions {
  const { seconds, builds, seed, label } = flags;
  const sweeps = Object.entries(givenSettings(flags)).map(([name, text]) => [name, splitSweep(text)] as const);
  return { ...playOptions(flags, targets), ...Object.fromEntries(sweeps), seconds, builds, seed, label };
}
