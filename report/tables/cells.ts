import { BELOW_RESOLUTION, formatMargin } from "../../bench/results/format.js";
import type { MeasuredTarget, Timing } from "../../bench/results/schema.js";
import { formatBytes, formatMs, formatOdds, formatTenths } from "../../common/format.js";
import type { Cell, Tone } from "../../common/sheet/sheet.js";
import { formatStrength } from "../../schemes/catalog/describe.js";
import type { Facts, Strength } from "../../schemes/shared/definition.js";

const STRENGTH_TONES: Record<Strength["level"], Tone> = {
  strong: "good",
  unreviewed: "warning",
  weak: "warning",
  broken: "bad",
  unknown: "quiet",
};
export type Rated = { strength: Strength | null; facts?: Facts };
export type Amount = number | null | undefined;

const amountCell = (value: Amount, format: (value: number) => string, unit?: string): Cell =>
  typeof value === "number" ? { text: format(value), value, unit } : "";

export const timeCell = (ms: Amount): Cell => amountCell(ms, formatMs, "ms");
export const bytesCell = (bytes: Amount): Cell => amountCell(bytes, formatBytes, "B");
export const countCell = (count: Amount): Cell => amountCell(count, formatTenths);
export const oddsCell = ({ soundnessBits: bits }: Facts): Cell => (bits === undefined ? "" : formatOdds(bits));
export const quiet = (text: string): Cell => ({ text, tone: "quiet" });

export const constantTimeCell = ({ traits }: Pick<MeasuredTarget, "traits">): Cell =>
  traits ? (traits.constantTime ? "yes" : "no") : "";
export const postQuantumCell = ({ traits }: MeasuredTarget): Cell =>
  traits ? (traits.postQuantum ? "yes" : "no") : "";

export function meanCell(timing: Timing | undefined): Cell {
  if (!timing) return "";
  if (timing.belowResolution) return quiet(BELOW_RESOLUTION);
  return { text: `${formatMs(timing.meanMs)} ${formatMargin(timing) || "±?"}`, value: timing.meanMs, unit: "ms" };
}

/** Gives the median, p95 and p99 of single runs. Those of batches would hide the tail, so they are left out. */
export function spreadCells(timing: Timing | undefined): Cell[] {
  if (!timing || timing.sampleKind !== "runs" || timing.belowResolution) return ["", "", ""];
  return [timing.medianMs, timing.p95Ms, timing.p99Ms].map(timeCell);
}

export function strengthText({ strength, facts }: Rated): string {
  return strength ? formatStrength(strength) + (facts?.forgeable ? ", forgeable" : "") : "";
}

export function strengthCell(target: Rated): Cell {
  const level = target.facts?.forgeable ? "broken" : target.strength?.level;
  return { text: strengthText(target), tone: level && STRENGTH_TONES[level] };
}

export function describeCheck(name: string, explanation: string | undefined): string {
  return `The check ${name} failed${explanation ? `: ${explanation}` : "."}`;
}
