// How figures are written, in the terminal and in the page alike.
import type { Strength } from "../schemes/definition.js";
import type { Timing } from "./results.js";

const threeDigits = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export const BELOW_RESOLUTION = "below clock resolution";

export function formatMs(ms: number): string {
  const rounded = Number(ms.toPrecision(3));
  if (rounded >= 1000) return `${threeDigits.format(rounded / 1000)} s`;
  if (rounded >= 1) return `${threeDigits.format(rounded)} ms`;
  return rounded >= 0.001 ? `${threeDigits.format(rounded * 1000)} µs` : `${whole.format(rounded * 1e6)} ns`;
}

export function formatMean({ meanMs, belowResolution }: Timing): string {
  return belowResolution ? BELOW_RESOLUTION : formatMs(meanMs);
}

export function formatCount(count: number): string {
  return whole.format(count);
}

export function formatBytes(bytes: number): string {
  return `${whole.format(bytes)} B`;
}

export function formatStrength({ level, estimatedBits }: Strength): string {
  return `${estimatedBits} bits, ${level}`;
}

export function plural(count: number, noun: string): string {
  return `${whole.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}
