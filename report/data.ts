// CSV for a program to read: bare numbers, and on every row what it was measured with.
import { ONE_USE } from "../bench/results/compare.js";
import { forEachOf, PEAKS, TRAFFIC } from "../bench/results/results.js";
import type { ResultRow, Timing } from "../bench/results/schema.js";
import { rawSamples } from "../bench/results/summary.js";
import { unique } from "../common/collections.js";
import { formatCsv, type CsvField } from "../common/sheet/csv.js";
import { totalTraffic, type Entry, type Run } from "./runs.js";
import { methodOf } from "./tables/results.js";

type Fields = Record<string, CsvField>;

/** No figure here is known to more digits. */
const DIGITS = 6;

const rounded = (value: number | null | undefined): CsvField => value && Number(value.toPrecision(DIGITS));

const inSnakeCase = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.replace(/[A-Z]/g, "_$&").toLowerCase(), value]));

function runFields({ name, results: { environment, seed, buildHash, version, options, warnings } }: Run): Fields {
  return {
    run: name,
    machine: environment.machine,
    processor: environment.processor,
    system: environment.system,
    runtime: environment.runtime,
    driver: environment.driver,
    clock_tick_ms: rounded(environment.clockTickMs),
    date: environment.date,
    seed,
    version,
    build_hash: buildHash,
    seconds: options.seconds,
    message_bytes: options.messageBytes,
    basename: options.basenameHex !== null,
    warnings: unique(warnings.map(({ kind }) => kind)).join(" "),
  };
}

function targetFields({ target, usePhases }: Entry): Fields {
  const parameters = Object.entries(target.parameters).map(([name, value]) => `${name}=${value}`);
  return {
    family: target.family,
    use_phases: usePhases.join(" "),
    strength: target.strength?.level,
    strength_label: target.strength?.label,
    estimated_bits: target.strength?.estimatedBits,
    forgeable: target.facts.forgeable,
    soundness_bits: rounded(target.facts.soundnessBits),
    rounds: target.facts.rounds,
    public_key_bytes: target.publicKeyBytes,
    code_bytes: target.codeBytes,
    parameters: parameters.join(" "),
    implementation: target.implementation,
  };
}

/** `rows` are those that the timing adds up. */
function figureFields(timing: Timing, rows: ResultRow[]): Fields {
  const attempts = rows.find((row) => row.attempts)?.attempts;
  return {
    mean_ms: rounded(timing.meanMs),
    low_ms: rounded(timing.interval?.lowMs),
    high_ms: rounded(timing.interval?.highMs),
    median_ms: rounded(timing.sampleKind === "runs" ? timing.medianMs : null),
    p95_ms: rounded(timing.p95Ms),
    p99_ms: rounded(timing.p99Ms),
    below_resolution: timing.belowResolution,
    runs: rows[0]?.runs,
    attempts_mean: rounded(attempts?.mean),
    attempts_max: attempts?.max,
    ...inSnakeCase(forEachOf(TRAFFIC, (key) => rounded(totalTraffic(rows, key)))),
    ...inSnakeCase(forEachOf(PEAKS, (key) => rows[0]?.[key])),
    origin: "measured",
    played_by: rows.find(({ playedBy }) => playedBy)?.playedBy,
  };
}

function entryRecords(entry: Entry): Fields[] {
  const about = targetFields(entry);
  const recordOf = (phase: string, role: string, timing: Timing, rows: ResultRow[]): Fields => {
    return { target: entry.target.id, phase, role, ...figureFields(timing, rows), ...about };
  };
  const rowsInUse = (role: string): ResultRow[] =>
    entry.rows.filter((row) => entry.usePhases.includes(row.phase) && row.role === role);
  return [
    ...entry.rows.map((row) => recordOf(row.phase, row.role, row, [row])),
    ...[...entry.use].map(([role, timing]) => recordOf(ONE_USE, role, timing, rowsInUse(role))),
  ];
}

/** The method stands on each run's first row. Runs are written one by one, so that their records need not all be held. */
function toCsv(runs: Run[], recordsOf: (run: Run) => Fields[], contextOf: (run: Run) => Fields): string {
  let hasHeader = false;
  const pieces = runs.map((run) => {
    const [records, context] = [recordsOf(run), contextOf(run)];
    const shared = Object.values(context);
    const rows = records.map((record, index) => [
      ...Object.values(record),
      ...shared,
      index === 0 ? methodOf(run) : "",
    ]);
    if (!records[0]) return "";
    if (!hasHeader) rows.unshift([...Object.keys(records[0]), ...Object.keys(context), "method"]);
    hasHeader = true;
    return formatCsv(rows);
  });
  return pieces.join("");
}

export function summaryCsv(runs: Run[]): string {
  return toCsv(runs, ({ entries }) => entries.flatMap(entryRecords), runFields);
}

/** The JSON has the rows of `summaryCsv`, but gives what a run's rows share only once. */
export function summaryJson(runs: Run[]): string {
  const records = runs.map((run) => ({
    ...runFields(run),
    method: methodOf(run),
    rows: run.entries.flatMap(entryRecords),
  }));
  return `${JSON.stringify({ format: "attestlab-report/1", runs: records }, undefined, 2)}\n`;
}

function sampleRecords({ results }: Run): Fields[] {
  return rawSamples(results).map(({ id, phase, role, round, atMs, runs, totalMs, referenceMs }) => ({
    target: id,
    phase,
    role,
    round,
    at_ms: atMs,
    runs,
    total_ms: totalMs,
    reference_ms: referenceMs,
  }));
}

/** Each turn of each role in each phase has a row, with every digit that the results hold. */
export function samplesCsv(runs: Run[]): string {
  return toCsv(runs, sampleRecords, ({ name, results }) => ({ run: name, machine: results.environment.machine }));
}
