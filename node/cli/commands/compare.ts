import { Option, type Command } from "commander";
import { checkOutput } from "../file-flags.js";
import { addGateFlags, enforce, type GateFlags } from "../gate-flags.js";
import { readCountsOrRuns, readRunsFile } from "../results-files.js";
import { addOutputFlags, printResult, type OutputFlags } from "../sheet-output.js";

interface CompareFlags extends OutputFlags, GateFlags {
  phases?: boolean;
  in?: string;
}

async function compareTwo(a: string, b: string, flags: CompareFlags, signal: AbortSignal): Promise<void> {
  checkOutput(flags.out, [a, b]);
  const { compareFiles } = await import("../../../report/comparison.js");
  const { applyGate } = await import("../../../report/gate.js");
  const { comparisonSheet } = await import("../../../report/tables/comparison.js");
  const compared = compareFiles(await readCountsOrRuns(a, signal), await readCountsOrRuns(b, signal), [a, b]);
  const gate = flags.failOver === undefined ? undefined : applyGate(compared, flags.failOver, flags.gate);
  const comparisons = (compared.timed?.pairs ?? []).map(({ before, after, comparison }) => ({
    a: before.name,
    b: after.name,
    ...comparison,
  }));
  const json = { comparisons, counts: compared.exact, ...gate };
  await printResult(flags, json, () => comparisonSheet(compared, flags.phases, gate));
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
    .description("say which counts changed, and what is faster or slower")
    .argument("<a>", "the counts or results before")
    .argument("<b>", "the counts or results after");
  addGateFlags(command)
    .option("--phases", "show each phase and role too")
    .addOption(
      new Option("--in <file>", "take a and b for two targets of this file").conflicts(["failOver", "gate", "phases"]),
    );
  addOutputFlags(command).action((a: string, b: string, flags: CompareFlags) =>
    flags.in === undefined ? compareTwo(a, b, flags, signal) : compareWithin(flags.in, [a, b], flags, signal),
  );
}
