// Runs as a report sees them. A figure always belongs to one run: samples of different runs are never pooled.
import { sum } from "simple-statistics";
import { runsOf } from "../bench/results/counts.js";
import { ALL_ROLES, type TRAFFIC } from "../bench/results/results.js";
import type { BenchResults, MeasuredTarget, ResultRow, Timing, Traffic } from "../bench/results/schema.js";
import { timeOf } from "../bench/results/summary.js";
import { entryOf, groupBy, unique } from "../common/collections.js";
import { refuseArgument } from "../common/errors.js";

export interface Run {
  /** The name is unique in the report. */
  name: string;
  /** Machines are counted from 1. A run that cannot tell its machine has one to itself. */
  machine: number;
  results: BenchResults;
  entries: Entry[];
}

/** An entry is one target in one run. */
export interface Entry {
  run: Run;
  target: MeasuredTarget;
  /** Tables and plots call the entry this: its target's id, or in print its scheme's title. */
  name: string;
  rows: ResultRow[];
  /** These phases make up one use. They are the ones that recur, unless others were chosen. */
  usePhases: string[];
  /** Each of those phases has its row for all roles here. */
  useRows: ResultRow[];
  /** One use has a time for "all", and for each role that takes part in it. */
  use: Map<string, Timing>;
}

/** Most user agents name Chrome and Safari too, so the order matters. */
const USER_AGENTS: [string, RegExp][] = [
  ["Firefox", /(?:Firefox|FxiOS)\/(\d+)/],
  ["Edge", /Edg\w*\/(\d+)/],
  ["Chrome", /(?:Chrome|CriOS)\/(\d+)/],
  ["WebKit", /Version\/(\d+)/],
];

/** Gives "Firefox 153" for a user agent, and "Node 20" for "Node 20.19.1". */
export function shortRuntime(runtime: string): string {
  const known = USER_AGENTS.find(([, pattern]) => pattern.test(runtime));
  return known
    ? `${known[0]} ${known[1].exec(runtime)?.[1]}`
    : runtime.replace(/ (\d+)(\.\d+){2,}$/, (whole, major: string) => (major.length > 1 ? ` ${major}` : whole));
}

/** A whole user agent is too wide for a table. The method gives it. */
export function runtimeInTable(runtime: string): string {
  return USER_AGENTS.some(([, pattern]) => pattern.test(runtime)) ? shortRuntime(runtime) : runtime;
}

export function nameRuns(files: readonly BenchResults[]): string[] {
  const byLabel = groupBy(files, ({ label }) => label);
  const names = files.map(({ label, environment }) => {
    const runtime = shortRuntime(environment.runtime);
    if (!label) return runtime;
    return byLabel.get(label)?.length === 1 ? label : `${label}, ${runtime}`;
  });
  const namesakes = groupBy([...names.keys()], (index) => names[index]);
  const taken = new Set(names);
  return names.map((name, index) => {
    const own = namesakes.get(name) ?? [index];
    if (own.length === 1) return name;
    let number = own.indexOf(index) + 1;
    while (taken.has(`${name} (${number})`)) number++;
    taken.add(`${name} (${number})`);
    return `${name} (${number})`;
  });
}

function entriesOf(run: Run, chosen: readonly string[]): Entry[] {
  const { targets, results, environment } = run.results;
  const rowsById = groupBy(results, ({ id }) => id);
  return targets.map((target) => {
    const rows = rowsById.get(target.id) ?? [];
    const picked = rows.filter(({ phase }) => chosen.includes(phase));
    const inUse = picked.length > 0 ? picked : rows.filter(({ repeats }) => repeats);
    const [phases, roles] = [unique(inUse.map(({ phase }) => phase)), unique(inUse.map(({ role }) => role))];
    // One phase's rows are its timings already, and sorting the samples again is most of a large report's work.
    const timings =
      phases.length === 1
        ? inUse.map((row): [string, Timing] => [row.role, row])
        : roles.map((role): [string, Timing] => [role, timeOf(target, environment.clockTickMs, { phases, role })]);
    const use = new Map(timings);
    return {
      run,
      target,
      name: target.id,
      rows,
      usePhases: phases,
      useRows: inUse.filter(({ role }) => role === ALL_ROLES),
      use,
    };
  });
}

function checkPhases(files: readonly BenchResults[], chosen: readonly string[]): void {
  const known = unique(files.flatMap(({ targets }) => targets.flatMap(({ phases }) => phases)));
  const unknown = chosen.find((phase) => !known.includes(phase));
  if (unknown !== undefined) refuseArgument(`No target has the phase "${unknown}". There are ${known.join(", ")}.`);
}

/** `use` chooses the phases of one use, for each target that has any of them. */
export function toRuns(files: readonly BenchResults[], use: readonly string[] = [], names = nameRuns(files)): Run[] {
  checkPhases(files, use);
  const machines = new Map<string | number, number>();
  return files.map((results, index) => {
    const key = results.environment.machine ?? index;
    const machine = entryOf(machines, key, () => machines.size + 1);
    const run: Run = { name: names[index] ?? "", machine, results, entries: [] };
    run.entries = entriesOf(run, use);
    return run;
  });
}

/** Gives a copy of the run with some of its targets. It keeps its name and its machine's number. */
export function narrowRun(run: Run, isKept: (entry: Entry) => boolean = () => true): Run {
  const kept = run.entries.filter(isKept);
  const results = {
    ...run.results,
    targets: kept.map(({ target }) => target),
    results: kept.flatMap(({ rows }) => rows),
  };
  const narrowed: Run = { ...run, results, entries: [] };
  narrowed.entries = kept.map((entry) => ({ ...entry, run: narrowed }));
  return narrowed;
}

/** Runs share tables only if they did the same work on one machine, in one runtime. */
export function groupByConditions(runs: Run[]): [Run, ...Run[]][] {
  const groups = groupBy(runs, ({ machine, results: { environment, options, version } }) => {
    const { runtime, system, processor, driver } = environment;
    const { messageBytes, basenameHex, standIn } = options;
    return JSON.stringify([machine, runtime, system, processor, driver, version, messageBytes, basenameHex, standIn]);
  });
  return [...groups.values()];
}

/** The total is null if the rows come from a file that lacks the quantity. */
export function totalTraffic(rows: ResultRow[], key: keyof typeof TRAFFIC): number | null {
  const values = rows.flatMap((row) => row[key] ?? []);
  return values.length === rows.length ? sum(values) : null;
}

const staysInPlatform = ({ from, to }: Traffic): boolean => [from, to].every((role) => ["tpm", "host"].includes(role));

/** What passes between a TPM and its host never crosses the network. */
export function trafficOfUse({ useRows }: Entry): { bytes: number; passes: number; tpmBytes: number } {
  const routes = useRows.flatMap(({ traffic }) => traffic);
  const onNetwork = routes.filter((route) => !staysInPlatform(route));
  return {
    bytes: sum(onNetwork.map(({ bytes }) => bytes)),
    passes: sum(onNetwork.map(({ messages }) => messages)),
    tpmBytes: sum(routes.filter(staysInPlatform).map(({ bytes }) => bytes)),
  };
}

/** Gives the instructions of all roles in one use, as the mean over the seeds, or null if any were not counted. */
export function instructionsOfUse({ target: { counts }, usePhases }: Entry): number | null {
  const totals = usePhases.map((phase) => counts?.rows.find((row) => row.phase === phase && row.role === ALL_ROLES));
  const counted = totals.flatMap((row) => row?.instructions ?? []);
  return counts && counted.length === usePhases.length ? sum(counted) / runsOf(counts) : null;
}
