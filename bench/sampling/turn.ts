// What one target does in one turn, as plain data that leaves the worker.
import { entryOf } from "../../common/collections.js";
import type { Phase } from "../../schemes/shared/definition.js";
import type { OperationCount } from "../../wasm/bindings/probes.js";
import type { Played, StepRecord } from "../../workers/conductor.js";
import type { Traffic } from "../results/schema.js";

const PUBLIC_KEY = "public-key";

export interface PhaseRun {
  phase: Phase;
  steps: StepRecord[];
  /** These messages arrived in the run. Each counts for the phase in which it was written. */
  messages: (Omit<Played["messages"][number], "bytes" | "fields"> & { size: number })[];
  operations: { role: string; counts: OperationCount[] }[];
}

export interface RoleTurn {
  parts: Map<string, { times: number; ms: number }>;
  /** Each run has a time. The list stops short if the role had no step in the last runs. */
  runMs: number[];
  operations: Map<string, OperationCount>;
}

export interface PhaseTurn {
  runs: number;
  roles: Map<string, RoleTurn>;
  traffic: Map<string, Traffic>;
  /** Each run has a count if the phase retries. */
  attempts: number[];
}

export interface Turn {
  phases: Map<string, PhaseTurn>;
  publicKeyBytes: number | null;
  /** The turn took this long by the clock, without the reference kernel. */
  spentMs: number;
  /** One unit of the reference kernel took this long. */
  referenceMs: number;
}

export const keyOfOperation = ({ name, variant }: Pick<OperationCount, "name" | "variant">): string =>
  `${variant} ${name}`;

export function addCounts(totals: Map<string, OperationCount>, counts: Iterable<OperationCount>): void {
  for (const operation of counts) {
    entryOf(totals, keyOfOperation(operation), () => ({ ...operation, count: 0 })).count += operation.count;
  }
}

export function addTraffic(totals: Map<string, Traffic>, { from, to, messages, bytes }: Traffic): void {
  const total = entryOf(totals, `${from} ${to}`, () => ({ from, to, messages: 0, bytes: 0 }));
  total.messages += messages;
  total.bytes += bytes;
}

export function emptyTurn(): Turn {
  return { phases: new Map(), publicKeyBytes: null, spentMs: 0, referenceMs: 0 };
}

const emptyRole = (): RoleTurn => ({ parts: new Map(), runMs: [], operations: new Map() });
const emptyPhase = (): PhaseTurn => ({ runs: 0, roles: new Map(), traffic: new Map(), attempts: [] });
const emptyPart = (): { times: number; ms: number } => ({ times: 0, ms: 0 });

export function addRun(turn: Turn, { phase, steps, messages, operations }: PhaseRun): void {
  if (phase.hidden) return;
  const totals = entryOf(turn.phases, phase.name, emptyPhase);
  const run = totals.runs++;
  for (const { role, spans } of steps) {
    const { parts, runMs } = entryOf(totals.roles, role, emptyRole);
    for (const { name, ms } of spans) {
      const part = entryOf(parts, name, emptyPart);
      part.times++;
      part.ms += ms;
      runMs[run] = (runMs[run] ?? 0) + ms;
    }
  }
  for (const { role, counts } of operations) {
    if (counts.length > 0) addCounts(entryOf(totals.roles, role, emptyRole).operations, counts);
  }
  for (const { phase: writtenIn, from, to, name, size } of messages) {
    addTraffic(entryOf(turn.phases, writtenIn, emptyPhase).traffic, { from, to, messages: 1, bytes: size });
    if (name === PUBLIC_KEY) turn.publicKeyBytes = size;
  }
  if (phase.attemptOpensWith !== undefined) {
    totals.attempts.push(messages.filter(({ name }) => name === phase.attemptOpensWith).length);
  }
}

/** Gives the mean time of the named phases together, or undefined if the turn lacks one of them. */
export function meanOfTurn(turn: Turn, phases: readonly string[]): number | undefined {
  let meanMs = 0;
  for (const name of phases) {
    const phase = turn.phases.get(name);
    if (!phase?.runs) return undefined;
    for (const { ms } of [...phase.roles.values()].flatMap(({ parts }) => [...parts.values()]))
      meanMs += ms / phase.runs;
  }
  return meanMs;
}
