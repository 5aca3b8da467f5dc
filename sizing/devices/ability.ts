// Whether a device can play a target's card or TPM at all, and in how much RAM.
import { formatBytes } from "../../common/format.js";
import { chipNamed, describeShortfall, type ChipName } from "../../workers/chips/specification.js";
import type { FitMeasurement } from "../fit/measurement.js";
import { costsInForce, DEVICE_ROLES, parseRam, type Device } from "./device.js";

/** An obstacle says why a device has no time. */
export interface Obstacle {
  kind: "cannot run" | "too large" | "no figure";
  reason: string;
}

/** A profile that runs attestlab's own code is taken to need the RAM that this chip does. */
const LIKE_A_PROFILE: ChipName = "cortex-m0";

export const deviceRoleOf = ({ roles }: Pick<FitMeasurement, "roles">): string | undefined =>
  DEVICE_ROLES.find((role) => roles.includes(role));

/** A TPM 2.0 has its maker's firmware, and a listed cost is that of somebody else's program. */
const runsOwnCode = ({ curves, commands }: Device): boolean => curves.length > 0 && commands === null;

/** Gives the chip whose figures a verdict on this device rests on, or false if there is none. */
export function chipBehind(device: Device): ChipName | false {
  if (device.kind === "emulated") return chipNamed(device.name).name;
  return device.ramBytes !== null && runsOwnCode(device) && LIKE_A_PROFILE;
}

const costsOf = (device: Device, { target }: FitMeasurement): Device["costs"] =>
  costsInForce(device).filter((cost) => cost.target === target);

function takesRamOfChip(device: Device, measurement: FitMeasurement): boolean {
  const isCounted = device.curves.includes(measurement.curve ?? "") && costsOf(device, measurement).length === 0;
  return runsOwnCode(device) && isCounted;
}

/** Gives the most RAM that the card or TPM needs in any phase. This machine's memory never stands in for it. */
export function ramNeeded(device: Device, measurement: FitMeasurement): number | null {
  if (device.kind !== "emulated" && !takesRamOfChip(device, measurement)) {
    const stated = costsOf(device, measurement).flatMap(({ ram }) => (ram === undefined ? [] : parseRam(ram)));
    return stated.length > 0 ? Math.max(...stated) : null;
  }
  const figures = measurement[chipBehind(device) || LIKE_A_PROFILE];
  return typeof figures === "string" ? null : figures.ramBytes;
}

function lackOfMemory(device: Device, measurement: FitMeasurement): Obstacle | undefined {
  const chip = device.kind === "emulated" ? chipNamed(device.name) : undefined;
  const figures = chip && measurement[chip.name];
  if (chip && typeof figures === "object" && figures.shortfall) {
    return { kind: "too large", reason: describeShortfall(figures.shortfall, chip) };
  }
  const [needed, has] = [ramNeeded(device, measurement), device.ramBytes];
  if (has === null) return undefined;
  if (needed === null) {
    const reason = `it is not known whether it fits the ${formatBytes(has)} of RAM of "${device.name}"`;
    return takesRamOfChip(device, measurement) ? { kind: "no figure", reason } : undefined;
  }
  const reason = `it needs ${formatBytes(needed - has)} more than the ${formatBytes(has)} of RAM of "${device.name}"`;
  return needed > has ? { kind: "too large", reason } : undefined;
}

export function lackOfRole({ roles }: FitMeasurement): Obstacle {
  const reason = roles.includes("host") ? "it has no TPM, so its host does all the work" : "it has no card and no TPM";
  return { kind: "no figure", reason };
}

/** These obstacles hold whichever phases count. A profile that lists a cost for a target says that it runs it. */
export function obstacleTo(device: Device, measurement: FitMeasurement): Obstacle | undefined {
  if (device.kind === "software") return undefined;
  const role = deviceRoleOf(measurement);
  if (role === undefined) return lackOfRole(measurement);
  if ((device.role ?? role) !== role) return { kind: "cannot run", reason: `"${device.name}" cannot play a ${role}` };
  if (device.commands === "tpm2" && !measurement.runsOnTpm2 && costsOf(device, measurement).length === 0) {
    return { kind: "cannot run", reason: "it needs commands or a curve that a TPM 2.0 does not have" };
  }
  return lackOfMemory(device, measurement);
}
