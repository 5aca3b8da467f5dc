import { max, mean, quantile } from "simple-statistics";
import type { Delivery, StepRecord } from "../workers/conductor.js";
import { ALL_ROLES, type ResultRow, type StepTiming, type Traffic } from "./results.js";
import { Tally } from "./tally.js";

export type PhaseRow = Omit<ResultRow, "target" | "settings" | "phase" | "repeats" | "memoryBytes">;

interface RoleTallies {
  whole: Tally;
  parts: Map<string, Tally>;
}

function entryOf<V>(map: Map<string, V>, key: string, make: () => V): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

const bytesOf = (traffic: Traffic[]): number => traffic.reduce((total, { bytes }) => total + bytes, 0);

/** The time and the traffic of one phase, over many runs. */
export class PhaseMeter {
  readonly #tickMs: number;
  readonly #all: Tally;
  readonly #roles = new Map<string, RoleTallies>();
  readonly #traffic = new Map<string, Traffic>();
  readonly #attemptOpensWith: string | undefined;
  readonly #attempts: number[] = [];
  #openAttempts = 0;
  #runs = 0;

  constructor(tickMs: number, attemptOpensWith?: string) {
    this.#attemptOpensWith = attemptOpensWith;
    this.#tickMs = tickMs;
    this.#all = new Tally(tickMs);
  }

  addStep({ role, spans }: StepRecord): void {
    const { whole, parts } = entryOf(this.#roles, role, () => ({
      whole: new Tally(this.#tickMs),
      parts: new Map<string, Tally>(),
    }));
    for (const { name, ms } of spans) {
      this.#all.add(ms);
      whole.add(ms);
      entryOf(parts, name, () => new Tally(this.#tickMs)).add(ms);
    }
  }

  addMessage({ from, to, name, bytes }: Delivery): void {
    if (name === this.#attemptOpensWith) this.#openAttempts++;
    const traffic = entryOf(this.#traffic, `${from} ${to}`, () => ({ from, to, messages: 0, bytes: 0 }));
    traffic.messages++;
    traffic.bytes += bytes.length;
  }

  endRun(): void {
    const runs = ++this.#runs;
    if (this.#attemptOpensWith !== undefined) this.#attempts.push(this.#openAttempts);
    this.#openAttempts = 0;
    this.#all.endRun(runs);
    for (const { whole, parts } of this.#roles.values()) {
      whole.endRun(runs);
      for (const part of parts.values()) part.endRun(runs);
    }
  }

  /** The row for all roles, and then one for each of `roles` that did any work. */
  rows(roles: readonly string[]): PhaseRow[] {
    const runs = this.#runs;
    const traffic = [...this.#traffic.values()].map((sum) => ({
      ...sum,
      messages: sum.messages / runs,
      bytes: sum.bytes / runs,
    }));
    const row = (role: string, tally: Tally, steps: StepTiming[]): PhaseRow => {
      const isRole = (name: string): boolean => role === ALL_ROLES || name === role;
      return {
        role,
        ...tally.summarise(runs),
        runs,
        sentBytes: bytesOf(traffic.filter(({ from }) => isRole(from))),
        receivedBytes: bytesOf(traffic.filter(({ to }) => isRole(to))),
        traffic: traffic.filter(({ from, to }) => isRole(from) || isRole(to)),
        steps,
      };
    };
    const roleRows = roles.flatMap((role) => {
      const tallies = this.#roles.get(role);
      return tallies ? [row(role, tallies.whole, this.#steps(tallies))] : [];
    });
    const counts = this.#attempts;
    const retries = counts.length > 0 && {
      attempts: { mean: mean(counts), p95: quantile(counts, 0.95), max: max(counts) },
    };
    return [{ ...row(ALL_ROLES, this.#all, []), ...retries }, ...roleRows];
  }

  #steps({ parts }: RoleTallies): StepTiming[] {
    const runs = this.#runs;
    return [...parts].map(([name, tally]) => ({ name, timesPerRun: tally.additions / runs, ...tally.summarise(runs) }));
  }
}
