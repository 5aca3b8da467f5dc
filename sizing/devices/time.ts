// How long a device takes for its part of a phase, and what kind of figure that is.
import { parseDuration } from "../../common/quantities.js";
import { ALL_SETTINGS } from "../../schemes/catalog/settings.js";
import { chipNamed, cyclesToMs, describeShortfall, totalCycles } from "../../workers/chips/specification.js";
import type { FitMeasurement, PhaseSample } from "../fit/measurement.js";
import type { Cost, Device } from "./device.js";

export type Origin = "measured" | "emulated" | "modelled" | "quoted";

export interface PhaseTime {
  baseMs: number;
  /** Each further attempt adds this. */
  extraMs: number;
  origin: Origin;
}

/** An obstacle says why a device has no time. */
export interface Obstacle {
  kind: "too large" | "no figure";
  reason: string;
}

export function measuredTime({ base, extraAttempt }: PhaseSample, role: string): PhaseTime {
  return { baseMs: base.roleMs[role] ?? 0, extraMs: extraAttempt?.roleMs[role] ?? 0, origin: "measured" };
}

function emulatedTime(
  { name, clockHz }: Device,
  measurement: FitMeasurement,
  phase: PhaseSample,
): PhaseTime | Obstacle {
  const chip = chipNamed(name);
  const figures = measurement[chip.name];
  if (figures === "no firmware") return { kind: "no figure", reason: `there is no ${chip.core} firmware for it` };
  if (figures === "not emulated") return { kind: "no figure", reason: "it has not been emulated yet" };
  if (figures.shortfall) return { kind: "too large", reason: describeShortfall(figures.shortfall, chip) };
  const cycles = figures.phases[phase.name];
  if (!cycles) return { kind: "no figure", reason: `its phase ${phase.name} was not emulated` };
  const [baseMs = 0, extraMs = 0] = [cycles.base, cycles.extraAttempt ?? cycles.base].map((count) =>
    cyclesToMs(totalCycles(count), clockHz ?? chip.clockHz),
  );
  return { baseMs, extraMs, origin: "emulated" };
}

function meanMsOf({ time, counts = {} }: Cost, { operations }: Device): number {
  if (time !== undefined) return parseDuration(time, "A time");
  const times = Object.entries(counts).map(([name, count]) => count * parseDuration(operations[name], "A time"));
  return times.reduce((total, ms) => total + ms, 0);
}

/** A profile knows only means, so its attempts all cost the same. */
function profileTime(device: Device, { target, settings }: FitMeasurement, phase: PhaseSample): PhaseTime | Obstacle {
  const cost = device.costs.findLast((each) => each.target === target && each.phase === phase.name);
  if (!cost) return { kind: "no figure", reason: `"${device.name}" has no cost for its phase ${phase.name}` };
  const changed = ALL_SETTINGS.find(
    ({ name, onlyFor = device.role }) => name in settings && onlyFor === device.role,
  )?.name;
  if (changed)
    return { kind: "no figure", reason: `the costs of "${device.name}" do not follow the setting ${changed}` };
  const slowdown = (device.ownClockHz ?? 1) / (device.clockHz ?? 1);
  const attemptMs = (slowdown * meanMsOf(cost, device)) / phase.meanAttempts;
  const origin = cost.time !== undefined && slowdown === 1 ? "quoted" : "modelled";
  return { baseMs: attemptMs, extraMs: attemptMs, origin };
}

/** `role` is the target's card or TPM. */
export function deviceTime(
  device: Device,
  measurement: FitMeasurement,
  phase: PhaseSample,
  role: string,
): PhaseTime | Obstacle {
  if (device.kind === "software") return measuredTime(phase, role);
  if ((device.role ?? role) !== role) return { kind: "no figure", reason: `"${device.name}" cannot play a ${role}` };
  return device.kind === "emulated"
    ? emulatedTime(device, measurement, phase)
    : profileTime(device, measurement, phase);
}
