import { Option, type Command } from "commander";
import { salvage } from "../../../bench/sampling/failure.js";
import { SHEET_FORMATS } from "../../../common/sheet/sheet.js";
import { fitSheetFor } from "../../../report/fit.js";
import type { GivenSettings } from "../../../schemes/catalog/settings.js";
import { chooseTargets, type TermsOptions } from "../../../schemes/catalog/terms.js";
import type { FitProgress } from "../../../sizing/fit/emulation.js";
import { fit, fitVehicles, type VehicleOptions } from "../../../sizing/fit/fit.js";
import { describeFitProgress } from "../../../sizing/fit/measure.js";
import type { ApduForm } from "../../../sizing/links/link.js";
import { addCustomFlags, expandPatterns, type CustomFlags } from "../custom-flags.js";
import { secondsUpTo, splitPhases } from "../parsers.js";
import { deviceFrom, linkFrom } from "../profile-files.js";
import {
  addBasenameFlags,
  addSettingFlags,
  basenameOf,
  givenSettings,
  warnOfIdleFlags,
  type BasenameFlags,
} from "../shared-options.js";
import { addOutputFlags, chosenFormat, printResult, type OutputFlags } from "../sheet-output.js";
import { EXIT, withProgress } from "../terminal.js";
import { addTermsFlags, givenTerms } from "../terms-flags.js";

export interface LinkFlags {
  link?: string;
  rate?: string;
  roundTrip?: string;
  apdu?: ApduForm;
}

type VehicleFlags = Partial<Pick<VehicleOptions, "senders" | "messagesPerSecond" | "certificateEvery" | "payload">>;

interface FitFlags
  extends LinkFlags, VehicleFlags, BasenameFlags, GivenSettings, CustomFlags, OutputFlags, TermsOptions {
  budget?: string;
  maxMiss?: string;
  device?: string;
  clock?: string;
  ram?: string;
  phase?: string;
  seconds?: number;
}

const MOST_SECONDS = 60;

const EXAMPLES = `
Examples:
  attestlab fit identification --link contactless --budget 500ms --device avr
  attestlab fit daa --as-published --link spi --budget 1s --device tpm2
  attestlab fit daa --link i2c --budget 1s --revoked 10000 --out decision.html
  attestlab fit daa --senders 100 --certificate-every 1s

HTML prints on one A4 sheet. The exit status is 0 only if every target fits.`;

export function addLinkFlags(command: Command): Command {
  return command
    .option("--link <link>", 'a name from "attestlab links", a plain rate such as 1Mbit/s, or a link file')
    .option("--rate <rate>", "change the link's rate: 106kbit/s")
    .option("--round-trip <time>", "add this for each command with its response: 20ms")
    .addOption(new Option("--apdu <form>", "change a card link's APDUs").choices(["short", "extended"]));
}

function checkFlags(command: Command, flags: FitFlags): void {
  const { senders, messagesPerSecond, certificateEvery, payload, budget, link } = flags;
  if (senders !== undefined) return;
  if ([messagesPerSecond, certificateEvery, payload].some((flag) => flag !== undefined)) {
    command.error("error: the flags for vehicles need --senders");
  }
  if (link === undefined) command.error("error: give --link, such as contactless, or --senders for vehicles");
  if (budget === undefined) command.error("error: give --budget, such as 500ms, or --senders for vehicles");
}

async function answer(patterns: string[], flags: FitFlags, signal: AbortSignal): Promise<void> {
  const { senders, messagesPerSecond, certificateEvery, payload, budget = "", maxMiss } = flags;
  const { rate, roundTrip, apdu, clock, ram, seconds } = flags;
  const link = await linkFrom(flags.link ?? "802.11p", signal);
  const device = flags.device === undefined ? undefined : await deviceFrom(flags.device, signal);
  const phases = flags.phase === undefined ? undefined : splitPhases(flags.phase);
  warnOfIdleFlags(flags, chooseTargets(patterns, flags).targets);

  const answering = withProgress(async (show) => {
    const onProgress = (progress: FitProgress): void => show(describeFitProgress(progress));
    const setUp = { link, rate, roundTrip, apdu, device, clock, ram, basename: basenameOf(flags) };
    const options = { ...givenSettings(flags), ...givenTerms(flags), ...setUp, phases, seconds, signal, onProgress };
    return senders === undefined
      ? fit(patterns, { ...options, budget, maxMiss })
      : fitVehicles(patterns, { ...options, senders, messagesPerSecond, certificateEvery, payload });
  });
  const { measured: report, failure } = await salvage(answering);
  process.exitCode = report.fits ? EXIT.yes : EXIT.rejected;
  await printResult(flags, report, () => fitSheetFor(report, chosenFormat(flags, SHEET_FORMATS)));
  if (failure) throw failure;
}

export function addFitCommand(program: Command, signal: AbortSignal): void {
  const forBudgets = (flag: string, description: string): Option => new Option(flag, description).conflicts("senders");
  const command = program
    .command("fit")
    .description("tell whether targets fit a time budget or a vehicle channel, and what dominates")
    .argument("<targets...>", "targets, families or patterns with *")
    .addOption(forBudgets("--budget <time>", "the most that one use may take on average: 500ms"))
    .addOption(forBudgets("--max-miss <share>", "also fail if more runs than this miss the budget: 1%"));
  addLinkFlags(command)
    .option("--device <device>", 'the card or TPM: a name from "attestlab devices" or a file (default: software)')
    .option("--clock <rate>", "scale the device's times to this clock: 16MHz")
    .option("--ram <size>", "give an emulated chip only this much RAM: 32KiB")
    .option("--phase <names>", "the phases that count, with commas (default: identify, or sign,verify)")
    .option("--senders <n>", "vehicles in range; gives loads in place of a time (default link: 802.11p)")
    .option("--messages-per-second <n>", "of each vehicle (default: 10)")
    .option("--certificate-every <time>", "how often a vehicle sends its certificate (default: 1s)")
    .option("--payload <bytes>", "what a message carries beside its signature (default: 0)")
    .option("--seconds <n>", "time to measure each target for (default: 0.1 to 0.5)", secondsUpTo(MOST_SECONDS));
  addOutputFlags(addCustomFlags(addSettingFlags(addTermsFlags(addBasenameFlags(command)))))
    .addHelpText("after", EXAMPLES)
    .action(async (patterns: string[], flags: FitFlags) => {
      checkFlags(command, flags);
      await answer(await expandPatterns(patterns, flags, signal), flags, signal);
    });
}
