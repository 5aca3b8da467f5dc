// The devices that come with attestlab, and how a name or a file becomes a device.
import { unique } from "../../common/collections.js";
import { messageOf, refuseArgument } from "../../common/errors.js";
import { formatClock } from "../../common/format.js";
import * as opt from "../../common/options.js";
import { parseClock, unambiguous } from "../../common/quantities.js";
import { didYouMean } from "../../common/spelling.js";
import { parseUserFile } from "../../common/user-file.js";
import { resolveTarget } from "../../schemes/catalog/targets.js";
import { CHIPS, isChipName } from "../../workers/chips/specification.js";
import { DEVICE_FILE, DEVICE_FORMAT, type Cost, type Device, type DeviceFile } from "./device.js";
import { PROFILES } from "./profiles.js";

export const SOFTWARE: Device = {
  kind: "software",
  name: "software",
  title: "This machine, in place of a card or a TPM",
  source: "Measured here. A real card or TPM is far slower, so a target that fits with it may not fit in life.",
  role: null,
  ownClockHz: null,
  clockHz: null,
  operations: {},
  costs: [],
};

const EMULATED = Object.values(CHIPS).map(({ name, core, chip, clockHz, emulator, timing }): Device => ({
  ...SOFTWARE,
  kind: "emulated",
  name,
  title: `An emulated ${chip} (${core})`,
  source: `Cycles of attestlab's own firmware, counted by ${emulator}. Hashes run in software. ${timing}`,
  role: name === "avr" ? "card" : null,
  ownClockHz: clockHz,
  clockHz,
}));

function presetNamed(text: string): Device {
  const name = text.trim().toLowerCase();
  const builtIn = [SOFTWARE, ...EMULATED].find((device) => device.name === name);
  if (builtIn) return builtIn;
  if (Object.hasOwn(PROFILES, name)) return fromFile({ ...PROFILES[name], name });
  const names = [SOFTWARE.name, ...Object.keys(CHIPS), ...Object.keys(PROFILES)];
  return refuseArgument(`There is no device "${text}". ${didYouMean(name, names)}`);
}

/** Gives the target its full name, and refuses whatever could never be looked up. */
function checkCost(cost: Cost, operations: Device["operations"]): Cost {
  const { name, phases } = resolveTarget(cost.target);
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
  return { ...cost, target: name };
}

/** A preset may offer a published time that none of its costs counts, and a file made from it still has that time. */
function isPublished(operation: string, time: string): boolean {
  return Object.values(PROFILES).some(({ operations }) => operations?.[operation] === time);
}

/** Refuses a time that would change no verdict, such as that of a misspelt operation. */
function checkOperations(name: string, own: Device["operations"], costs: Cost[]): void {
  const inForce = new Map(costs.map((cost) => [`${cost.target} ${cost.phase}`, cost]));
  const counted = unique([...inForce.values()].flatMap(({ counts = {} }) => Object.keys(counts)));
  for (const [operation, time] of Object.entries(own)) {
    if (counted.includes(operation) || isPublished(operation, time)) continue;
    const hint = counted.length > 0 ? didYouMean(operation, counted) : 'Remove it, or give a cost with "counts".';
    refuseArgument(`The device "${name}" has the operation "${operation}", which no cost counts. ${hint}`);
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
  if (costs.length === 0) refuseArgument(`The device "${name}" has no "costs".`);
  checkOperations(name, own.operations ?? {}, costs);
  const clockHz = own.clock === undefined ? (base?.ownClockHz ?? null) : parseClock(own.clock, "The clock");
  if (base?.ownClockHz && clockHz !== base.ownClockHz) {
    refuseArgument(
      `The device "${name}" takes over times that hold for ${base.ownClockHz / 1e6} MHz, so it cannot have another "clock". ` +
        "To scale them, give the option clock (--clock).",
    );
  }
  const source = own.source ?? `Your own figures${base ? `, on top of "${base.name}"` : ""}.`;
  const title = own.title ?? name;
  return { kind: "profile", name, title, source, role, ownClockHz: clockHz, clockHz, operations, costs };
}

export const DEVICES: readonly Device[] = [SOFTWARE, ...EMULATED, ...Object.keys(PROFILES).map(presetNamed)];

/** Gives the file that reads back as this profile. */
export function toDeviceFile({ kind, name, title, source, role, ownClockHz, operations, costs }: Device): DeviceFile {
  if (kind !== "profile" || role === null)
    refuseArgument(`The device "${name}" runs the real code, so it has no profile.`);
  const clock = ownClockHz !== null && { clock: unambiguous(`${ownClockHz / 1e6} MHz`) };
  return { format: DEVICE_FORMAT, name, title, source, role, ...clock, operations, costs };
}

/** Takes a preset's name, the content of a device profile, or a device. */
export function resolveDevice(given: string | DeviceFile | Device): Device {
  if (typeof given === "string") return presetNamed(given);
  if (typeof given !== "object" || given === null)
    refuseArgument("device must be a preset's name or a profile's content.");
  return "kind" in given ? given : fromFile(parseUserFile(DEVICE_FILE, given.name ?? "given", JSON.stringify(given)));
}

/** `clock`, such as "16 MHz", scales the times of a device whose own clock is known. */
export function editDevice(device: Device, edits: { clock?: string | undefined }): Device {
  opt.check({ clock: opt.unchecked() }, edits);
  if (edits.clock === undefined) return device;
  const clockHz = parseClock(edits.clock, "The clock");
  if (device.ownClockHz === null)
    refuseArgument(`The clock of the device "${device.name}" is not known, so it cannot be changed.`);
  return { ...device, clockHz };
}

export function describeDevice({ kind, name, title, clockHz, ownClockHz }: Device): string {
  if (clockHz === null || title.includes(formatClock(clockHz))) return title;
  const ratedHz = kind === "emulated" && isChipName(name) ? CHIPS[name].ratedClockHz : Infinity;
  const excess = clockHz > ratedHz ? `, above the ${formatClock(ratedHz)} that it is rated for` : "";
  return `${title}, ${clockHz === ownClockHz ? "at" : "scaled to"} ${formatClock(clockHz)}${excess}`;
}
