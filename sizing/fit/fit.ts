// `fit` in one call: reads what people type, measures, and models.
import { describePlatform } from "#platform";
import { PartialFailure, salvage } from "../../bench/sampling/failure.js";
import { refuseArgument } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { parseDuration, parseFrequency, parsePercentage } from "../../common/quantities.js";
import { readCount } from "../../common/setting.js";
import { chooseTargets, type Terms } from "../../schemes/catalog/terms.js";
import { chipBehind } from "../devices/ability.js";
import type { Device, DeviceFile } from "../devices/device.js";
import { DEVICE_EDITS, editDevice, resolveDevice, SOFTWARE } from "../devices/presets.js";
import type { Link, LinkFile } from "../links/link.js";
import { editLink, LINK_EDITS, resolveLink } from "../links/presets.js";
import { measureFit, SAMPLING_OPTIONS } from "./measure.js";
import type { FitMeasurement } from "./measurement.js";
import { modelFit, type FitQuestion, type FitResult } from "./model.js";
import {
  checkVehicleQuestion,
  modelVehicles,
  MOST_SENDERS,
  refuseInteractive,
  type VehicleQuestion,
  type VehicleResult,
} from "./vehicles.js";

export const FIT_FORMAT = "attestlab-fit/1";
export const VEHICLES_FORMAT = "attestlab-vehicles/1";

const SET_UP_OPTIONS = {
  ...SAMPLING_OPTIONS,
  ...LINK_EDITS,
  /** The link is a preset's name, a plain rate such as "1 Mbit/s", or the content of a link file. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- The cast keeps the type names in the declarations.
  link: opt.unchecked() as opt.Optional<string | LinkFile | Link>,
  /** The device is a preset's name or the content of a device profile. The default is "software", this machine. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- The cast keeps the type names in the declarations.
  device: opt.unchecked() as opt.Optional<string | DeviceFile | Device>,
  ...DEVICE_EDITS,
};

const FIT_OPTIONS = {
  /** A target misses if its mean time is longer than this budget, such as "500ms". */
  budget: opt.unchecked<string>(),
  /** A target also misses if more than this share of its runs, such as "1%", take longer than the budget. */
  maxMiss: opt.unchecked<string>(),
};

const VEHICLE_OPTIONS = {
  senders: opt.unchecked<number | string>(),
  /** Each sender sends this many. The default is 10. */
  messagesPerSecond: opt.unchecked<number | string>(),
  /** A sender sends its certificate this often. The default is "1 s". */
  certificateEvery: opt.unchecked<string>(),
  /** Each message carries this many bytes beside its signature. */
  payload: opt.unchecked<number | string>(),
};

type SetUpOptions = opt.OptionsOf<typeof SET_UP_OPTIONS>;

export interface FitOptions extends SetUpOptions, opt.OptionsOf<typeof FIT_OPTIONS> {
  link: string | LinkFile | Link;
  budget: string;
}

export interface VehicleOptions extends SetUpOptions, opt.OptionsOf<typeof VEHICLE_OPTIONS> {
  senders: number | string;
}

interface Report<Result> {
  /** The measured figures come from this machine. */
  machine: ReturnType<typeof describePlatform>;
  /** There are terms if targets were chosen by their strength. */
  terms?: Terms;
  link: Link;
  device: Device;
  /** Some target takes a basename, and signed with none. */
  lacksBasename: boolean;
  /** The report fits if every target does. */
  fits: boolean;
  results: Result[];
}

export interface FitReport extends Report<FitResult> {
  format: typeof FIT_FORMAT;
  budgetMs: number;
  mostMissChance: number | null;
}

export interface VehicleReport extends Report<VehicleResult>, ReturnType<typeof checkVehicleQuestion> {
  format: typeof VEHICLES_FORMAT;
  senders: number;
}

function setUp(options: SetUpOptions, own: object, defaultLink?: string): { link: Link; device: Device } {
  opt.check({ ...SET_UP_OPTIONS, ...own }, options);
  const { link = defaultLink, rate, roundTrip, apdu, device = SOFTWARE, clock, ram } = options;
  if (link === undefined) refuseArgument('fit needs a link, such as "contactless".');
  return {
    link: editLink(resolveLink(link), { rate, roundTrip, apdu }),
    device: editDevice(resolveDevice(device), { clock, ram }),
  };
}

function reportOf<Result extends Pick<FitResult, "verdict">>(
  measurements: FitMeasurement[],
  { link, device = SOFTWARE }: Pick<FitQuestion, "link" | "device">,
  results: Result[],
): Report<Result> {
  const lacksBasename = measurements.some((measurement) => measurement.lacksBasename);
  const fits = results.every(({ verdict }) => verdict === "fits");
  return { machine: describePlatform(), link, device, lacksBasename, fits, results };
}

export function answerBudget(measurements: FitMeasurement[], question: FitQuestion): FitReport {
  const { budgetMs, mostMissChance = null } = question;
  const results = measurements.map((measurement) => modelFit(measurement, question));
  return { format: FIT_FORMAT, budgetMs, mostMissChance, ...reportOf(measurements, question, results) };
}

export function answerVehicles(measurements: FitMeasurement[], question: VehicleQuestion): VehicleReport {
  const traffic = { senders: question.senders, ...checkVehicleQuestion(question) };
  const results = measurements.map((measurement) => modelVehicles(measurement, question));
  return { format: VEHICLES_FORMAT, ...traffic, ...reportOf(measurements, question, results) };
}

async function measureAndAnswer<Answer extends Report<unknown>>(
  patterns: string | readonly string[],
  options: SetUpOptions,
  device: Device,
  answer: (measurements: FitMeasurement[]) => Answer,
): Promise<Answer> {
  const { targets, terms } = chooseTargets(patterns, options);
  if (!targets.some(({ scheme }) => device.role === null || scheme.roles.includes(device.role))) {
    const names = targets.map(({ name }) => name).join(", ");
    refuseArgument(`The device "${device.name}" is a ${device.role}, and there is none in ${names}.`);
  }
  const measuring = opt.pick(SAMPLING_OPTIONS, options);
  const { measured, failure } = await salvage(measureFit(patterns, { ...measuring, emulate: chipBehind(device) }));
  const report = { ...answer(measured), ...(terms && { terms }) };
  if (failure) throw new PartialFailure(failure, { ...report, fits: false });
  return report;
}

/** Does one use of each target fit the budget, on this link and this device? */
export async function fit(patterns: string | readonly string[], options: FitOptions): Promise<FitReport> {
  const parts = setUp(options, FIT_OPTIONS);
  if (options.budget === undefined) refuseArgument('fit needs a budget, such as "500ms".');
  const budgetMs = parseDuration(options.budget, "The budget");
  const { maxMiss } = options;
  const mostMissChance =
    maxMiss === undefined ? undefined : parsePercentage(maxMiss, "The chance of a miss", { allowZero: true });
  const question = { ...parts, budgetMs, mostMissChance };
  return measureAndAnswer(patterns, options, parts.device, (measured) => answerBudget(measured, question));
}

/** Can a channel, a verifier and each signer keep up with these senders? The default link is 802.11p. */
export async function fitVehicles(
  patterns: string | readonly string[],
  options: VehicleOptions,
): Promise<VehicleReport> {
  const parts = setUp(options, VEHICLE_OPTIONS, "802.11p");
  const { messagesPerSecond, certificateEvery, payload, phases } = options;
  if (phases !== undefined) refuseArgument("Vehicles sign and verify every message, so their phases cannot be chosen.");
  const question = {
    ...parts,
    senders: readCount("senders", options.senders, 1, MOST_SENDERS),
    messagesPerSecond:
      messagesPerSecond === undefined ? undefined : parseFrequency(messagesPerSecond, "The message rate"),
    certificateEveryMs:
      certificateEvery === undefined ? undefined : parseDuration(certificateEvery, "The time between certificates"),
    payloadBytes: payload === undefined ? undefined : readCount("payload", payload, 0, 1_000_000),
  };
  checkVehicleQuestion(question);
  for (const { name, scheme } of chooseTargets(patterns, options).targets) refuseInteractive(name, scheme.family);
  return measureAndAnswer(patterns, options, parts.device, (measured) => answerVehicles(measured, question));
}
