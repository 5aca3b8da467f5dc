import type { Command } from "commander";
import { resolveTarget } from "../../schemes/targets.js";
import { run, type RunResult } from "../../workers/run.js";
import { describeRun, type RunDetail } from "./run-report.js";
import { addPlayFlags, givenSettings, playOptions, type PlayFlags } from "./shared-options.js";
import { EXIT, printJson, withProgress } from "./terminal.js";
import { withTpmFlag } from "./tpm-flag.js";

interface RunFlags extends PlayFlags, RunDetail {
  seed?: string;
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

function describeStandIn({ standIn }: RunResult): string[] {
  return standIn ? [`The ${standIn.role} was played by ${standIn.label}.`] : [];
}

export function addRunCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("run")
    .description("run a target once, with a worker for each role, and show its messages")
    .argument("<target>", 'as "attestlab list" shows them')
    .option("--seed <text>", "make the run repeatable, and its keys public")
    .option("--all", "show every round")
    .option("--fields", "show each message's fields and bytes")
    .option("--inspect", "show each step's intermediate values, secrets included; needs --seed")
    .option("--steps", "show each step, with its time in this one cold run");
  addPlayFlags(command).action(async (name: string, flags: RunFlags) => {
    const target = resolveTarget(name);
    const options = {
      ...playOptions(flags, [target]),
      ...givenSettings(flags),
      seed: flags.seed,
      inspect: flags.inspect,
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
          onStepProgress: (role, done, total) =>
            report(`Running ${target.name}: the ${role} is at ${done} of ${total}`),
        }),
      ),
    );
    process.exitCode = result.accepted ? EXIT.yes : EXIT.rejected;
    if (flags.json) printJson(toJson(result, flags.steps === true || flags.inspect === true));
    else console.log([describeRun(result, flags), ...describeStandIn(result)].join("\n"));
  });
}
