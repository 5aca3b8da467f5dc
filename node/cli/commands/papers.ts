import type { Command } from "commander";
import { MAX_SECONDS } from "../../../bench/sampling/bench.js";
import { salvage } from "../../../bench/sampling/failure.js";
import { secondsUpTo } from "../parsers.js";
import { addOutputFlags, printResult, type OutputFlags } from "../sheet-output.js";
import { withProgress } from "../terminal.js";

interface PapersFlags extends OutputFlags {
  seconds?: number;
  quoted?: boolean;
}

export function addPapersCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("papers")
    .description("set the papers' tables beside this machine's figures, and test their conclusions")
    .argument("[papers...]", "daa, codes, lattice or v-ldaa (default: all four)")
    .option("--seconds <n>", "time for each target (default: 0.4 to 4, by paper)", secondsUpTo(MAX_SECONDS))
    .option("--quoted", "show the papers' figures alone, and measure nothing");
  addOutputFlags(command).action(async (ids: string[], flags: PapersFlags) => {
    const { comparePapers, papersSheet, publishedPapers } = await import("../../../report/papers/index.js");
    const comparing = flags.quoted
      ? Promise.resolve(publishedPapers(ids))
      : withProgress((report) =>
          comparePapers(ids, {
            seconds: flags.seconds,
            signal,
            onProgress: ({ target, fraction }) => report(`${Math.floor(100 * fraction)}% Timing ${target}`),
          }),
        );
    const { measured: comparison, failure } = await salvage(comparing);
    await printResult(flags, comparison, () => papersSheet(comparison));
    if (failure) throw failure;
  });
}
