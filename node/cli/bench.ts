import type { Command } from "commander";
import { bench, DEFAULT_SECONDS, MAX_SECONDS, type BenchProgress } from "../../bench/bench.js";
import { selectTargets } from "../../schemes/targets.js";
import { checkWritable, writeAtomically } from "../files.js";
import { describeResults } from "./bench-report.js";
import { addPlayFlags, givenSettings, parseSeconds, playOptions, type PlayFlags } from "./shared-options.js";
import { printJson, withProgress } from "./terminal.js";
import { withTpmFlag } from "./tpm-flag.js";

interface BenchFlags extends PlayFlags {
  seconds: number;
  steps?: boolean;
  out?: string;
}

function describeProgress({ stage, target, fraction }: BenchProgress): string {
  return `${Math.floor(100 * fraction)}% ${stage === "warm-up" ? "Warming up" : "Timing"} ${target}`;
}

/** A list such as 1,28. In 10,000 the comma could be either kind, so that is refused. */
function splitSweep(text: string): string[] {
  if (/,0\d/.test(text))
    throw new Error(`Commas separate the values of a sweep, so write "${text}" without one inside a number.`);
  return text.split(",");
}

export function addBenchCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("bench")
    .description("time targets by phase, role and step, and count their bytes")
    .argument("[targets...]", "targets, families or patterns with * (default: one target of each scheme)")
    .option("--seconds <n>", "time for each target", (text) => parseSeconds(text, MAX_SECONDS), DEFAULT_SECONDS)
    .addHelpText("after", "\nA setting such as --rounds takes a list, 1,28,137, and times each value.")
    .option("--steps", "show each role's steps")
    .option("--out <file>", "also write the results as JSON");
  addPlayFlags(command).action(async (patterns: string[], flags: BenchFlags) => {
    const sweeps = Object.entries(givenSettings(flags)).map(([name, text]): [string, string[]] => [
      name,
      splitSweep(text),
    ]);
    const targets = selectTargets(patterns);
    const options = {
      ...playOptions(flags, targets),
      ...Object.fromEntries(sweeps),
      seconds: flags.seconds,
    };
    if (flags.out !== undefined) checkWritable(flags.out);
    const results = await withTpmFlag(flags.tpm, targets, signal, (playing) =>
      withProgress((report) =>
        bench(patterns, { ...options, ...playing, onProgress: (progress) => report(describeProgress(progress)) }),
      ),
    );
    // Printed first, so that a full disk does not lose the figures.
    if (flags.json) printJson(results);
    else console.log(describeResults(results, flags.steps === true));
    if (flags.out !== undefined) writeAtomically(flags.out, `${JSON.stringify(results, undefined, 2)}\n`);
  });
}
