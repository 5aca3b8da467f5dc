import type { Command } from "commander";
import { MAX_SECONDS } from "../../bench/bench.js";
import { salvage } from "../../bench/failure.js";
import { checkWritable } from "../files.js";
import { parseSeconds } from "./parsers.js";
import { addOutputFlags, deliver, printSheet, wantsJson, type OutputFlags } from "./sheet-output.js";
import { asJson, withProgress } from "./terminal.js";

interface PapersFlags extends OutputFlags {
  seconds?: number;
  quoted?: boolean;
  json?: boolean;
}

export function addPapersCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("papers")
    .description("set the papers' tables beside this machine's figures, and test their conclusions")
    .argument("[papers...]", "daa, codes, lattice or v-ldaa (default: all four)")
    .option("--seconds <n>", "time for each target (default: 0.4 to 4, by paper)", (text) =>
      parseSeconds(text, MAX_SECONDS),
    )
    .option("--quoted", "show the papers' figures alone, and measure nothing")
    .option("--json", "print JSON");
  addOutputFlags(command).action(async (ids: string[], flags: PapersFlags) => {
    if (flags.json && flags.format) command.error("error: give --json or --format, not both");
    if (flags.out !== undefined) checkWritable(flags.out);
    const { comparePapers, papersSheet, publishedPapers } = await import("../../bench/papers/index.js");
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
    if (wantsJson(flags)) deliver(asJson(comparison), flags.out);
    else await printSheet(await papersSheet(comparison), flags);
    if (failure) throw failure;
  });
}
