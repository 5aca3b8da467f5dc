// Arranges a transcript for reading: by phase, with repeated rounds gathered. Diagrams draw this.
import type { StepRecord } from "./conductor.js";
import type { Message, Transcript } from "./transcript.js";

export type Entry =
  { kind: "message"; index: number; message: Message } | { kind: "step"; index: number; step: StepRecord };

/** A stretch of a phase. If it has several rounds, they all have the same shape. */
export interface Stretch {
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
    stretches.push({ rounds });
    at += length * count;
  }
  return stretches;
}

export function outline(transcript: Transcript): PhaseOutline[] {
  const entries = inOrder(transcript);
  const phaseOf = (entry: Entry): string => (entry.kind === "message" ? entry.message : entry.step).phase;
  return [...new Set(entries.map(phaseOf))].map((phase) => ({
    phase,
    stretches: gatherRounds(entries.filter((entry) => phaseOf(entry) === phase)),
  }));
}

export function messagesIn(entries: readonly Entry[]): Message[] {
  return entries.flatMap((entry) => (entry.kind === "message" ? [entry.message] : []));
}

export function totalSize(messages: readonly Message[]): number {
  return messages.reduce((total, { size }) => total + size, 0);
}
