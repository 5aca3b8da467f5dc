import type { Command } from "commander";
import { bench, type BenchProgress, type SessionOptions } from "../../bench/bench.js";
import { BenchFailure } from "../../bench/failure.js";
import { describeProgress } from "../../bench/format.js";
import type { BenchResults } from "../../bench/results.js";
import { selectTargets, type Target } from "../../schemes/targets.js";
import { checkWritable, isSameFile, writeAtomically } from "../files.js";
import { addMeasuringFlags, againOption, benchOptions, type MeasuringFlags } from "./bench-flags.js";
import { describeResults } from "./bench-report.js";
import { withOwnWork } from "./own-work.js";
import { readRunToRepeat, reportInterruption } from "./results-files.js";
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

async function repeatedJob(path: string, patterns: string[], { out }: BenchFlags, signal: AbortSignal): Promise<Job> {
  if (patterns.length > 0) throw new Error("--again takes its targets from the file, so name none.");
  if (out !== undefined && isSameFile(path, out)) {
    throw new Error(`--out would replace "${path}", the file that is being repeated. Give another name.`);
  }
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

async function deliver(results: BenchResults, flags: BenchFlags, isSurvey: boolean): Promise<void> {
  const { serialiseResults } = await import("../../bench/results-file.js");
  // Printed first, so that a full disk does not lose the figures.
  if (flags.json) process.stdout.write(serialiseResults(results));
  else console.log(describeResults(results, flags.steps ? "steps" : isSurvey ? "overview" : "phases"));
  if (!flags.json && flags.loopback) console.log((await import("../play/cost.js")).describeLoopbackCosts(results));
  if (flags.out !== undefined) writeAtomically(flags.out, serialiseResults(results));
  if (!results.complete) reportInterruption(flags.out);
}

export function addBenchCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("bench")
    .description("time targets by phase, role and step, and count their bytes")
    .argument("[targets...]", "targets, families or patterns with * (default: one target of each scheme)")
    .option("--steps", "show each role's steps, and the main operations")
    .option("--loopback", "also time play over loopback TCP, beside the direct run")
    .option("--out <file>", "also write the results as JSON")
    .addOption(againOption());
  addMeasuringFlags(command).action(async (typed: string[], flags: BenchFlags) => {
    const patterns = await withOwnWork(typed, flags, signal);
    const { seconds, seed, label, again: earlier } = flags;
    const job = earlier === undefined ? newJob(patterns, flags) : await repeatedJob(earlier, patterns, flags, signal);
    if (flags.out !== undefined) checkWritable(flags.out);
    const isSurvey = ({ targets }: BenchResults): boolean => patterns.length === 0 && targets.length > 1;
    const results = await withTpmFlag(flags.tpm, job.targets, signal, (playing) =>
      withProgress((report) => {
        const onProgress = (progress: BenchProgress): void => report(printable(describeProgress(progress)));
        return job.start({ seconds, seed, label, ...playing, keepPartial: true, onProgress });
      }),
    ).catch(async (error: unknown) => {
      if (error instanceof BenchFailure)
        await deliver(error.partial, { ...flags, loopback: false }, isSurvey(error.partial));
      throw error;
    });
    const timed = flags.loopback
      ? await (await import("../play/cost.js")).withLoopbackCosts(results, flags, signal)
      : results;
    await deliver(timed, flags, isSurvey(results));
  });
}
