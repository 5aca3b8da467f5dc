// Arranges a transcript for reading: by phase, with repeated rounds and attempts gathered. Diagrams draw this.
import type { Phase } from "../schemes/shared/definition.js";
import type { StepRecord } from "./conductor.js";
import type { Message, Transcript } from "./transcript.js";

export type Entry =
  { kind: "message"; index: number; message: Message } | { kind: "step"; index: number; step: StepRecord };

/** A stretch of a phase: one entry, rounds of the same shape, or the attempts of a phase that retries. */
export interface Stretch {
  unit: "round" | "attempt";
  rounds: Entry[][];
}

export interface PhaseOutline {
  phase: string;
  stretches: Stretch[];
}

const FEWEST_ROUNDS = 3;
const LONGEST_ROUND = 12;

function inOrder({ messages, steps }: Transcript): Entry[] {
  const entries: Entry[] = [];
  let next = 0;
  steps.forEach((step, index) => {
    for (let message = messages[next]; message?.receivedBy === index; message = messages[++next]) {
      entries.push({ kind: "message", index: next, message });
    }
    entries.push({ kind: "step", index, step });
  });
  return entries;
}

function shapeOf(entry: Entry): string {
  if (entry.kind === "message") return `${entry.message.from} ${entry.message.to} ${entry.message.name}`;
  return `${entry.step.role} ${entry.step.step}`;
}

/** The shortest round that repeats from `start`, if there is one. */
function findRounds(shapes: string[], start: number): { length: number; count: number } | undefined {
  for (let length = 1; length <= LONGEST_ROUND; length++) {
    let end = start + length;
    while (end < shapes.length && shapes[end] === shapes[end - length]) end++;
    const count = Math.floor((end - start) / length);
    if (count >= FEWEST_ROUNDS) return { length, count };
  }
  return undefined;
}

function gatherRounds(entries: Entry[]): Stretch[] {
  const shapes = entries.map(shapeOf);
  const stretches: Stretch[] = [];
  for (let at = 0; at < entries.length;) {
    const { length, count } = findRounds(shapes, at) ?? { length: 1, count: 1 };
    const rounds = Array.from({ length: count }, (_, round) =>
      entries.slice(at + round * length, at + (round + 1) * length),
    );
    stretches.push({ unit: "round", rounds });
    at += length * count;
  }
  return stretches;
}

/** An attempt begins with its sender's step before the opening message, and lasts until the next one does. */
function gatherAttempts(entries: Entry[], opening: string): Stretch[] {
  const starts = entries.flatMap((entry, at) => {
    if (entry.kind !== "message" || entry.message.name !== opening) return [];
    const before = entries[at - 1];
    return before?.kind === "step" && before.step.role === entry.message.from ? at - 1 : at;
  });
  if (starts.length === 0) return gatherRounds(entries);
  const rounds = starts.map((start, at) => entries.slice(start, starts[at + 1]));
  return [...gatherRounds(entries.slice(0, starts[0])), { unit: "attempt", rounds }];
}

/** The target's phases say which of them retry. */
export function outline(transcript: Transcript, phases: readonly Phase[] = []): PhaseOutline[] {
  const entries = inOrder(transcript);
  const phaseOf = (entry: Entry): string => (entry.kind === "message" ? entry.message : entry.step).phase;
  const isShown = (phase: string): boolean => !phases.some(({ name, hidden }) => hidden && name === phase);
  return [...new Set(entries.map(phaseOf))].filter(isShown).map((phase) => {
    const own = entries.filter((entry) => phaseOf(entry) === phase);
    const opening = phases.find(({ name }) => name === phase)?.attemptOpensWith;
    return { phase, stretches: opening === undefined ? gatherRounds(own) : gatherAttempts(own, opening) };
  });
}

export function messagesIn(entries: readonly Entry[]): Message[] {
  return entries.flatMap((entry) => (entry.kind === "message" ? [entry.message] : []));
}

/** An abort is an empty message. */
export function wasAborted(attempt: readonly Entry[]): boolean {
  return messagesIn(attempt).some(({ size }) => size === 0);
}

export function totalSize(messages: readonly Message[]): number {
  return messages.reduce((total, { size }) => total + size, 0);
}
