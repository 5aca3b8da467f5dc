import type { ResultRow } from "../../bench/results/schema.js";
import type { Target } from "../../schemes/catalog/targets.js";
import { outline, type Entry, type PhaseOutline } from "../../workers/outline.js";
import type { RunResult } from "../../workers/run.js";

/** A run, arranged to be drawn and stepped through. */
export interface Scene {
  target: Target;
  transcript: RunResult;
  phases: PhaseOutline[];
  /** Every message and step in the order drawn, with all rounds. A position is an index of this. */
  entries: Entry[];
  positions: Map<Entry, number>;
}

/** A benchmark's rows for one target. Empty until there is one. */
export type Rows = readonly ResultRow[];

export const NO_ROWS: Rows = [];

export function makeScene(target: Target, transcript: RunResult): Scene {
  const phases = outline(transcript, target.phases);
  const entries = phases.flatMap(({ stretches }) => stretches.flatMap(({ rounds }) => rounds.flat()));
  return { target, transcript, phases, entries, positions: new Map(entries.map((entry, at) => [entry, at])) };
}

export const phaseOf = (entry: Entry): string => (entry.kind === "message" ? entry.message : entry.step).phase;

/** "round 3 of 28", for an entry that is one of many. */
export function roundOf({ phases }: Scene, entry: Entry): string | undefined {
  for (const { unit, rounds } of phases.flatMap(({ stretches }) => stretches)) {
    const at = rounds.findIndex((round) => round.includes(entry));
    if (at >= 0) return rounds.length > 1 ? `${unit} ${at + 1} of ${rounds.length}` : undefined;
  }
  return undefined;
}
