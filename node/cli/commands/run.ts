import type { Command } from "commander";
import { formatCount } from "../../../common/format.js";
import { SHEET_FORMATS, type Sheet } from "../../../common/sheet/sheet.js";
import { runSheet, type RunDetail } from "../../../report/tables/run.js";
import { resolveTarget } from "../../../schemes/catalog/targets.js";
import type { ChipName } from "../../../workers/chips/specification.js";
import { run, type RunResult } from "../../../workers/run.js";
import { addCustomFlags, expandTarget, type CustomFlags } from "../custom-flags.js";
import { addPlayFlags, givenSettings, inputsOf, playOptions, type PlayFlags } from "../shared-options.js";
import { addOutputFlags, chosenFormat, deliver, printResult, wantsJson, type OutputFlags } from "../sheet-output.js";
import { EXIT, warn, withProgress } from "../terminal.js";
import { addBootStateFlags, bootStateOptions, withTpmFlag, type BootStateFlags } from "../tpm-flags.js";

const FORMATS = [...SHEET_FORMATS, "svg", "tikz"] as const;
const SECONDS_FOR_TIMES = 0.5;

interface RunFlags extends PlayFlags, BootStateFlags, CustomFlags, RunDetail, OutputFlags<(typeof FORMATS)[number]> {
  seed?: string;
  times?: boolean;
  device?: ChipName;
}

/** Without the steps' times, one seed always prints the same text. */
function toJson({ messages, steps, ...summary }: RunResult, withSteps: boolean): object {
  return {
    ...summary,
    messages: messages.map(({ phase, from, to, name, size, hex, fields }) => ({
      phase,
      from,
      to,
      name,
      size,
      hex,
      fields,
    })),
    ...(withSteps && { steps }),
  };
}

async function sheetOf(result: RunResult, flags: RunFlags): Promise<Sheet> {
  const sheet = runSheet(result, flags);
  if (result.device)
    sheet.blocks.push(...(await import("../../../report/tables/cycles.js")).emulatedRunTables(result.device));
  return sheet;
}

function formatOf(flags: RunFlags, command: Command): (typeof FORMATS)[number] {
  const format = flags.format ?? (/\.tex$/i.test(flags.out ?? "") ? "tikz" : chosenFormat(flags, FORMATS));
  const isDiagram = format === "svg" || format === "tikz";
  if (flags.times && !isDiagram) command.error("error: --times is for a diagram. Give --format svg or --format tikz");
  if (flags.json && isDiagram) command.error(`error: give --json or a ${format} diagram, not both`);
  if (flags.times && (flags.tpm ?? flags.pcrs ?? flags.expect) !== undefined) {
    command.error("error: --times cannot be taken with --tpm or with a quote");
  }
  return format;
}

async function drawRun(
  result: RunResult,
  format: "svg" | "tikz",
  flags: RunFlags,
  signal: AbortSignal,
): Promise<string> {
  const { drawDiagram } = await import("../../../report/diagram/diagram.js");
  if (!flags.times) return drawDiagram(result, format);
  const { bench } = await import("../../../bench/sampling/bench.js");
  const inputs = inputsOf(flags);
  const times = await bench(result.target, {
    ...result.settings,
    ...inputs,
    seconds: SECONDS_FOR_TIMES,
    count: false,
    signal,
  });
  return drawDiagram(result, format, times);
}

export function addRunCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("run")
    .description("run a target once, with a worker for each role, and show its messages")
    .argument("<target>", 'as "attestlab list" shows them')
    .option("--seed <text>", "make the run repeatable, and its keys public")
    .option("--device <chip>", "play the card or the TPM on an emulated avr or cortex-m0, and count its cycles")
    .option("--all", "show every round")
    .option("--fields", "show each message's fields and bytes")
    .option("--inspect", "show each step's intermediate values, secrets included; needs --seed")
    .option("--steps", "show each step, with its time in this one cold run")
    .option("--times", "put times on an svg or tikz diagram, from a short benchmark");
  addOutputFlags(addCustomFlags(addBootStateFlags(addPlayFlags(command))), FORMATS).action(
    async (typed: string, flags: RunFlags) => {
      const format = formatOf(flags, command);
      const name = await expandTarget(typed, flags, signal);
      const target = resolveTarget(name);
      const options = {
        ...playOptions(flags, [target]),
        ...givenSettings(flags),
        ...(await bootStateOptions(flags, signal)),
        seed: flags.seed,
        inspect: flags.inspect,
        device: flags.device,
      };
      if (flags.tpm !== undefined && flags.seed !== undefined) {
        warn("a real TPM has its own randomness, so --seed does not make this run repeatable.");
      }
      const result = await withTpmFlag(flags, [target], signal, (playing) =>
        withProgress((report) =>
          run(name, {
            ...options,
            ...playing,
            onProgress: ({ phase, role }) => report(`Running ${target.name}: ${phase}, ${role}`),
            onCycles: (cycles) => report(`Emulating ${target.name}: ${formatCount(cycles / 1e6)} million cycles`),
            onStepProgress: (role, done, total) =>
              report(`Running ${target.name}: the ${role} is at ${done} of ${total}`),
          }),
        ),
      );
      process.exitCode = result.accepted ? EXIT.yes : EXIT.rejected;
      if (format === "svg" || format === "tikz")
        return deliver(await drawRun(result, format, flags, signal), flags.out);
      const json = wantsJson(flags) && toJson(result, flags.steps === true || flags.inspect === true);
      await printResult({ ...flags, format: flags.format && format }, json, () => sheetOf(result, flags));
    },
  );
}
