// How figures are written, in the terminal and in the page alike.
import type { Facts, Family, Strength } from "../schemes/definition.js";
import type { TargetInfo } from "../schemes/targets.js";
import type { Timing } from "./results.js";
import type { BenchProgress } from "./schedule.js";

/** The first formatter of a process takes 15 ms to make, so none is made on import. */
function formatter(options: Intl.NumberFormatOptions): (value: number) => string {
  let made: Intl.NumberFormat | undefined;
  return (value) => (made ??= new Intl.NumberFormat("en", options)).format(value);
}

const threeDigits = formatter({ minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const whole = formatter({ maximumFractionDigits: 0 });

export const FAMILY_TITLES: Record<Family, string> = {
  daa: "Anonymous attestation",
  identification: "Identification",
  signature: "Signatures",
  primitive: "Building blocks",
};

export const BELOW_RESOLUTION = "below clock resolution";

export function formatMs(ms: number): string {
  const rounded = Number(ms.toPrecision(3));
  if (rounded >= 1000) return `${threeDigits(rounded / 1000)} s`;
  if (rounded >= 1) return `${threeDigits(rounded)} ms`;
  return rounded >= 0.001 ? `${threeDigits(rounded * 1000)} µs` : `${whole(rounded * 1e6)} ns`;
}

export function formatMean({ meanMs, belowResolution }: Timing): string {
  return belowResolution ? BELOW_RESOLUTION : formatMs(meanMs);
}

export function formatCount(count: number): string {
  return whole(count);
}

export function formatBytes(bytes: number): string {
  return `${whole(bytes)} B`;
}

export function formatStrength({ level, label, estimatedBits }: Strength): string {
  return estimatedBits === null ? "no estimate" : `${estimatedBits} bits, ${label ?? level}`;
}

export function plural(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** The target's name, with the settings that were given. */
export function formatTarget({ target, settings }: Pick<TargetInfo, "target" | "settings">): string {
  return [target, ...Object.entries(settings).map(([name, value]) => `${name}=${value}`)].join(" ");
}

export function formatOdds(soundnessBits: number): string {
  // Rounded down, so that it never overstates.
  return `2^-${(Math.floor(10 * soundnessBits + 1e-9) / 10).toFixed(1)}`;
}

/** Phrases for whichever facts a target has. */
export function formatFacts({ rounds, soundnessBits, publicKeyBytes, matrixBytes, forgeable }: Facts): string[] {
  const phrases = [
    rounds !== undefined && plural(rounds, "round"),
    soundnessBits !== undefined && `a cheat's odds ${formatOdds(soundnessBits)}`,
    forgeable === true && "forgeable",
    publicKeyBytes !== undefined && `key ${formatBytes(publicKeyBytes)}`,
    matrixBytes !== undefined && `expanded matrix ${formatBytes(matrixBytes)}`,
  ];
  return phrases.filter((phrase) => phrase !== false);
}

/** Half the width of the interval, in percent of the mean. It is rounded up. */
export function formatMargin({ meanMs, interval }: Timing): string {
  if (!interval) return "";
  const percent = (50 * (interval.highMs - interval.lowMs)) / meanMs;
  return `±${percent < 9.9 ? (Math.ceil(10 * percent) / 10).toFixed(1) : formatCount(Math.ceil(percent))}%`;
}

const ACTIVITIES = { loading: "Loading", "warm-up": "Warming up", sampling: "Timing", paused: "Waiting for" };

export function describeProgress({ stage, target, fraction }: BenchProgress): string {
  return `${Math.floor(100 * fraction)}% ${ACTIVITIES[stage]} ${target}`;
}

export function withStrength(name: string, strength: Strength | null): string {
  return strength ? `${name} (${formatStrength(strength)})` : name;
}
