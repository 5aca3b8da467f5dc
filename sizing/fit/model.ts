// The instant half of `fit`: a measurement, a link, a device and a budget give a verdict.
import { sum } from "simple-statistics";
import { refuseArgument } from "../../common/errors.js";
import { DEVICE_ROLES, type Device } from "../devices/device.js";
import { SOFTWARE } from "../devices/presets.js";
import { deviceTime, measuredTime, type Obstacle, type Origin, type PhaseTime } from "../devices/time.js";
import { linkEnds, linkUse, type LinkEnds, type LinkUse } from "../links/frames.js";
import type { Link } from "../links/link.js";
import type { FitMeasurement, PhaseSample, SizedMessage, StretchSample } from "./measurement.js";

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

/** "too large" is for the device's memory. "no figure" means that the known parts fit, but the device's is unknown. */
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
  /** This share of runs takes longer than the budget. */
  missChance: number;
  /** The traffic's figures are means for one use. */
  traffic: LinkUse & { ends: LinkEnds; payloadBytes: number };
  verdict: Verdict;
  /** The reason says why the device has no figure. */
  reason: string | null;
}

const average = (values: number[]): number => sum(values) / Math.max(1, values.length);

export function requirePositive(name: string, value: unknown): void {
  if (typeof value === "number" && value > 0 && Number.isFinite(value)) return;
  refuseArgument(`${name} must be a number above zero, but got ${String(value)}.`);
}

export const samplesOfUse = ({ samples, use }: FitMeasurement): PhaseSample[] =>
  samples.filter(({ name }) => use.includes(name));

export const deviceRoleOf = ({ roles }: Pick<FitMeasurement, "roles">): string | undefined =>
  DEVICE_ROLES.find((role) => roles.includes(role));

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
  /** A further attempt adds this in each phase. */
  extraMs: Map<PhaseSample, number>;
  obstacle?: Obstacle;
}

/** Gives a role's mean time in the phases. The device plays the card or the TPM, and this machine any other role. */
export function roleTime(measurement: FitMeasurement, phases: PhaseSample[], role: string, device: Device): RoleTime {
  const times = new Map<PhaseSample, PhaseTime>();
  for (const phase of phases.filter(({ base }) => role in base.roleMs)) {
    const time =
      role === deviceRoleOf(measurement) ? deviceTime(device, measurement, phase, role) : measuredTime(phase, role);
    if ("reason" in time) return { name: role, ms: null, origin: null, extraMs: new Map(), obstacle: time };
    times.set(phase, time);
  }
  const origins = new Set([...times.values()].map(({ origin }) => origin));
  return {
    name: role,
    ms: sum([...times].map(([{ meanAttempts }, { baseMs, extraMs }]) => baseMs + (meanAttempts - 1) * extraMs)),
    origin: origins.size > 1 ? "modelled" : ([...origins][0] ?? null),
    extraMs: new Map([...times].map(([phase, { extraMs }]) => [phase, extraMs])),
  };
}

/**
 * Runs differ in their messages' sizes, which the transcripts sample, and in their attempts, which are geometric. If
 * several phases retry, all but the one that retries most count with their means.
 */
function chanceOfMiss(
  phases: PhaseSample[],
  roles: RoleTime[],
  linkMs: (stretch: StretchSample) => number[],
  spareMs: number,
): number {
  const [retrying] = phases.toSorted((a, b) => b.meanAttempts - a.meanAttempts);
  if (!retrying) return 0;
  const { meanAttempts, extraAttempt } = retrying;
  const attemptMs = extraAttempt
    ? average(linkMs(extraAttempt)) + sum(roles.map(({ extraMs }) => extraMs.get(retrying) ?? 0))
    : 0;

  const byPhase = phases.map(({ base }) => linkMs(base));
  const meanLinkMs = sum(byPhase.map(average));
  const runs = Math.max(...byPhase.map(({ length }) => length));
  const chances = Array.from({ length: runs }, (_, run) => {
    const ownLinkMs = sum(byPhase.map((times) => times[run % times.length] ?? 0));
    const spareAfterFirst = spareMs + (meanAttempts - 1) * attemptMs + meanLinkMs - ownLinkMs;
    if (spareAfterFirst < 0) return 1;
    return attemptMs > 0 ? (1 - 1 / meanAttempts) ** (1 + Math.floor(spareAfterFirst / attemptMs)) : 0;
  });
  return average(chances);
}

/** A question about a TPM or its link has no answer for a scheme without one. */
function lackOfChip(measurement: FitMeasurement, { ends }: FitResult["traffic"], device: Device): Obstacle | undefined {
  const asksForOne = device.kind !== "software" || !measurement.roles.includes(ends.response);
  const lacksOne = measurement.roles.includes("host") && deviceRoleOf(measurement) === undefined;
  return asksForOne && lacksOne
    ? { kind: "no figure", reason: "it has no TPM, so its host does all the work" }
    : undefined;
}

export function modelFit(measurement: FitMeasurement, question: FitQuestion): FitResult {
  const { link, device = SOFTWARE, budgetMs, mostMissChance = 1 } = question;
  requirePositive("budgetMs", budgetMs);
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
  const missChance = chanceOfMiss(phases, roles, linkMs, budgetMs - totalMs);
  const obstacle = lackOfChip(measurement, traffic, device) ?? roles.find((role) => role.obstacle)?.obstacle;
  const misses = totalMs > budgetMs || missChance > mostMissChance;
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
    traffic,
    verdict: verdictOf(misses, obstacle),
    reason: obstacle?.reason ?? null,
  };
}

export function verdictOf(misses: boolean, obstacle: Obstacle | undefined): Verdict {
  if (obstacle?.kind === "too large") return obstacle.kind;
  return misses ? "misses" : (obstacle?.kind ?? "fits");
}
