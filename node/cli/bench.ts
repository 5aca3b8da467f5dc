import type { Command } from "commander";
import { bench, type BenchProgress, type SessionOptions } from "../../bench/bench.js";
import { salvage } from "../../bench/failure.js";
import { describeProgress } from "../../bench/format.js";
import type { BenchResults } from "../../bench/results.js";
import { selectTargets, type Target } from "../../schemes/targets.js";
import { addMeasuringFlags, againOption, benchOptions, type MeasuringFlags } from "./bench-flags.js";
import { describeResults } from "./bench-report.js";
import { reportInterruption } from "./interruption.js";
import { withOwnWork } from "./own-work.js";
import { checkResultsOutput, deliverResults, readRunToRepeat } from "./results-files.js";
import { printable, withProgress } from "./terminal.js";
import { withTpmFlag } from "./tpm-flag.js";

interface BenchFlags extends MeasuringFlags {
  again?: string;
  steps?: boolean;
  loopback?: boolean;
  out?: string;
}

interface Job {
  targets: Target[];
  start(options: SessionOptions): Promise<BenchResults>;
}

function newJob(patterns: string[], flags: BenchFlags): Job {
  const targets = selectTargets(patterns);
  const own = benchOptions(flags, targets);
  return { targets, start: (options) => bench(patterns, { ...own, ...options }) };
}

async function repeatedJob(path: string, patterns: string[], signal: AbortSignal): Promise<Job> {
  if (patterns.length > 0) throw new Error("--again takes its targets from the file, so name none.");
  const { benchAgain, differencesFrom, entriesToRepeat } = await import("../../bench/again.js");
  const earlier = await readRunToRepeat(path, signal);
  return {
    targets: entriesToRepeat(earlier).map(({ target }) => target),
    async start(options) {
      const results = await benchAgain(earlier, options);
      for (const difference of differencesFrom(earlier, results)) console.error(`note: ${printable(difference)}`);
      return results;
    },
  };
}

async function describe(results: BenchResults, flags: BenchFlags, isSurvey: boolean): Promise<void> {
  console.log(describeResults(results, flags.steps ? "steps" : isSurvey ? "overview" : "phases"));
  if (results.loopback) console.log((await import("../play/cost.js")).describeLoopbackCosts(results));
}

export function addBenchCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("bench")
    .description("time targets by phase, role and step, and count their bytes")
    .argument("[targets...]", "targets, families or patterns with * (default: one target of each scheme)")
    .option("--steps", "show each role's steps, and the main operations")
    .option("--loopback", "also time play over loopback TCP, beside the direct run")
    .option("--out <file>", "also write the results as JSON; - is standard output")
    .addOption(againOption());
  addMeasuringFlags(command).action(async (typed: string[], flags: BenchFlags) => {
    const patterns = await withOwnWork(typed, flags, signal);
    const { seconds, seed, label, again: earlier } = flags;
    const job = earlier === undefined ? newJob(patterns, flags) : await repeatedJob(earlier, patterns, signal);
    checkResultsOutput(flags);
    const measuring = withTpmFlag(flags.tpm, job.targets, signal, (playing) =>
      withProgress((report) => {
        const onProgress = (progress: BenchProgress): void => report(printable(describeProgress(progress)));
        return job.start({ seconds, seed, label, ...playing, keepPartial: true, onProgress });
      }),
    );
    const { measured, failure } = await salvage(measuring);
    const results = flags.loopback
      ? await (await import("../play/cost.js")).withLoopbackCosts(measured, flags, signal)
      : measured;
    const isSurvey = patterns.length === 0 && results.targets.length > 1;
    await deliverResults(results, flags, () => describe(results, flags, isSurvey));
    if (signal.aborted) return reportInterruption(signal, flags.out);
    if (!failure) return;
    if (flags.out !== undefined) console.error(`What was measured is in ${printable(flags.out)}.`);
    throw failure;
  });
}
