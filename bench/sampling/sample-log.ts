// Gathers a target's turns into the raw samples of a results file.
import { sum } from "simple-statistics";
import { entryOf } from "../../common/collections.js";
import type { Phase } from "../../schemes/shared/definition.js";
import type { OperationCount } from "../../wasm/bindings/probes.js";
import type { PhaseSamples, Samples, Traffic } from "../results/schema.js";
import { TICKS_PER_SAMPLE } from "./clock.js";
import { addCounts, addTraffic, type PhaseTurn, type Turn } from "./turn.js";

/** Single runs are thinned to between half of this and all of it. Retries give a long tail, which takes more. */
const MOST_SINGLES = { once: 128, repeating: 512, retrying: 2048 };

export const rounded = (value: number, digits = 5): number => Number(value.toPrecision(digits));

interface RoleLog {
  parts: Map<string, { times: number; ms: number[] }>;
  operations: Map<string, OperationCount>;
}

class PhaseLog {
  readonly phase: Phase;
  /** The index is the turn. A turn in which the phase did not run leaves a hole. */
  readonly runs: number[] = [];
  readonly #roles = new Map<string, RoleLog>();
  readonly #traffic = new Map<string, Traffic>();
  readonly #attempts: number[] = [];
  readonly #mostSingles: number;
  #singles: Map<string, number>[] = [];
  #singleStride = 1;
  #runsSoFar = 0;

  constructor(phase: Phase) {
    this.phase = phase;
    const kind = phase.attemptOpensWith === undefined ? "repeating" : "retrying";
    this.#mostSingles = MOST_SINGLES[phase.repeats ? kind : "once"];
  }

  add(turn: number, { runs, roles, traffic, attempts }: PhaseTurn): void {
    if (runs > 0) this.runs[turn] = runs;
    for (const [role, { parts, operations }] of roles) {
      const log = entryOf(this.#roles, role, (): RoleLog => ({ parts: new Map(), operations: new Map() }));
      addCounts(log.operations, operations.values());
      for (const [name, { times, ms }] of parts) {
        const part = entryOf(log.parts, name, () => ({ times: 0, ms: [] }));
        part.times += times;
        part.ms[turn] = rounded(ms);
      }
    }
    for (const route of traffic.values()) addTraffic(this.#traffic, route);
    for (const count of attempts) this.#attempts[count] = (this.#attempts[count] ?? 0) + 1;
    for (let run = 0; run < runs; run++) {
      if (this.#runsSoFar++ % this.#singleStride !== 0) continue;
      this.#keepSingle(new Map(Array.from(roles, ([role, { runMs }]) => [role, runMs[run] ?? 0])));
    }
  }

  finish(turns: number, roleOrder: readonly string[], tickMs: number): PhaseSamples {
    const { name, timedOnce = false } = this.phase;
    const repeats = this.phase.repeats && !this.phase.alternative;
    const filled = (list: number[], length = timedOnce ? 1 : turns): number[] =>
      Array.from({ length }, (_, at) => list[at] ?? 0);
    const singlesMs = sum(this.#singles.flatMap((single) => [...single.values()]));
    const singles = singlesMs / this.#singles.length >= TICKS_PER_SAMPLE * tickMs ? this.#singles : [];
    const roles = roleOrder.flatMap((role) => {
      const log = this.#roles.get(role);
      if (!log) return [];
      const parts = Array.from(log.parts, ([part, { times, ms }]) => ({ name: part, times, ms: filled(ms) }));
      const singleMs = singles.map((single) => rounded(single.get(role) ?? 0, 4));
      const operations = Array.from(log.operations.values(), ({ name, variant, count }) => ({ name, variant, count }));
      return [{ role, parts, singleMs, operations }];
    });
    const attempts = filled(this.#attempts, this.#attempts.length);
    const traffic = [...this.#traffic.values()];
    return { phase: name, repeats, timedOnce, runs: filled(this.runs), roles, traffic, attempts };
  }

  #keepSingle(single: Map<string, number>): void {
    this.#singles.push(single);
    if (this.#singles.length < this.#mostSingles) return;
    this.#singles = this.#singles.filter((_, at) => at % 2 === 0);
    this.#singleStride *= 2;
  }
}

export interface Coverage {
  phase: Phase;
  turns: number;
  runs: number;
}

export class SampleLog {
  publicKeyBytes: number | null = null;

  readonly #turns: Omit<Samples, "phases"> = { rounds: [], atMs: [], referenceMs: [] };
  readonly #phases: PhaseLog[];

  constructor(phases: readonly Phase[]) {
    this.#phases = phases.filter(({ hidden }) => !hidden).map((phase) => new PhaseLog(phase));
  }

  /** From a turn of the warm-up, only what will not happen again is kept. */
  addWarmUp(turn: Turn): void {
    this.publicKeyBytes = turn.publicKeyBytes ?? this.publicKeyBytes;
    for (const log of this.#phases) {
      const played = turn.phases.get(log.phase.name);
      if (played && log.phase.timedOnce) log.add(0, played);
    }
  }

  add(turn: Turn, round: number, atMs: number): void {
    const { rounds, atMs: starts, referenceMs } = this.#turns;
    for (const log of this.#phases) {
      const played = turn.phases.get(log.phase.name);
      if (played && !log.phase.timedOnce) log.add(rounds.length, played);
    }
    rounds.push(round);
    starts.push(Math.round(atMs));
    referenceMs.push(rounded(turn.referenceMs));
  }

  /** Says how often each phase has run, and in how many turns. */
  coverage(): Coverage[] {
    return this.#phases.map(({ phase, runs }) => ({
      phase,
      turns: runs.filter(Boolean).length,
      runs: sum(runs.filter(Boolean)),
    }));
  }

  finish(roleOrder: readonly string[], tickMs: number): Samples {
    const played = this.#phases.filter(({ runs }) => runs.length > 0);
    return { ...this.#turns, phases: played.map((log) => log.finish(this.#turns.rounds.length, roleOrder, tickMs)) };
  }
}
