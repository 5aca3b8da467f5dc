// How long a device takes for its part of a phase, and what kind of figure that is.
import { parseDuration } from "../../common/quantities.js";
import { ALL_SETTINGS } from "../../schemes/catalog/settings.js";
import { chipNamed, cyclesToMs, totalCycles } from "../../workers/chips/specification.js";
import type { FitMeasurement, PhaseSample } from "../fit/measurement.js";
import { obstacleTo, type Obstacle } from "./ability.js";
import type { Cost, Device } from "./device.js";
import { POINT_MULTIPLICATION } from "./multiplications.js";
import { meanOf, varies, type Spread } from "./spread.js";

export type Origin = "measured" | "emulated" | "modelled" | "quoted";

export interface PhaseTime {
  baseMs: number;
  /** Each further attempt adds this. */
  extraMs: number;
  origin: Origin;
  /** Without spreads, runs differ only in their attempts. With them, `baseMs` is the mean of their sum. */
  spreads?: Spread[] | "unknown";
  /** The time rests on this many point multiplications, which were counted from the run. */
  multiplications?: number;
}

const noFigure = (reason: string): Obstacle => ({ kind: "no figure", reason });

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
  if (figures === "no firmware") return noFigure(`there is no ${chip.core} firmware for it`);
  if (figures === "not emulated") return noFigure("it has not been emulated yet");
  const cycles = figures.phases[phase.name];
  if (!cycles) return noFigure(`its phase ${phase.name} was not emulated`);
  const [baseMs = 0, extraMs = 0] = [cycles.base, cycles.extraAttempt ?? cycles.base].map((count) =>
    cyclesToMs(totalCycles(count), clockHz ?? chip.clockHz),
  );
  return { baseMs, extraMs, origin: "emulated", ...(!cycles.isSteady && { spreads: "unknown" }) };
}

/** A profile's times include their retries. So either the attempts all cost the same, or the spread covers them. */
function timeOfCost(device: Device, cost: Pick<Cost, "time" | "p95" | "counts">, phase: PhaseSample): PhaseTime {
  const slowdown = (device.ownClockHz ?? 1) / (device.clockHz ?? 1);
  const origin = cost.time !== undefined && slowdown === 1 ? "quoted" : "modelled";
  const terms = cost.counts
    ? Object.entries(cost.counts).map(([name, count]) => ({
        count,
        time: device.operations[name],
        p95: device.p95[name],
      }))
    : [{ ...cost, count: 1 }];
  const spreads = terms.map(({ count, time, p95 = time }) => ({
    medianMs: slowdown * count * parseDuration(time, "A time"),
    p95Ms: slowdown * count * parseDuration(p95, "A time"),
  }));
  const isKnown = device.steady || terms.every(({ p95 }) => p95 !== undefined);
  if (spreads.some(varies)) {
    return { baseMs: meanOf(spreads), extraMs: 0, origin: "modelled", spreads: isKnown ? spreads : "unknown" };
  }
  const attemptMs = meanOf(spreads) / phase.meanAttempts;
  return { baseMs: attemptMs, extraMs: attemptMs, origin, ...(!isKnown && { spreads: "unknown" }) };
}

/** A listed cost holds only for the work that it was taken for. */
function listedTime(device: Device, measurement: FitMeasurement, phase: PhaseSample): PhaseTime | Obstacle {
  const { target, settings, lacksBasename } = measurement;
  const costs = device.costs.filter((each) => each.target === target && each.phase === phase.name);
  if (costs.length === 0) return noFigure(`"${device.name}" has no cost for its phase ${phase.name}`);
  const cost = costs.findLast(({ basename = true }) => !phase.repeats || basename !== lacksBasename);
  if (!cost)
    return noFigure(`"${device.name}" has a cost for it only ${lacksBasename ? "with" : "without"} a basename`);
  const changed = ALL_SETTINGS.find(({ name, onlyFor = device.role }) => name in settings && onlyFor === device.role);
  if (changed) return noFigure(`the costs of "${device.name}" do not follow the setting ${changed.name}`);
  return timeOfCost(device, cost, phase);
}

function profileTime(device: Device, measurement: FitMeasurement, phase: PhaseSample): PhaseTime | Obstacle {
  const listed = listedTime(device, measurement, phase);
  const { pointMultiplications: count } = phase;
  const { curve, target } = measurement;
  if (!("reason" in listed) || device.curves.length === 0) return listed;
  if (count !== null && device.curves.includes(curve ?? "")) {
    return { ...timeOfCost(device, { counts: { [POINT_MULTIPLICATION]: count } }, phase), multiplications: count };
  }
  if (device.costs.some((cost) => cost.target === target)) return listed;
  return count === null
    ? noFigure(`its TPM does other work than point multiplications, for which "${device.name}" has no cost`)
    : noFigure(
        `"${device.name}" has the cost of a point multiplication on ${device.curves.join(" and ")}, but not on ${curve}`,
      );
}

/** `role` is the target's card or TPM. */
export function deviceTime(
  device: Device,
  measurement: FitMeasurement,
  phase: PhaseSample,
  role: string,
): PhaseTime | Obstacle {
  if (device.kind === "software") return measuredTime(phase, role);
  const timeOn = device.kind === "emulated" ? emulatedTime : profileTime;
  return obstacleTo(device, measurement) ?? timeOn(device, measurement, phase);
}
