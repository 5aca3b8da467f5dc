import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { messageOf } from "../../wasm/bindings/errors.js";
import { loadCommands } from "./commands.js";
import { guardOutput } from "./output.js";
import { EXIT, printable } from "./terminal.js";

const FOOTER = `
A target is scheme[/set][+option...], as "attestlab list" shows them.
Exit status: 0 for yes, 1 for a rejection, a regression or a missed budget, 2 for wrong usage or a failure.`;

/** Without a name it has every command. */
export async function createProgram(signal: AbortSignal, name?: string): Promise<Command> {
  const manifest = readFileSync(new URL("../../../package.json", import.meta.url), "utf8");
  const { version, description } = JSON.parse(manifest) as { version: string; description: string };
  const program = new Command("attestlab")
    .description(`${description}.`)
    .version(version)
    .addHelpText("after", FOOTER)
    .showHelpAfterError("Add --help for the usage.")
    .exitOverride();
  for (const add of await loadCommands(name)) add(program, signal);
  return program;
}

export async function main(args: string[]): Promise<void> {
  const interruption = new AbortController();
  process.once("SIGINT", () => interruption.abort());
  guardOutput();

  try {
    const program = await createProgram(interruption.signal, args[0]);
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.yes : EXIT.failure; // commander has printed it
    } else if (interruption.signal.aborted) {
      console.error("Interrupted.");
      process.exitCode = EXIT.interrupted;
    } else {
      console.error(`error: ${printable(messageOf(error))}`);
      process.exitCode = EXIT.failure;
    }
  }
}
