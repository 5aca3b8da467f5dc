import { Option, type Command } from "commander";
import { AttestlabError } from "../../../common/errors.js";
import { parseIncrease } from "../../../common/quantities.js";
import type { Gate } from "../../../report/comparison.js";
import { readRunsFile } from "../results-files.js";
import { addOutputFlags, checkOutput, printResult, type OutputFlags } from "../sheet-output.js";
import { EXIT, printable, warn } from "../terminal.js";

interface CompareFlags extends OutputFlags {
  failOver?: number;
  phases?: boolean;
  in?: string;
}

/** A whole number may go without its sign. A bare 0.1 could mean a tenth or a thousandth, so it is refused. */
const parsePercent = (text: string): number =>
  parseIncrease(/^\s*\d+\s*$/.test(text) ? `${text}%` : text, "The allowance", { allowZero: true });

function enforce({ regressions, doubts, judged }: Gate): void {
  for (const doubt of doubts) warn(printable(doubt));
  for (const regression of regressions) console.error(`regression: ${printable(regression)}`);
  if (judged === 0) throw new AttestlabError("UNMEASURABLE", "No target has an interval, so --fail-over cannot judge.");
  if (regressions.length > 0) process.exitCode = EXIT.rejected;
}

async function compareFiles(a: string, b: string, flags: CompareFlags, signal: AbortSignal): Promise<void> {
  checkOutput(flags.out, [a, b]);
  const { applyAllowance, compareRuns } = await import("../../../report/comparison.js");
  const { comparisonSheet } = await import("../../../report/tables/comparison.js");
  const compared = compareRuns(await readRunsFile(a, signal), await readRunsFile(b, signal));
  const gate = flags.failOver === undefined ? undefined : applyAllowance(compared, flags.failOver);
  const comparisons = compared.pairs.map(({ before, after, comparison }) => ({
    a: before.name,
    b: after.name,
    ...comparison,
  }));
  await printResult(flags, { comparisons, ...gate }, () => comparisonSheet(compared, flags.phases));
  if (gate) enforce(gate);
}

async function compareWithin(
  file: string,
  names: [string, string],
  flags: CompareFlags,
  signal: AbortSignal,
): Promise<void> {
  checkOutput(flags.out, [file]);
  const { rankingSheet, rankTargets } = await import("../../../report/tables/comparison.js");
  const { toRuns } = await import("../../../report/runs.js");
  const rankings = toRuns(await readRunsFile(file, signal)).map((run) => rankTargets(run, ...names));
  const comparisons = rankings.map(({ run, a, b, rows }) => ({ run: run.name, a: a.target.id, b: b.target.id, rows }));
  await printResult(flags, { comparisons }, () => rankingSheet(rankings));
}

export function addCompareCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("compare")
    .description("say what is faster or slower, with an interval on each ratio")
    .argument("<a>", "the results before")
    .argument("<b>", "the results after")
    .option("--fail-over <percent>", "exit with 1 if a target is slower by more than this, such as 10%", parsePercent)
    .option("--phases", "show each phase and role too")
    .addOption(
      new Option("--in <file>", "take a and b for two targets of this file").conflicts(["failOver", "phases"]),
    );
  addOutputFlags(command).action((a: string, b: string, flags: CompareFlags) =>
    flags.in === undefined ? compareFiles(a, b, flags, signal) : compareWithin(flags.in, [a, b], flags, signal),
  );
}
