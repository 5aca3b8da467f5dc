import type { Strength } from "../../schemes/definition.js";
import { BELOW_RESOLUTION, formatBytes, formatMargin, formatMs, formatStrength } from "../format.js";
import type { MeasuredTarget, Timing } from "../results.js";
import type { Entry } from "./runs.js";
import type { Cell, Column, Tone } from "./sheet.js";

const STAND_IN_MARK = "†";
const STRENGTH_TONES: Record<Strength["level"], Tone> = {
  strong: "good",
  unreviewed: "warning",
  weak: "warning",
  broken: "bad",
  unknown: "quiet",
};

const tenths = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export const words = (...titles: string[]): Column[] => titles.map((title) => ({ title }));
export const figures = (...titles: string[]): Column[] => titles.map((title) => ({ title, numeric: true }));

export const timeCell = (ms: number | null | undefined): Cell => (typeof ms === "number" ? formatMs(ms) : "");
export const bytesCell = (bytes: number | null | undefined): Cell =>
  typeof bytes === "number" ? formatBytes(bytes) : "";
export const countCell = (count: number | undefined): Cell => (count === undefined ? "" : tenths.format(count));

export function meanCell(timing: Timing | undefined): Cell {
  if (!timing) return "";
  if (timing.belowResolution) return { text: BELOW_RESOLUTION, tone: "quiet" };
  return `${formatMs(timing.meanMs)} ${formatMargin(timing) || "±?"}`;
}

/** The median, p95 and p99 of single runs. Those of batches would hide the tail, so they are left out. */
export function spreadCells(timing: Timing | undefined): Cell[] {
  if (!timing || timing.sampleKind !== "runs" || timing.belowResolution) return ["", "", ""];
  return [timing.medianMs, timing.p95Ms, timing.p99Ms].map(timeCell);
}

export function strengthText({ strength, facts }: MeasuredTarget): string {
  return strength ? formatStrength(strength) + (facts.forgeable ? ", forgeable" : "") : "";
}

export function strengthCell(target: MeasuredTarget): Cell {
  const level = target.facts.forgeable ? "broken" : target.strength?.level;
  return { text: strengthText(target), tone: level && STRENGTH_TONES[level] };
}

export function labelOf({ target, rows }: Entry): string {
  return rows.some(({ playedBy }) => playedBy !== undefined) ? `${target.id} ${STAND_IN_MARK}` : target.id;
}

export function standInNotes(entries: Entry[]): string[] {
  const notes = entries.flatMap(({ target }) =>
    target.footprints.flatMap(({ role, playedBy }) =>
      playedBy === undefined ? [] : [`${STAND_IN_MARK} The ${role} is ${playedBy}, timed from command to answer.`],
    ),
  );
  return [...new Set(notes)];
}
