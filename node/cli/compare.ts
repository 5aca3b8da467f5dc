import { InvalidArgumentError, Option, type Command } from "commander";
import type { Gate } from "../../bench/report/comparison.js";
import { AttestlabError } from "../../wasm/bindings/errors.js";
import { refuseAmbiguous } from "./parsers.js";
import { checkOutput, readRunsFile } from "./results-files.js";
import { addOutputFlags, deliver, printSheet, wantsJson, type OutputFlags } from "./sheet-output.js";
import { asJson, EXIT, printable } from "./terminal.js";

interface CompareFlags extends OutputFlags {
  failOver?: number;
  phases?: boolean;
  in?: string;
  json?: boolean;
}

/** Reads 10%, 10 or 2,5 % as a fraction. A bare 0.1 could mean a tenth or a thousandth, so it is refused. */
function parsePercent(text: string): number {
  refuseAmbiguous(text);
  const digits = /^\s*\+?(\d+|\d*\.\d+|\d*,\d{1,2})\s*%\s*$/.exec(text)?.[1] ?? /^\s*(\d+)\s*$/.exec(text)?.[1];
  if (digits === undefined) throw new InvalidArgumentError("Give a percentage, such as 10%.");
  return Number(digits.replace(",", ".")) / 100;
}

function enforce({ regressions, doubts, judged }: Gate): void {
  for (const doubt of doubts) console.error(`warning: ${printable(doubt)}`);
  for (const regression of regressions) console.error(`regression: ${printable(regression)}`);
  if (judged === 0) throw new AttestlabError("UNMEASURABLE", "No target has an interval, so --fail-over cannot judge.");
  if (regressions.length > 0) process.exitCode = EXIT.rejected;
}

async function compareFiles(a: string, b: string, flags: CompareFlags, signal: AbortSignal): Promise<void> {
  checkOutput(flags.out, [a, b]);
  const { applyAllowance, compareRuns } = await import("../../bench/report/comparison.js");
  const { comparisonSheet } = await import("../../bench/report/comparison-sheet.js");
  const compared = compareRuns(await readRunsFile(a, signal), await readRunsFile(b, signal));
  const gate = flags.failOver === undefined ? undefined : applyAllowance(compared, flags.failOver);
  if (wantsJson(flags)) {
    const comparisons = compared.pairs.map(({ before, after, comparison }) => ({
      a: before.name,
      b: after.name,
      ...comparison,
    }));
    deliver(asJson({ comparisons, ...gate }), flags.out);
  } else {
    await printSheet(comparisonSheet(compared, flags.phases), flags);
  }
  if (gate) enforce(gate);
}

async function compareWithin(
  file: string,
  names: [string, string],
  flags: CompareFlags,
  signal: AbortSignal,
): Promise<void> {
  checkOutput(flags.out, [file]);
  const { rankingSheet, rankTargets } = await import("../../bench/report/comparison-sheet.js");
  const { toRuns } = await import("../../bench/report/runs.js");
  const rankings = toRuns(await readRunsFile(file, signal)).map((run) => rankTargets(run, ...names));
  if (!wantsJson(flags)) return printSheet(rankingSheet(rankings), flags);
  const comparisons = rankings.map(({ run, a, b, rows }) => ({ run: run.name, a: a.target.id, b: b.target.id, rows }));
  deliver(asJson({ comparisons }), flags.out);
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
  addOutputFlags(command)
    .addOption(new Option("--json", "print JSON").conflicts("format"))
    .action((a: string, b: string, flags: CompareFlags) =>
      flags.in === undefined ? compareFiles(a, b, flags, signal) : compareWithin(flags.in, [a, b], flags, signal),
    );
}
