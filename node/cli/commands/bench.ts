import { Option, type Command } from "commander";
import { describeProgress } from "../../../bench/results/format.js";
import type { BenchResults } from "../../../bench/results/schema.js";
import { bench, type BenchProgress, type SessionOptions } from "../../../bench/sampling/bench.js";
import { salvage } from "../../../bench/sampling/failure.js";
import type { Sheet } from "../../../common/sheet/sheet.js";
import type { Gate } from "../../../report/gate.js";
import { benchSheet } from "../../../report/tables/bench.js";
import type { Target } from "../../../schemes/catalog/targets.js";
import { chooseTargets } from "../../../schemes/catalog/terms.js";
import { findBaseline } from "../baseline.js";
import { addMeasuringFlags, againOption, benchOptions, type MeasuringFlags } from "../bench-flags.js";
import { expandPatterns } from "../custom-flags.js";
import { addGateFlags, enforce, type GateFlags } from "../gate-flags.js";
import { reportInterruption } from "../process.js";
import { deliverResults, readRunToRepeat } from "../results-files.js";
import { printable, tell, withProgress } from "../terminal.js";
import { withTpmFlag } from "../tpm-flags.js";

interface BenchFlags extends MeasuringFlags, GateFlags {
  against?: string;
  again?: string;
  steps?: boolean;
  loopback?: boolean;
}

interface Job {
  targets: Target[];
  start(options: SessionOptions): Promise<BenchResults>;
}

async function newJob(patterns: string[], flags: BenchFlags): Promise<Job> {
  const { targets } = chooseTargets(patterns, flags);
  const own = benchOptions(flags, targets);
  const against = flags.against === undefined ? undefined : await findBaseline(flags.against);
  return { targets, start: (options) => bench(patterns, { ...own, against, ...options }) };
}

async function repeatedJob(path: string, patterns: string[], signal: AbortSignal): Promise<Job> {
  const { benchAgain, differencesFrom, entriesToRepeat } = await import("../../../bench/sampling/again.js");
  const earlier = await readRunToRepeat(path, patterns, signal);
  return {
    targets: entriesToRepeat(earlier).map(({ target }) => target),
    async start(options) {
      const results = await benchAgain(earlier, options);
      for (const difference of differencesFrom(earlier, results)) tell(`note: ${printable(difference)}`);
      return results;
    },
  };
}

async function judgeBuilds(
  results: BenchResults,
  flags: BenchFlags,
): Promise<{ sheet: Sheet; gate?: Gate | undefined }> {
  const { compareWithBaselines } = await import("../../../report/comparison.js");
  const { applyGate } = await import("../../../report/gate.js");
  const { comparisonSheet } = await import("../../../report/tables/comparison.js");
  const compared = compareWithBaselines(results);
  const gate = flags.failOver === undefined ? undefined : applyGate(compared, flags.failOver, flags.gate);
  return { sheet: comparisonSheet(compared, flags.steps, gate), gate };
}

export function addBenchCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("bench")
    .description("time targets by phase, role and step, and count their bytes")
    .argument("[targets...]", "targets, families or patterns with * (default: each scheme at 128 bits)")
    .option("--steps", "show each role's steps, and the main operations")
    .option("--loopback", "also time play over loopback TCP, beside the direct run")
    .addOption(
      new Option(
        "--against <path>",
        "take turns with the attestlab in this folder, or with this version of a plug-in",
      ).conflicts(["again", "loopback"]),
    )
    .addOption(againOption());
  addMeasuringFlags(addGateFlags(command)).action(async (typed: string[], flags: BenchFlags) => {
    if (flags.failOver !== undefined && flags.against === undefined)
      command.error("error: --fail-over needs --against. For two files, use compare");
    const patterns = await expandPatterns(typed, flags, signal);
    const { seconds, seed, label, again: earlier } = flags;
    // The tables show no counts, so they are taken only for a file or a comparison.
    const count = flags.json || (flags.out ?? flags.against) !== undefined ? flags.count : false;
    const job = await (earlier === undefined ? newJob(patterns, flags) : repeatedJob(earlier, patterns, signal));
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
    const ids = new Set(results.targets.map(({ id }) => id));
    const hasPair = results.targets.some(({ baseline }) => baseline && ids.has(baseline.of));
    const { sheet, gate } = hasPair
      ? await judgeBuilds(results, flags)
      : { sheet: benchSheet(results, flags.steps ? "steps" : isSurvey ? "overview" : "phases") };
    await deliverResults(results, flags, () => sheet);
    if (signal.aborted) return reportInterruption(signal, flags.out);
    if (!failure) return gate && enforce(gate);
    if (flags.out !== undefined) tell(`What was measured is in ${printable(flags.out)}.`);
    throw failure;
  });
}
