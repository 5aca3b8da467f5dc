import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { messageOf } from "../../wasm/bindings/errors.js";
import { addBenchCommand } from "./bench.js";
import { addBrowsersCommand } from "./browsers.js";
import { addCompareCommand } from "./compare.js";
import { addDeviceCommands } from "./devices.js";
import { addFitCommand } from "./fit.js";
import { addConformanceCommand } from "./conformance.js";
import { addListCommand } from "./list.js";
import { addPapersCommand } from "./papers.js";
import { addOperatorCommands } from "./operator.js";
import { addParamsCommand } from "./params.js";
import { addPlayCommand } from "./play.js";
import { addReportCommand } from "./report.js";
import { addRunCommand } from "./run.js";
import { addServeCommand } from "./serve.js";
import { addSigningCommands } from "./signing.js";
import { EXIT, printable } from "./terminal.js";

const FOOTER = `
A target is scheme[/set][+option...], as "attestlab list" shows them.
Exit status: 0 for yes, 1 for a rejection, a regression or a missed budget, 2 for wrong usage or a failure.`;

function createProgram(signal: AbortSignal): Command {
  const manifest = readFileSync(new URL("../../../package.json", import.meta.url), "utf8");
  const { version, description } = JSON.parse(manifest) as { version: string; description: string };
  const program = new Command("attestlab")
    .description(`${description}.`)
    .version(version)
    .addHelpText("after", FOOTER)
    .showHelpAfterError("Add --help for the usage.")
    .exitOverride();
  addListCommand(program, signal);
  addParamsCommand(program, signal);
  addRunCommand(program, signal);
  addBenchCommand(program, signal);
  addBrowsersCommand(program, signal);
  addReportCommand(program, signal);
  addCompareCommand(program, signal);
  addPapersCommand(program, signal);
  addFitCommand(program, signal);
  addDeviceCommands(program, signal);
  addConformanceCommand(program, signal);
  addSigningCommands(program, signal);
  addPlayCommand(program, signal);
  addServeCommand(program, signal);
  addOperatorCommands(program, signal);
  return program;
}

export async function main(args: string[]): Promise<void> {
  const interruption = new AbortController();
  process.once("SIGINT", () => interruption.abort());
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") console.error(`error: Cannot write the output: ${error.message}.`);
    process.exit(error.code === "EPIPE" ? process.exitCode : EXIT.failure);
  });

  try {
    await createProgram(interruption.signal).parseAsync(args, { from: "user" });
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
