// The instant half of `fit`: a measurement, a link, a device and a budget give a verdict.
import { sum } from "simple-statistics";
import { refuseArgument, refuseValue } from "../../common/errors.js";
import { deviceRoleOf, lackOfRole, obstacleTo, ramNeeded, type Obstacle } from "../devices/ability.js";
import type { Device } from "../devices/device.js";
import { SOFTWARE } from "../devices/presets.js";
import { deviceTime, measuredTime, type Origin, type PhaseTime } from "../devices/time.js";
import { linkEnds, linkUse, type LinkEnds, type LinkUse } from "../links/frames.js";
import type { Link } from "../links/link.js";
import type { FitMeasurement, PhaseSample, SizedMessage, StretchSample } from "./measurement.js";
import { average, chanceOfMiss } from "./miss-chance.js";

export const LINK_PART = "link";

export interface FitQuestion {
  link: Link;
  /** The device plays the card or the TPM. The default is this machine. */
  device?: Device | undefined;
  budgetMs: number;
  /** A target also misses if more than this share of its runs would, from 0 to 1. */
  mostMissChance?: number | undefined;
}

export interface FitPart {
  /** The name is a role's, or "link". */
  name: string;
  /** The time is the mean for one use, or null if the device has no figure. */
  ms: number | null;
  origin: Origin | null;
}

/**
 * "cannot run" is for what the device lacks altogether, and "too large" for its memory. "no figure" means that the
 * known parts fit, but the device's is unknown.
 */
export type Verdict = "fits" | "misses" | Obstacle["kind"];

export interface FitResult extends Pick<FitMeasurement, "target" | "settings" | "strength" | "implementation"> {
  phases: string[];
  /** The card or the TPM comes first, and the link second. The parts follow each other, so they add up. */
  parts: FitPart[];
  /** The total is a mean. If a part has no figure, the total and `missChance` are lower bounds. */
  totalMs: number;
  /** This names the largest part, or is null if a part has no figure. */
  dominant: string | null;
  meanAttempts: number;
  /** This share of runs takes longer than the budget. It is null if it is not known how the device's times vary. */
  missChance: number | null;
  /** The card or the TPM needs this much RAM on the device, if that is known. */
  ramBytes: number | null;
  /** The TPM's time rests on this many point multiplications, if they were counted from the run. */
  pointMultiplications: number | null;
  /** The traffic's figures are means for one use. */
  traffic: LinkUse & { ends: LinkEnds; payloadBytes: number };
  verdict: Verdict;
  /** The reason says why the verdict is neither "fits" nor "misses", or why a part has no figure. */
  reason: string | null;
}

export function requirePositive(name: string, value: unknown): void {
  if (typeof value === "number" && value > 0 && Number.isFinite(value)) return;
  refuseArgument(`${name} must be a number above zero, but got ${String(value)}.`);
}

const samplesOfUse = ({ samples, use }: FitMeasurement): PhaseSample[] =>
  samples.filter(({ name }) => use.includes(name));

/** Gives the mean, over runs and attempts, of something that a transcript determines. */
export function meanOver(phases: PhaseSample[], valueOf: (messages: SizedMessage[]) => number): number {
  const meanIn = (stretch: StretchSample | null): number => average(stretch?.transcripts.map(valueOf) ?? []);
  return sum(
    phases.map(({ base, extraAttempt, meanAttempts }) => meanIn(base) + (meanAttempts - 1) * meanIn(extraAttempt)),
  );
}

/** Gives what one use of a target puts on a link, on average. */
export function trafficOf(measurement: FitMeasurement, link: Link): FitResult["traffic"] {
  const phases = samplesOfUse(measurement);
  const ends = linkEnds(link, measurement.roles);
  const mean = (key: keyof LinkUse): number => meanOver(phases, (messages) => linkUse(link, messages, ends)[key]);
  const isEnd = (role: string): boolean => Object.values(ends).includes(role);
  return {
    ends,
    payloadBytes: meanOver(phases, (messages) =>
      sum(messages.map(({ from, to, size }) => (isEnd(from) && isEnd(to) ? size : 0))),
    ),
    lineBytes: mean("lineBytes"),
    frames: mean("frames"),
    roundTrips: mean("roundTrips"),
    ms: mean("ms"),
  };
}

export interface RoleTime extends FitPart {
  times: Map<PhaseSample, PhaseTime>;
  obstacle?: Obstacle;
}

/** Gives a role's mean time in the phases. The device plays the card or the TPM, and this machine any other role. */
export function roleTime(measurement: FitMeasurement, phases: PhaseSample[], role: string, device: Device): RoleTime {
  const times = new Map<PhaseSample, PhaseTime>();
  for (const phase of phases.filter(({ base }) => role in base.roleMs)) {
    const time =
      role === deviceRoleOf(measurement) ? deviceTime(device, measurement, phase, role) : measuredTime(phase, role);
    if ("reason" in time) return { name: role, ms: null, origin: null, times: new Map(), obstacle: time };
    times.set(phase, time);
  }
  const origins = new Set([...times.values()].map(({ origin }) => origin));
  return {
    name: role,
    ms: sum([...times].map(([{ meanAttempts }, { baseMs, extraMs }]) => baseMs + (meanAttempts - 1) * extraMs)),
    origin: origins.size > 1 ? "modelled" : ([...origins][0] ?? null),
    times,
  };
}

/** A question about a TPM's bus has no answer for a scheme without a TPM. */
function lackOfEnd(measurement: FitMeasurement, { response }: LinkEnds): Obstacle | undefined {
  return measurement.roles.includes(response) ? undefined : lackOfRole(measurement);
}

export const whyNoShare = ({ kind, name }: Device): string =>
  kind === "emulated"
    ? "a step's work varies from run to run, and only a typical run was emulated"
    : `"${name}" needs a "p95", or "steady", to give a share of runs`;

export function modelFit(measurement: FitMeasurement, question: FitQuestion): FitResult {
  const { link, device = SOFTWARE, budgetMs, mostMissChance = 1 } = question;
  requirePositive("budgetMs", budgetMs);
  if (typeof mostMissChance !== "number" || !(mostMissChance >= 0 && mostMissChance <= 1))
    refuseValue("mostMissChance", "a share from 0 to 1, such as 0.01 for 1%", mostMissChance);
  const phases = samplesOfUse(measurement);
  const traffic = trafficOf(measurement, link);
  const working = measurement.roles.filter((role) => phases.some(({ base }) => role in base.roleMs));
  const roles = working.map((role) => roleTime(measurement, phases, role, device));
  const parts = roles.map(({ name, ms, origin }): FitPart => ({ name, ms, origin }));
  const linkAt = working[0] === deviceRoleOf(measurement) ? 1 : 0;
  parts.splice(linkAt, 0, { name: LINK_PART, ms: traffic.ms, origin: "modelled" });

  const totalMs = sum(parts.map(({ ms }) => ms ?? 0));
  const linkMs = ({ transcripts }: StretchSample): number[] =>
    transcripts.map((messages) => linkUse(link, messages, traffic.ends).ms);
  const times = roles.flatMap((role) => [...role.times.values()]);
  const spreads = times.map((time) => time.spreads ?? []);
  const extraMs = (phase: PhaseSample): number => sum(roles.map((role) => role.times.get(phase)?.extraMs ?? 0));
  const missChance = spreads.every((spread) => spread !== "unknown")
    ? chanceOfMiss({ phases, extraMs, linkMs, spreads: spreads.flat() }, budgetMs - totalMs)
    : null;
  const obstacle =
    obstacleTo(device, measurement) ??
    lackOfEnd(measurement, traffic.ends) ??
    roles.find((role) => role.obstacle)?.obstacle;
  const doubt: Obstacle | undefined =
    missChance === null && mostMissChance < 1 ? { kind: "no figure", reason: whyNoShare(device) } : undefined;
  const misses = totalMs > budgetMs || (missChance ?? 0) > mostMissChance;
  const counts = times.flatMap(({ multiplications }) => multiplications ?? []);
  const [largest] = parts.toSorted((a, b) => (b.ms ?? 0) - (a.ms ?? 0));
  const { target, settings, strength, implementation, use } = measurement;
  return {
    target,
    settings,
    strength,
    implementation,
    phases: use,
    parts,
    totalMs,
    dominant: obstacle ? null : (largest?.name ?? null),
    meanAttempts: Math.max(...phases.map(({ meanAttempts }) => meanAttempts)),
    missChance,
    ramBytes: ramNeeded(device, measurement),
    pointMultiplications: counts.length > 0 ? sum(counts) : null,
    traffic,
    verdict: verdictOf(misses, obstacle ?? doubt),
    reason: (obstacle ?? doubt)?.reason ?? null,
  };
}

export function verdictOf(misses: boolean, obstacle: Obstacle | undefined): Verdict {
  if (obstacle && obstacle.kind !== "no figure") return obstacle.kind;
  return misses ? "misses" : (obstacle?.kind ?? "fits");
}

/** A time or a load would mean nothing for such a target. */
export const neverRuns = ({ verdict }: Pick<FitResult, "verdict">): boolean =>
  verdict === "cannot run" || verdict === "too large";

export const describeEnds = ({ traffic: { ends } }: FitResult): string => `${ends.command} and ${ends.response}`;
