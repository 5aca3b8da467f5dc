import type { Command } from "commander";
import { formatCount } from "../../bench/format.js";
import { resolveTarget } from "../../schemes/targets.js";
import { run, type RunResult } from "../../workers/run.js";
import { addOwnWorkFlags, withOwnTarget, type OwnWorkFlags } from "./own-work.js";
import { describeRun, type RunDetail } from "./run-report.js";
import { addPlayFlags, givenSettings, inputsOf, playOptions, type PlayFlags } from "./shared-options.js";
import { addOutputFlags, chosenFormat, deliver, type OutputFlags } from "./sheet-output.js";
import { EXIT, printJson, withProgress } from "./terminal.js";
import { withTpmFlag } from "./tpm-flag.js";

const FORMATS = ["terminal", "svg", "tikz"] as const;
const SECONDS_FOR_TIMES = 0.5;

interface RunFlags extends PlayFlags, OwnWorkFlags, RunDetail, OutputFlags<(typeof FORMATS)[number]> {
  seed?: string;
  times?: boolean;
  device?: "avr";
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

async function describeStandIn({ standIn, device }: RunResult): Promise<string[]> {
  if (device) return [(await import("./avr-report.js")).describeEmulatedRun(device)];
  return standIn ? [`The ${standIn.role} was played by ${standIn.label}.`] : [];
}

function formatOf(flags: RunFlags, command: Command): (typeof FORMATS)[number] {
  const format = flags.format ?? (/\.tex$/i.test(flags.out ?? "") ? "tikz" : chosenFormat(flags, FORMATS));
  if (format === "terminal" && (flags.out !== undefined || flags.times)) {
    command.error("error: --out and --times are for a diagram. Give --format svg or --format tikz");
  }
  if (format !== "terminal" && flags.json) command.error(`error: give --json or a ${format} diagram, not both`);
  if (flags.times && flags.tpm !== undefined) command.error("error: --times cannot be taken with --tpm");
  return format;
}

async function drawRun(
  result: RunResult,
  format: "svg" | "tikz",
  flags: RunFlags,
  signal: AbortSignal,
): Promise<string> {
  const { drawDiagram } = await import("../../bench/diagram/diagram.js");
  if (!flags.times) return drawDiagram(result, format);
  const { bench } = await import("../../bench/bench.js");
  const inputs = inputsOf(flags);
  const times = await bench(result.target, { ...result.settings, ...inputs, seconds: SECONDS_FOR_TIMES, signal });
  return drawDiagram(result, format, times);
}

export function addRunCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("run")
    .description("run a target once, with a worker for each role, and show its messages")
    .argument("<target>", 'as "attestlab list" shows them')
    .option("--seed <text>", "make the run repeatable, and its keys public")
    .option("--device <avr>", "play the card on an emulated ATmega1284P, and count its cycles")
    .option("--all", "show every round")
    .option("--fields", "show each message's fields and bytes")
    .option("--inspect", "show each step's intermediate values, secrets included; needs --seed")
    .option("--steps", "show each step, with its time in this one cold run")
    .option("--times", "put times on an svg or tikz diagram, from a short benchmark");
  addOutputFlags(addOwnWorkFlags(addPlayFlags(command)), FORMATS).action(async (typed: string, flags: RunFlags) => {
    const format = formatOf(flags, command);
    const name = await withOwnTarget(typed, flags, signal);
    const target = resolveTarget(name);
    const options = {
      ...playOptions(flags, [target]),
      ...givenSettings(flags),
      seed: flags.seed,
      inspect: flags.inspect,
      device: flags.device,
    };
    if (flags.tpm !== undefined && flags.seed !== undefined) {
      console.error("warning: a real TPM has its own randomness, so --seed does not make this run repeatable.");
    }
    const result = await withTpmFlag(flags.tpm, [target], signal, (playing) =>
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
    if (format !== "terminal") deliver(await drawRun(result, format, flags, signal), flags.out);
    else if (flags.json) printJson(toJson(result, flags.steps === true || flags.inspect === true));
    else console.log([describeRun(result, flags), ...(await describeStandIn(result))].join("\n"));
  });
}
