// Every figure of a results file follows from its raw samples, here.
import { max, quantileSorted, sum } from "simple-statistics";
import { entryOf } from "../../common/collections.js";
import { TICKS_PER_SAMPLE } from "../sampling/clock.js";
import { keyOfOperation } from "../sampling/turn.js";
import { ALL_ROLES, forEachOf, PEAKS } from "./results.js";
import type {
  BenchResults,
  Footprint,
  MeasuredTarget,
  OperationShare,
  PhaseSamples,
  ResultRow,
  Timing,
} from "./schema.js";
import { estimate, marginOf, type Series } from "./statistics.js";

type RoleSamples = PhaseSamples["roles"][number];

export interface Selection {
  /** The default is one use: the phases that recur. */
  phases?: readonly string[] | undefined;
  /** The default is every role. */
  role?: string | undefined;
}

function addLists(lists: readonly (readonly number[])[], length: number): number[] {
  const totals = new Array<number>(length).fill(0);
  for (const list of lists) for (let at = 0; at < length; at++) totals[at] = (totals[at] ?? 0) + (list[at] ?? 0);
  return totals;
}

const rolesOf = (phase: PhaseSamples, role = ALL_ROLES): RoleSamples[] =>
  phase.roles.filter((samples) => role === ALL_ROLES || samples.role === role);

export function seriesOf(phase: PhaseSamples, role?: string): Series {
  const lists = rolesOf(phase, role).flatMap(({ parts }) => parts.map(({ ms }) => ms));
  return { totals: addLists(lists, phase.runs.length), weights: phase.runs };
}

/** The list is empty unless every phase that was named has samples. */
export function phasesOf({ samples }: MeasuredTarget, { phases }: Selection): PhaseSamples[] {
  const found = samples.phases.filter(({ phase, repeats }) => phases?.includes(phase) ?? repeats);
  return phases?.some((name) => !found.some(({ phase }) => phase === name)) ? [] : found;
}

/** A coarse clock reads a short run as 0 or as a whole tick, so turns are joined until they span enough ticks. */
function batchMeans(series: Series[], leastMs: number): number[] {
  const means = [];
  let open = series.map(() => ({ ms: 0, runs: 0 }));
  for (let turn = 0; turn < (series[0]?.totals.length ?? 0); turn++) {
    for (const [at, batch] of open.entries()) {
      batch.ms += series[at]?.totals[turn] ?? 0;
      batch.runs += series[at]?.weights[turn] ?? 0;
    }
    if (open.some(({ runs }) => runs === 0) || sum(open.map(({ ms }) => ms)) < leastMs) continue;
    means.push(sum(open.map(({ ms, runs }) => ms / runs)));
    open = series.map(() => ({ ms: 0, runs: 0 }));
  }
  return means;
}

function timingOf(rounds: number[], series: Series[], singles: number[], tickMs: number): Timing {
  const leastMs = TICKS_PER_SAMPLE * tickMs;
  const figure = estimate(rounds, series);
  const meanMs = figure?.mean ?? 0;
  const belowResolution = meanMs === 0 || sum(series.map(({ totals }) => sum(totals))) < leastMs;
  const margin = figure && !belowResolution ? marginOf(figure) : undefined;
  const hasSingles = singles.length > 0 && meanMs >= leastMs;
  const samples = hasSingles ? singles : batchMeans(series, leastMs);
  const sorted = samples.length > 0 ? Array.from(Float64Array.from(samples).sort()) : [meanMs];
  // A percentile needs a run beyond it.
  const tail = (share: number): number | null =>
    hasSingles && samples.length * (1 - share) >= 1 ? quantileSorted(sorted, share) : null;
  return {
    meanMs,
    interval: margin === undefined ? null : { lowMs: meanMs / Math.exp(margin), highMs: meanMs * Math.exp(margin) },
    medianMs: quantileSorted(sorted, 0.5),
    minMs: sorted[0] ?? meanMs,
    p95Ms: tail(0.95),
    p99Ms: tail(0.99),
    samples: samples.length,
    sampleKind: hasSingles ? "runs" : "batches",
    belowResolution,
  };
}

/** Gives the time of some phases together. Intervals do not add up, so a sum needs this. */
export function timeOf(target: MeasuredTarget, tickMs: number, selection: Selection = {}): Timing {
  const phases = phasesOf(target, selection);
  const singles = phases.flatMap((phase) => rolesOf(phase, selection.role).map(({ singleMs }) => singleMs));
  const count = singles[0]?.length ?? 0;
  // The phases of a use run in step, and so their single runs pair up if they were thinned alike.
  const inStep = phases.length === 1 || phases.every(({ repeats }) => repeats);
  const paired = inStep && singles.every(({ length }) => length === count) ? addLists(singles, count) : [];
  const series = phases.map((phase) => seriesOf(phase, selection.role));
  const timing = timingOf(target.samples.rounds, series, paired, tickMs);
  return phases.some(({ timedOnce }) => timedOnce) ? { ...timing, interval: null } : timing;
}

function attemptsOf(histogram: number[], runs: number): Pick<ResultRow, "attempts"> {
  if (histogram.length === 0) return {};
  let within = 0;
  const p95 = histogram.findIndex((count) => (within += count) >= 0.95 * runs);
  const mean = sum(histogram.map((count, attempts) => count * attempts)) / runs;
  return { attempts: { mean, p95, max: histogram.length - 1 } };
}

function operationsOf(target: MeasuredTarget, roles: RoleSamples[], runs: number, meanMs: number): OperationShare[] {
  const costs = new Map(target.operationCosts.map((cost) => [keyOfOperation(cost), cost.eachMs]));
  const totals = new Map<string, { count: number; ms: number }>();
  for (const operation of roles.flatMap(({ operations }) => operations)) {
    const eachMs = costs.get(keyOfOperation(operation));
    if (eachMs === undefined) continue;
    const total = entryOf(totals, operation.name, () => ({ count: 0, ms: 0 }));
    total.count += operation.count;
    total.ms += operation.count * eachMs;
  }
  const shares = Array.from(totals, ([name, { count, ms }]) => ({
    name,
    perRun: count / runs,
    eachMs: ms / count,
    share: meanMs > 0 ? ms / runs / meanMs : 0,
  }));
  return shares.sort((a, b) => b.share - a.share);
}

function largest(footprints: Footprint[], key: keyof typeof PEAKS): number | null {
  const sizes = footprints.flatMap((footprint) => footprint[key] ?? []);
  return sizes.length > 0 ? max(sizes) : null;
}

function rowOf(target: MeasuredTarget, samples: PhaseSamples, role: string, tickMs: number): ResultRow {
  const { phase, repeats } = samples;
  const isRole = (name: string): boolean => role === ALL_ROLES || name === role;
  const runs = sum(samples.runs);
  const roles = rolesOf(samples, role);
  const timing = timeOf(target, tickMs, { phases: [phase], role });
  const traffic = samples.traffic
    .filter(({ from, to }) => isRole(from) || isRole(to))
    .map((route) => ({ ...route, messages: route.messages / runs, bytes: route.bytes / runs }));
  const steps = (role === ALL_ROLES ? [] : roles.flatMap(({ parts }) => parts)).map(({ name, times, ms }) => ({
    name,
    timesPerRun: times / runs,
    ...timingOf(target.samples.rounds, [{ totals: ms, weights: samples.runs }], [], tickMs),
  }));
  const footprints = target.footprints.filter((footprint) => isRole(footprint.role));
  const working = footprints.filter((footprint) => roles.some((own) => own.role === footprint.role));
  const [playedBy] = working.flatMap((footprint) => footprint.playedBy ?? []);
  return {
    id: target.id,
    target: target.target,
    settings: target.settings,
    phase,
    role,
    repeats,
    ...timing,
    runs,
    ...(role === ALL_ROLES && attemptsOf(samples.attempts, runs)),
    sentBytes: sum(traffic.filter(({ from }) => isRole(from)).map(({ bytes }) => bytes)),
    receivedBytes: sum(traffic.filter(({ to }) => isRole(to)).map(({ bytes }) => bytes)),
    passes: sum(traffic.map(({ messages }) => messages)),
    traffic,
    steps,
    operations: operationsOf(target, roles, runs, timing.meanMs),
    ...forEachOf(PEAKS, (key) => largest(footprints, key)),
    ...(playedBy !== undefined && { playedBy }),
  };
}

/** Each phase of each target gets a row for all roles, and then one for each role that did any work. */
export function summarise(targets: readonly MeasuredTarget[], tickMs: number): ResultRow[] {
  return targets.flatMap((target) =>
    target.samples.phases.flatMap((phase) =>
      [ALL_ROLES, ...phase.roles.map(({ role }) => role)].map((role) => rowOf(target, phase, role, tickMs)),
    ),
  );
}

export interface RawSample extends Pick<ResultRow, "id" | "target" | "phase" | "role" | "runs"> {
  /** These three are null for a phase that was timed once, outside the rounds. */
  round: number | null;
  atMs: number | null;
  referenceMs: number | null;
  totalMs: number;
}

/** Gives one record for each role in each turn. */
export function rawSamples({ targets }: Pick<BenchResults, "targets">): RawSample[] {
  return targets.flatMap(({ id, target, samples }) =>
    samples.phases.flatMap((own) =>
      own.roles.flatMap(({ role }) => {
        const records = seriesOf(own, role).totals.map((totalMs, turn) => {
          const ofTurn = (list: number[]): number | null => (own.timedOnce ? null : (list[turn] ?? null));
          const when = { round: ofTurn(samples.rounds), atMs: ofTurn(samples.atMs) };
          const work = { runs: own.runs[turn] ?? 0, totalMs, referenceMs: ofTurn(samples.referenceMs) };
          return { id, target, phase: own.phase, role, ...when, ...work };
        });
        return records.filter(({ runs }) => runs > 0);
      }),
    ),
  );
}
