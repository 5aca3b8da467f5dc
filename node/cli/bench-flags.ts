// The flags of every command that holds a benchmark.
import type { Command } from "commander";
import { DEFAULT_SECONDS, MAX_SECONDS, type BenchOptions } from "../../bench/bench.js";
import { BUILDS, type BenchBuild } from "../../bench/results.js";
import type { Target } from "../../schemes/targets.js";
import { addOwnWorkFlags, type OwnWorkFlags } from "./own-work.js";
import { addPlayFlags, givenSettings, parseSeconds, playOptions, type PlayFlags } from "./shared-options.js";

export interface MeasuringFlags extends PlayFlags, OwnWorkFlags {
  seconds?: number;
  builds?: BenchBuild[];
  seed?: string;
  label?: string;
}

/** A list such as 1,28. In 10,000 the comma could be either kind, so that is refused. */
function splitSweep(text: string): string[] {
  if (/,0\d/.test(text))
    throw new Error(`Commas separate the values of a sweep, so write "${text}" without one inside a number.`);
  return text.split(",");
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

/** They are plain JSON, and so can be sent to a page. */
export function benchOptions(flags: MeasuringFlags, targets: Target[]): BenchOptions {
  const { seconds, builds, seed, label } = flags;
  const sweeps = Object.entries(givenSettings(flags)).map(([name, text]) => [name, splitSweep(text)] as const);
  return { ...playOptions(flags, targets), ...Object.fromEntries(sweeps), seconds, builds, seed, label };
}
