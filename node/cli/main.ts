import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { messageOf } from "../../common/errors.js";
import { loadCommands } from "./commands/index.js";
import { checkFileFlags } from "./file-flags.js";
import { guardOutput, reportInterruption, runToTheEnd, watchForInterruption } from "./process.js";
import { refuseDroppedValues, refuseSecretArguments } from "./refusals.js";
import { EXIT, fitMessage, printable, printHelp, printingColumns, tell } from "./terminal.js";

const FOOTER = `
A target is scheme[/set][+option...], as "attestlab list" shows them.
Exit status: 0 for yes, 1 for a rejection, a regression or a missed budget,
2 for wrong usage or a failure.`;

/** Without a command's name, the program has every command. */
export async function createProgram(signal: AbortSignal, name?: string): Promise<Command> {
  const manifest = readFileSync(new URL("../../../package.json", import.meta.url), "utf8");
  const { version, description } = JSON.parse(manifest) as { version: string; description: string };
  const program = new Command("attestlab")
    .description(`${description}.`)
    .version(version)
    .configureOutput({
      writeOut: printHelp,
      writeErr: (text) => process.stderr.write(fitMessage(text)),
      getOutHelpWidth: printingColumns,
    })
    .addHelpText("after", FOOTER)
    .showHelpAfterError("Add --help for the usage.")
    .hook("preAction", (_, command) => checkFileFlags(command))
    .exitOverride();
  for (const add of await loadCommands(name)) add(program, signal);
  program.commands.forEach(refuseDroppedValues);
  return program;
}

export async function main(args: string[]): Promise<void> {
  const signal = watchForInterruption();
  guardOutput();

  try {
    refuseSecretArguments(args);
    const program = await createProgram(signal, args[0]);
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.yes : EXIT.failure; // commander has printed it
    } else if (signal.aborted) {
      reportInterruption(signal);
    } else {
      tell(`error: ${printable(messageOf(error))}`);
      process.exitCode = EXIT.failure;
    }
  }
}

export const runAsProcess = (args: string[]): Promise<void> => runToTheEnd(() => main(args));
