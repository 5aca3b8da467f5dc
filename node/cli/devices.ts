// The commands around `fit`: the presets, a run's frames, and the AVR's cycles.
import type { Command } from "commander";
import { salvage } from "../../bench/failure.js";
import type { GivenSettings } from "../../schemes/settings.js";
import { resolveTarget, selectTargets } from "../../schemes/targets.js";
import { run } from "../../workers/run.js";
import { describeFigures } from "./avr-report.js";
import { addLinkFlags, type LinkFlags } from "./fit.js";
import { addOwnWorkFlags, withOwnTarget, withOwnWork, type OwnWorkFlags } from "./own-work.js";
import { addSettingFlags, givenSettings, warnOfIdleFlags } from "./shared-options.js";
import { printJson, withProgress } from "./terminal.js";

interface JsonFlag {
  json?: boolean;
}

interface FramesFlags extends LinkFlags, GivenSettings, OwnWorkFlags, JsonFlag {
  seed?: string;
  all?: boolean;
}

interface CyclesFlags extends GivenSettings, OwnWorkFlags, JsonFlag {
  afresh?: boolean;
}

function addPresetCommands(program: Command, signal: AbortSignal): void {
  program
    .command("links")
    .description("list the links with their sources, or print one as a file to edit")
    .argument("[link]", "a preset or a link file")
    .option("--json", "print JSON")
    .action(async (name: string | undefined, { json }: JsonFlag) => {
      const { LINKS, toLinkFile } = await import("../../bench/links/presets.js");
      if (name !== undefined) printJson(toLinkFile(await (await import("./profile-files.js")).linkFrom(name, signal)));
      else if (json) printJson(LINKS);
      else console.log((await import("./devices-report.js")).describeLinks(LINKS));
    });

  program
    .command("devices")
    .description("list the cards and TPMs with their sources, or print a profile as a file to edit")
    .argument("[device]", "a preset or a device profile")
    .option("--json", "print JSON")
    .action(async (name: string | undefined, { json }: JsonFlag) => {
      const { DEVICES, toDeviceFile } = await import("../../bench/devices/presets.js");
      if (name !== undefined)
        printJson(toDeviceFile(await (await import("./profile-files.js")).deviceFrom(name, signal)));
      else if (json) printJson(DEVICES);
      else console.log((await import("./devices-report.js")).describeDevices(DEVICES));
    });
}

function addFramesCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("frames")
    .description("run a target once, and show the frames that carry its messages on a link")
    .argument("<target>", 'as "attestlab list" shows them')
    .option("--seed <text>", "make the run repeatable, and its keys public")
    .option("--all", "show every frame, with all of its bytes");
  addOwnWorkFlags(addSettingFlags(addLinkFlags(command)))
    .option("--json", "print JSON")
    .action(async (given: string, flags: FramesFlags) => {
      const { link: linkName, rate, roundTrip, apdu, seed } = flags;
      if (linkName === undefined) return command.error("error: give --link, such as contactless");
      const { editLink } = await import("../../bench/links/presets.js");
      const { linkFrom } = await import("./profile-files.js");
      const { describeFrames, framesByPhase, framesToJson } = await import("./devices-report.js");
      const link = editLink(await linkFrom(linkName, signal), { rate, roundTrip, apdu });
      const name = await withOwnTarget(given, flags, signal);
      const target = resolveTarget(name);
      warnOfIdleFlags(flags, [target]);
      const result = await run(name, { ...givenSettings(flags), seed, signal });
      const phases = framesByPhase(link, result.messages, target.scheme.roles);
      if (flags.json) printJson({ target: result.target, origin: "modelled", link, frames: framesToJson(phases) });
      else console.log(describeFrames(link, phases, flags.all === true));
    });
}

function addCyclesCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("cycles")
    .description("give the cycles, RAM and flash of cards and lattice building blocks on the emulated AVR")
    .argument("<targets...>", "targets, families or patterns with *; those with no firmware are left out")
    .option("--afresh", "emulate even the targets whose figures ship with the firmware");
  addOwnWorkFlags(addSettingFlags(command))
    .option("--json", "print JSON")
    .action(async (given: string[], flags: CyclesFlags) => {
      const patterns = await withOwnWork(given, flags, signal);
      const { avrFigures } = await import("../../bench/fit/measure.js");
      const { describeFitProgress } = await import("./fit-report.js");
      warnOfIdleFlags(flags, selectTargets(patterns));
      const options = { ...givenSettings(flags), afresh: flags.afresh, signal };
      const emulating = withProgress((show) =>
        avrFigures(patterns, { ...options, onProgress: (progress) => show(describeFitProgress(progress)) }),
      );
      const { measured: figures, failure } = await salvage(emulating);
      if (flags.json) printJson(figures);
      else console.log(describeFigures(figures));
      if (failure) throw failure;
    });
}

export function addDeviceCommands(program: Command, signal: AbortSignal): void {
  addPresetCommands(program, signal);
  addFramesCommand(program, signal);
  addCyclesCommand(program, signal);
}
