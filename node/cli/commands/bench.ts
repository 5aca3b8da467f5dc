import type { Command } from "commander";
import { describeProgress } from "../../../bench/results/format.js";
import type { BenchResults } from "../../../bench/results/schema.js";
import { bench, type BenchProgress, type SessionOptions } from "../../../bench/sampling/bench.js";
import { salvage } from "../../../bench/sampling/failure.js";
import { benchSheet } from "../../../report/tables/bench.js";
import type { Target } from "../../../schemes/catalog/targets.js";
import { chooseTargets } from "../../../schemes/catalog/terms.js";
import { addMeasuringFlags, againOption, benchOptions, type MeasuringFlags } from "../bench-flags.js";
import { expandPatterns } from "../custom-flags.js";
import { reportInterruption } from "../process.js";
import { deliverResults, readRunToRepeat } from "../results-files.js";
import { printable, withProgress } from "../terminal.js";
import { withTpmFlag } from "../tpm-flags.js";

interface BenchFlags extends MeasuringFlags {
  again?: string;
  steps?: boolean;
  loopback?: boolean;
}

interface Job {
  targets: Target[];
  start(options: SessionOptions): Promise<BenchResults>;
}

function newJob(patterns: string[], flags: BenchFlags): Job {
  const { targets } = chooseTargets(patterns, flags);
  const own = benchOptions(flags, targets);
  return { targets, start: (options) => bench(patterns, { ...own, ...options }) };
}

async function repeatedJob(path: string, patterns: string[], signal: AbortSignal): Promise<Job> {
  const { benchAgain, differencesFrom, entriesToRepeat } = await import("../../../bench/sampling/again.js");
  const earlier = await readRunToRepeat(path, patterns, signal);
  return {
    targets: entriesToRepeat(earlier).map(({ target }) => target),
    async start(options) {
      const results = await benchAgain(earlier, options);
      for (const difference of differencesFrom(earlier, results)) console.error(`note: ${printable(difference)}`);
      return results;
    },
  };
}

export function addBenchCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("bench")
    .description("time targets by phase, role and step, and count their bytes")
    .argument("[targets...]", "targets, families or patterns with * (default: each scheme at 128 bits)")
    .option("--steps", "show each role's steps, and the main operations")
    .option("--loopback", "also time play over loopback TCP, beside the direct run")
    .addOption(againOption());
  addMeasuringFlags(command).action(async (typed: string[], flags: BenchFlags) => {
    const patterns = await expandPatterns(typed, flags, signal);
    const { seconds, seed, label, count, again: earlier } = flags;
    const job = earlier === undefined ? newJob(patterns, flags) : await repeatedJob(earlier, patterns, signal);
    const measuring = withTpmFlag(flags, job.targets, signal, (playing) =>
      withProgress((report) => {
        const onProgress = (progress: BenchProgress): void => report(printable(describeProgress(progress)));
        return job.start({ seconds, seed, label, count, ...playing, keepPartial: true, onProgress });
      }),
    );
    const { measured, failure } = await salvage(measuring);
    const results = flags.loopback
      ? await (await import("../../sockets/loopback-cost.js")).withLoopbackCosts(measured, flags.simd, signal)
      : measured;
    const isSurvey = patterns.length === 0 && results.targets.length > 1;
    await deliverResults(results, flags, () =>
      benchSheet(results, flags.steps ? "steps" : isSurvey ? "overview" : "phases"),
    );
    if (signal.aborted) return reportInterruption(signal, flags.out);
    if (!failure) return;
    if (flags.out !== undefined) console.error(`What was measured is in ${printable(flags.out)}.`);
    throw failure;
  });
}
