// The commands around `fit`: the presets, a run's frames, and the chips' cycles.
import type { Command } from "commander";
import { salvage } from "../../../bench/sampling/failure.js";
import { refuseArgument } from "../../../common/errors.js";
import { cyclesSheet } from "../../../report/tables/cycles.js";
import { devicesSheet, framesByPhase, framesSheet, framesToJson, linksSheet } from "../../../report/tables/frames.js";
import type { GivenSettings } from "../../../schemes/catalog/settings.js";
import { resolveTarget, selectTargets } from "../../../schemes/catalog/targets.js";
import { DEVICES, toDeviceFile } from "../../../sizing/devices/presets.js";
import { chipFigures } from "../../../sizing/fit/emulation.js";
import { describeFitProgress } from "../../../sizing/fit/measure.js";
import { editLink, LINKS, toLinkFile } from "../../../sizing/links/presets.js";
import { chipNamed } from "../../../workers/chips/specification.js";
import { run } from "../../../workers/run.js";
import { addCustomFlags, expandTarget, expandPatterns, type CustomFlags } from "../custom-flags.js";
import { checkOutput } from "../file-flags.js";
import { deviceFrom, linkFrom } from "../profile-files.js";
import {
  addBasenameFlags,
  addSettingFlags,
  basenameOf,
  givenSettings,
  warnOfIdleFlags,
  type BasenameFlags,
} from "../shared-options.js";
import { addOutputFlags, checkEnding, deliver, printResult, type OutputFlags } from "../sheet-output.js";
import { asJson, withProgress } from "../terminal.js";
import { addLinkFlags, type LinkFlags } from "./fit.js";

interface FramesFlags extends LinkFlags, BasenameFlags, GivenSettings, CustomFlags, OutputFlags {
  seed?: string;
  all?: boolean;
}

interface CyclesFlags extends GivenSettings, CustomFlags, OutputFlags {
  device: string;
  afresh?: boolean;
}

function deliverFile(source: string, content: object, { format, out }: OutputFlags): void {
  if (format !== undefined) refuseArgument("A file to edit is JSON, so leave out --format.");
  checkEnding(out, ["json"]);
  checkOutput(out, [source]);
  deliver(asJson(content), out);
}

function addPresetCommands(program: Command, signal: AbortSignal): void {
  addOutputFlags(program.command("links"))
    .description("list the links with their sources, or print one as a file to edit")
    .argument("[link]", "a preset or a link file")
    .action(async (name: string | undefined, flags: OutputFlags) => {
      if (name === undefined) return printResult(flags, LINKS, () => linksSheet(LINKS));
      deliverFile(name, toLinkFile(await linkFrom(name, signal)), flags);
    });

  addOutputFlags(program.command("devices"))
    .description("list the cards and TPMs with their sources, or print a profile as a file to edit")
    .argument("[device]", "a preset or a device profile")
    .action(async (name: string | undefined, flags: OutputFlags) => {
      if (name === undefined) return printResult(flags, DEVICES, () => devicesSheet(DEVICES));
      deliverFile(name, toDeviceFile(await deviceFrom(name, signal)), flags);
    });
}

function addFramesCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("frames")
    .description("run a target once, and show the frames that carry its messages on a link")
    .argument("<target>", 'as "attestlab list" shows them')
    .option("--seed <text>", "make the run repeatable, and its keys public")
    .option("--all", "show every frame, with all of its bytes");
  addBasenameFlags(addLinkFlags(command));
  addOutputFlags(addCustomFlags(addSettingFlags(command))).action(async (given: string, flags: FramesFlags) => {
    const { link: linkName, rate, roundTrip, apdu, seed } = flags;
    if (linkName === undefined) return command.error("error: give --link, such as contactless");
    const link = editLink(await linkFrom(linkName, signal), { rate, roundTrip, apdu });
    const name = await expandTarget(given, flags, signal);
    const target = resolveTarget(name);
    warnOfIdleFlags(flags, [target]);
    const result = await run(name, { ...givenSettings(flags), basename: basenameOf(flags), seed, signal });
    const phases = framesByPhase(link, result.messages, target.scheme.roles);
    const json = { target: result.target, origin: "modelled", link, frames: framesToJson(phases) };
    await printResult(flags, json, () => framesSheet(link, phases, flags.all === true));
  });
}

function addCyclesCommand(program: Command, signal: AbortSignal): void {
  const command = program
    .command("cycles")
    .description("give the cycles, RAM and flash of cards and TPMs on an emulated chip")
    .argument("<targets...>", "targets, families or patterns with *; those with no firmware are left out")
    .option("--device <chip>", "avr or cortex-m0", "avr")
    .option("--afresh", "emulate even the targets whose figures ship with the firmware");
  addOutputFlags(addCustomFlags(addSettingFlags(command))).action(async (given: string[], flags: CyclesFlags) => {
    const chip = chipNamed(flags.device);
    const patterns = await expandPatterns(given, flags, signal);
    warnOfIdleFlags(flags, selectTargets(patterns));
    const options = { ...givenSettings(flags), afresh: flags.afresh, signal };
    const emulating = withProgress((show) =>
      chipFigures(chip.name, patterns, { ...options, onProgress: (progress) => show(describeFitProgress(progress)) }),
    );
    const { measured: figures, failure } = await salvage(emulating);
    await printResult(flags, figures, () => cyclesSheet(chip, figures, givenSettings(flags)));
    if (failure) throw failure;
  });
}

export function addDeviceCommands(program: Command, signal: AbortSignal): void {
  addPresetCommands(program, signal);
  addFramesCommand(program, signal);
  addCyclesCommand(program, signal);
}
