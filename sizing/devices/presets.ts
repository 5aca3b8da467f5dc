// The devices that come with attestlab, and how a name or a file becomes a device.
import { unique } from "../../common/collections.js";
import { messageOf, refuseArgument } from "../../common/errors.js";
import { formatBytes, formatClock } from "../../common/format.js";
import * as opt from "../../common/options.js";
import { parseClock, parseDuration, unambiguous } from "../../common/quantities.js";
import { didYouMean } from "../../common/spelling.js";
import { parseUserFile } from "../../common/user-file.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import { CHIPS, isChipName } from "../../workers/chips/specification.js";
import {
  costsInForce,
  DEVICE_FILE,
  DEVICE_FORMAT,
  parseRam,
  type Cost,
  type Device,
  type DeviceFile,
} from "./device.js";
import { POINT_MULTIPLICATION } from "./multiplications.js";
import { PROFILES } from "./profiles.js";

export const SOFTWARE: Device = {
  kind: "software",
  name: "software",
  title: "This machine, in place of a card or a TPM",
  source: "Measured here. A real card or TPM is far slower, so a target that fits with it may not fit in life.",
  role: null,
  ownClockHz: null,
  clockHz: null,
  ramBytes: null,
  commands: null,
  curves: [],
  steady: true,
  operations: {},
  p95: {},
  costs: [],
};

const EMULATED = Object.values(CHIPS).map(({ name, core, chip, clockHz, ramBytes, emulator, timing }): Device => ({
  ...SOFTWARE,
  kind: "emulated",
  name,
  title: `An emulated ${chip} (${core})`,
  source: `Cycles of attestlab's own firmware, counted by ${emulator}. Hashes run in software. ${timing}`,
  role: name === "avr" ? "card" : null,
  ownClockHz: clockHz,
  clockHz,
  ramBytes,
}));

function presetNamed(text: string): Device {
  const name = text.trim().toLowerCase();
  const builtIn = [SOFTWARE, ...EMULATED].find((device) => device.name === name);
  if (builtIn) return builtIn;
  if (Object.hasOwn(PROFILES, name)) return fromFile({ ...PROFILES[name], name });
  const names = [SOFTWARE.name, ...Object.keys(CHIPS), ...Object.keys(PROFILES)];
  return refuseArgument(`There is no device "${text}". ${didYouMean(name, names)}`);
}

function checkPercentile(median: string | undefined, p95: string | undefined): void {
  if (p95 === undefined || parseDuration(p95, "A time") >= parseDuration(median, "A time")) return;
  throw new Error(`The 95th percentile, ${p95}, is below the median, ${median}.`);
}

/** Gives the target its full name, and refuses whatever could never be looked up. */
function checkCost(cost: Cost, operations: Device["operations"]): Cost {
  const { name, phases, scheme } = resolveTarget(cost.target);
  const phaseNames = phases.map((phase) => phase.name);
  if (!phaseNames.includes(cost.phase)) {
    throw new Error(`${name} has no phase "${cost.phase}". ${didYouMean(cost.phase, phaseNames)}`);
  }
  const unknown = Object.keys(cost.counts ?? {}).find((operation) => !Object.hasOwn(operations, operation));
  if (unknown !== undefined) {
    const names = Object.keys(operations);
    const hint = names.length > 0 ? didYouMean(unknown, names) : "It has none.";
    throw new Error(`It counts "${unknown}", which is not among its operations. ${hint}`);
  }
  const mayLackBasename =
    scheme.inputs.includes("basename") && phases.some((own) => own.name === cost.phase && own.repeats);
  if (cost.basename === false && !mayLackBasename) throw new Error(`${name} takes no basename in ${cost.phase}.`);
  checkPercentile(cost.time, cost.p95);
  return { ...cost, target: name };
}

/** A preset may offer a published time that none of its costs counts, and a file made from it still has that time. */
function isPublished(operation: string, time: string): boolean {
  return Object.values(PROFILES).some(({ operations }) => operations?.[operation] === time);
}

/** Refuses a time that would change no verdict, such as that of a misspelt operation. */
function checkOperations(device: Device, own: Device["operations"]): void {
  const { name, curves } = device;
  const listed = costsInForce(device).flatMap(({ counts = {} }) => Object.keys(counts));
  const counted = unique([...listed, ...(curves.length > 0 ? [POINT_MULTIPLICATION] : [])]);
  for (const [operation, time] of Object.entries(own)) {
    if (counted.includes(operation) || isPublished(operation, time)) continue;
    const hint = counted.length > 0 ? didYouMean(operation, counted) : 'Remove it, or give a cost with "counts".';
    const remedy = operation === POINT_MULTIPLICATION ? 'Name the "curves" for which it holds.' : hint;
    refuseArgument(`The device "${name}" has the operation "${operation}", which no cost counts. ${remedy}`);
  }
}

/** Refuses the keys that contradict each other. */
function checkProfile({ name, role, commands, curves, operations, p95, costs }: Device): void {
  const refuse = (fault: string): never => refuseArgument(`The device "${name}" ${fault}`);
  if (role !== "tpm" && (commands !== null || curves.length > 0)) {
    refuse('is a card, and only a TPM has "commands" or "curves".');
  }
  if (curves.length > 0 && !Object.hasOwn(operations, POINT_MULTIPLICATION)) {
    refuse(`names "curves", so it needs the operation "${POINT_MULTIPLICATION}".`);
  }
  if (costs.length === 0 && curves.length === 0) {
    refuse(`has no "costs"${role === "tpm" ? ', and no "curves" for its point multiplication' : ""}.`);
  }
  for (const [operation, time] of Object.entries(p95)) {
    if (!Object.hasOwn(operations, operation))
      refuse(`has a "p95" of "${operation}", which is not among its operations.`);
    try {
      checkPercentile(operations[operation], time);
    } catch (error) {
      refuse(`has a wrong "p95" of "${operation}". ${messageOf(error)}`);
    }
  }
}

function fromFile(own: DeviceFile): Device {
  const name = own.name ?? "own device";
  const base = own.basedOn === undefined ? undefined : presetNamed(own.basedOn);
  if (base && base.kind !== "profile")
    refuseArgument(`The device "${name}" can be based on a profile only, not on "${base.name}".`);
  const role = own.role ?? base?.role;
  if (!role) refuseArgument(`The device "${name}" needs a "role", or a preset that it is "basedOn".`);
  const operations = { ...base?.operations, ...own.operations };
  const costs = [...(base?.costs ?? []), ...(own.costs ?? [])].map((cost) => {
    try {
      return checkCost(cost, operations);
    } catch (error) {
      return refuseArgument(`The device "${name}" has a wrong cost. ${messageOf(error)}`);
    }
  });
  const clockHz = own.clock === undefined ? (base?.ownClockHz ?? null) : parseClock(own.clock, "The clock");
  if (base?.ownClockHz && clockHz !== base.ownClockHz) {
    refuseArgument(
      `The device "${name}" takes over times that hold for ${base.ownClockHz / 1e6} MHz, so it cannot have another "clock". ` +
        "To scale them, give the option clock (--clock).",
    );
  }
  // A preset's percentile belongs to the preset's time, and says nothing of one that replaces it.
  const inherited = Object.entries(base?.p95 ?? {}).filter(([operation]) => own.operations?.[operation] === undefined);
  const ofSameRole = base?.role === role ? base : undefined;
  const device: Device = {
    kind: "profile",
    name,
    title: own.title ?? name,
    source: own.source ?? `Your own figures${base ? `, on top of "${base.name}"` : ""}.`,
    role,
    ownClockHz: clockHz,
    clockHz,
    ramBytes: own.ram === undefined ? (base?.ramBytes ?? null) : parseRam(own.ram),
    commands: own.commands ?? ofSameRole?.commands ?? null,
    curves: unique(own.curves ?? ofSameRole?.curves ?? []),
    steady: own.steady ?? base?.steady ?? false,
    operations,
    p95: { ...Object.fromEntries(inherited), ...own.p95 },
    costs,
  };
  checkProfile(device);
  checkOperations(device, own.operations ?? {});
  return device;
}

export const DEVICES: readonly Device[] = [SOFTWARE, ...EMULATED, ...Object.keys(PROFILES).map(presetNamed)];

/** Gives the file that reads back as this profile. */
export function toDeviceFile(device: Device): DeviceFile {
  const { kind, name, title, source, role, ownClockHz, ramBytes, commands, curves, steady, operations, p95 } = device;
  if (kind !== "profile" || role === null)
    refuseArgument(`The device "${name}" runs the real code, so it has no profile.`);
  return {
    ...{ format: DEVICE_FORMAT, name, title, source, role },
    ...(ownClockHz !== null && { clock: unambiguous(`${ownClockHz / 1e6} MHz`) }),
    ...(ramBytes !== null && { ram: `${ramBytes} B` }),
    ...(commands !== null && { commands }),
    ...(curves.length > 0 && { curves }),
    ...(steady && { steady }),
    operations,
    ...(Object.keys(p95).length > 0 && { p95 }),
    costs: device.costs,
  };
}

/** Takes a preset's name, the content of a device profile, or a device. */
export function resolveDevice(given: string | DeviceFile | Device): Device {
  if (typeof given === "string") return presetNamed(given);
  if (typeof given !== "object" || given === null)
    refuseArgument("device must be a preset's name or a profile's content.");
  return "kind" in given ? given : fromFile(parseUserFile(DEVICE_FILE, given.name ?? "given", JSON.stringify(given)));
}

export const DEVICE_EDITS = {
  /** A clock such as "16 MHz" scales the times of a device whose own clock is known. */
  clock: opt.unchecked<string>(),
  /** An emulated chip has only this much RAM, such as "32 KiB". */
  ram: opt.unchecked<string>(),
};

function clockOf({ name, ownClockHz }: Device, clock: string): number {
  const clockHz = parseClock(clock, "The clock");
  if (ownClockHz === null) refuseArgument(`The clock of the device "${name}" is not known, so it cannot be changed.`);
  return clockHz;
}

function ramOf({ kind, name }: Device, ram: string): number {
  const ramBytes = parseRam(ram);
  if (kind !== "emulated" || !isChipName(name)) {
    refuseArgument(
      `The device "${name}" is no emulated chip, so its RAM cannot be changed. A profile has the key "ram".`,
    );
  }
  const most = CHIPS[name].ramBytes;
  if (ramBytes > most) refuseArgument(`The device "${name}" can have at most its own ${formatBytes(most)} of RAM.`);
  return ramBytes;
}

export function editDevice(device: Device, edits: opt.OptionsOf<typeof DEVICE_EDITS>): Device {
  opt.check(DEVICE_EDITS, edits);
  const { clock, ram } = edits;
  return {
    ...device,
    ...(clock !== undefined && { clockHz: clockOf(device, clock) }),
    ...(ram !== undefined && { ramBytes: ramOf(device, ram) }),
  };
}

export function describeDevice({ kind, name, title, clockHz, ownClockHz }: Device): string {
  if (clockHz === null || title.includes(formatClock(clockHz))) return title;
  const ratedHz = kind === "emulated" && isChipName(name) ? CHIPS[name].ratedClockHz : Infinity;
  const excess = clockHz > ratedHz ? `, above the ${formatClock(ratedHz)} that it is rated for` : "";
  return `${title}, ${clockHz === ownClockHz ? "at" : "scaled to"} ${formatClock(clockHz)}${excess}`;
}
