// Is one time lower than another? A wrong ranking is worse than none, so "cannot tell" is an answer.
import { sum } from "simple-statistics";
import { unique } from "../../common/collections.js";
import { AttestlabError } from "../../common/errors.js";
import { didYouMean } from "../../common/spelling.js";
import { TICKS_PER_SAMPLE } from "../sampling/clock.js";
import { describePairs, pairTargets } from "./pairing.js";
import { ALL_ROLES } from "./results.js";
import type { BenchResults, MeasuredTarget } from "./schema.js";
import { estimate, marginOf, NORMAL_95, pairedMarginOf, type Estimate } from "./statistics.js";
import { phasesOf, seriesOf, type Selection } from "./summary.js";

/** This stands in place of a phase's name for the phases that recur, together. */
export const ONE_USE = "use";

/**
 * These are standard deviations of what stays fixed throughout a benchmark, and so shows in none of its samples: where
 * code and data happen to lie, and what the engine made of them. docs/reference/figures.md has their calibration.
 */
const UNSEEN = {
  inOneFile: 0.01,
  betweenFiles: 0.03,
  /** This is a share of the reference kernel's change, since a scheme does not follow the machine's speed exactly. */
  ofCorrection: 0.25,
  /** Where no correction is possible, this covers the state that each machine happened to be in. */
  betweenMachines: 0.1,
};

export type SpeedVerdict = "faster" | "slower" | "cannot tell";

export interface Ratio {
  beforeMs: number;
  afterMs: number;
  /** This is after over before, so below 1 is faster. Between files it may be corrected for the machine's speed. */
  ratio: number;
  /** The interval is 95%. If it is null, `reason` says why. */
  interval: { low: number; high: number } | null;
  /** The verdict describes "after". */
  verdict: SpeedVerdict;
  reason?: string;
}

export interface ComparisonRow extends Ratio {
  id: string;
  /** The target has another id in the later file if its settings changed. */
  afterId: string;
  target: string;
  /** This is a phase's name, or ONE_USE. */
  phase: string;
  role: string;
}

export interface Comparison {
  /** If both files are from one runtime on one kind of processor, each ratio is corrected for the machine's speed. */
  sameConditions: boolean;
  rows: ComparisonRow[];
  onlyBefore: string[];
  onlyAfter: string[];
  notes: string[];
}

interface Estimates {
  plain: Estimate | undefined;
  /** This estimate is in units of the reference kernel. */
  paced: Estimate | undefined;
  objection: string | undefined;
}

function estimatesOf(results: BenchResults, target: MeasuredTarget, selection: Selection): Estimates {
  const { rounds, referenceMs } = target.samples;
  const phases = phasesOf(target, selection);
  const series = phases.map((phase) => seriesOf(phase, selection.role));
  const paced = series.map(({ totals, weights }) => ({
    totals,
    weights: weights.map((runs, turn) => runs * (referenceMs[turn] ?? 0)),
  }));
  const totalMs = sum(series.map(({ totals }) => sum(totals)));
  const objections = [
    phases.length === 0 && "not measured",
    results.warnings.some(({ kind }) => kind === "baseline-compiler") && "WebAssembly was not optimised",
    (totalMs === 0 || totalMs < TICKS_PER_SAMPLE * results.environment.clockTickMs) && "below clock resolution",
    phases.some(({ timedOnce }) => timedOnce) && "timed only once",
  ];
  const objection = objections.find((text) => text !== false);
  return { plain: estimate(rounds, series), paced: estimate(rounds, paced), objection };
}

type Judgement = { ratio: number; margins: (number | undefined)[] };

function ratioOf(before: Estimates, after: Estimates, judge: (a: Estimate, b: Estimate) => Judgement): Ratio {
  const times = { beforeMs: before.plain?.mean ?? 0, afterMs: after.plain?.mean ?? 0 };
  const undecided = (reason: string): Ratio => {
    const ratio = times.beforeMs > 0 ? times.afterMs / times.beforeMs : 1;
    return { ...times, ratio, interval: null, verdict: "cannot tell", reason };
  };
  const objection = before.objection ?? after.objection;
  if (objection !== undefined || !before.plain || !after.plain) return undecided(objection ?? "not measured");
  const { ratio, margins } = judge(before.plain, after.plain);
  if (!margins.every((margin) => margin !== undefined)) return undecided("too few samples");
  const factor = Math.exp(Math.hypot(...margins));
  const interval = { low: ratio / factor, high: ratio * factor };
  const verdict = interval.low > 1 ? "slower" : interval.high < 1 ? "faster" : "cannot tell";
  return { ...times, ratio, interval, verdict };
}

function targetIn({ targets }: BenchResults, id: string): MeasuredTarget {
  const found = targets.find((target) => target.id === id);
  if (found) return found;
  const ids = targets.map((target) => target.id);
  throw new AttestlabError("UNKNOWN_TARGET", `The results have no target "${id}". ${didYouMean(id, ids)}`);
}

export function withinOneFile(
  results: BenchResults,
  [before, after]: [MeasuredTarget, MeasuredTarget],
  selection: Selection,
  judge: (a: Estimate, b: Estimate) => { ratio: number; margin: number | undefined },
): Ratio {
  return ratioOf(estimatesOf(results, before, selection), estimatesOf(results, after, selection), (a, b) => {
    const { ratio, margin } = judge(a, b);
    return { ratio, margins: [margin, NORMAL_95 * UNSEEN.inOneFile] };
  });
}

/** Compares two targets of one benchmark. They took turns, so this is much sharper than a comparison of files. */
export function compareTargets(
  results: BenchResults,
  beforeId: string,
  afterId: string,
  selection: Selection = {},
): Ratio {
  return withinOneFile(results, [targetIn(results, beforeId), targetIn(results, afterId)], selection, (a, b) => ({
    ratio: b.mean / a.mean,
    margin: pairedMarginOf(a, b),
  }));
}

function betweenFiles(before: Estimates, after: Estimates, sameConditions: boolean): Ratio {
  return ratioOf(before, after, (a, b) => {
    const plainRatio = b.mean / a.mean;
    if (!sameConditions || !before.paced || !after.paced) {
      return { ratio: plainRatio, margins: [marginOf(a), marginOf(b), NORMAL_95 * UNSEEN.betweenMachines] };
    }
    const ratio = after.paced.mean / before.paced.mean;
    const unseen = Math.hypot(UNSEEN.betweenFiles, UNSEEN.ofCorrection * Math.log(plainRatio / ratio));
    return { ratio, margins: [marginOf(before.paced), marginOf(after.paced), NORMAL_95 * unseen] };
  });
}

function haveSameConditions({ environment: a }: BenchResults, { environment: b }: BenchResults): boolean {
  const isKnown = a.processor !== "unknown" || (a.machine !== null && a.machine === b.machine);
  return isKnown && a.processor === b.processor && a.system === b.system && a.runtime === b.runtime;
}

function selectionsOf({ samples }: MeasuredTarget): (Selection & { phase: string; role: string })[] {
  const rolesIn = (phases: typeof samples.phases): string[] =>
    unique([ALL_ROLES, ...phases.flatMap(({ roles }) => roles.map(({ role }) => role))]);
  const uses = samples.phases.filter(({ repeats }) => repeats);
  return [
    ...rolesIn(uses).map((role) => ({ phase: ONE_USE, role })),
    ...samples.phases.flatMap((own) => rolesIn([own]).map((role) => ({ phase: own.phase, phases: [own.phase], role }))),
  ];
}

export function rowsOf(
  pairs: [MeasuredTarget, MeasuredTarget][],
  compare: (a: MeasuredTarget, b: MeasuredTarget, selection: Selection) => Ratio,
): ComparisonRow[] {
  return pairs.flatMap(([a, b]) =>
    selectionsOf(a).map(({ phase, ...selection }) => {
      return { id: a.id, afterId: b.id, target: a.target, phase, role: selection.role, ...compare(a, b, selection) };
    }),
  );
}

function notesOn(
  before: BenchResults,
  after: BenchResults,
  pairs: [MeasuredTarget, MeasuredTarget][],
  sameConditions: boolean,
): string[] {
  const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);
  const inputsOf = ({ options }: BenchResults): unknown => [options.messageBytes, options.basenameHex === null];
  const changed = pairs.flatMap(([a, b]) => (a.id === b.id && differ(a.parameters, b.parameters) ? [a.id] : []));
  const notes = [
    sameConditions
      ? "Each ratio is corrected for the machine's speed at the time, so it may differ from the quotient of the means."
      : "The files are not known to share a runtime and processor, so the ratios compare those too, with wide intervals.",
    before.environment.build !== after.environment.build &&
      `The builds differ: ${before.environment.build}, then ${after.environment.build}.`,
    differ(inputsOf(before), inputsOf(after)) && "The message or the basename differs, and so does the work.",
    before.options.standIn !== after.options.standIn && "A role was played by something else in one file.",
    ...describePairs(pairs),
    changed.length > 0 && `The parameters differ, and so does the work, in ${changed.join(", ")}.`,
    ...before.warnings.map(({ message }) => `Before: ${message}`),
    ...after.warnings.map(({ message }) => `After: ${message}`),
  ];
  return notes.filter((note) => note !== false);
}

/** Compares every target that both files have: one use, then each phase, for all roles and for each. */
export function compareResults(before: BenchResults, after: BenchResults): Comparison {
  const sameConditions = haveSameConditions(before, after);
  const { pairs, onlyBefore, onlyAfter } = pairTargets(before.targets, after.targets);
  const rows = rowsOf(pairs, (a, b, selection) =>
    betweenFiles(estimatesOf(before, a, selection), estimatesOf(after, b, selection), sameConditions),
  );
  return { sameConditions, rows, onlyBefore, onlyAfter, notes: notesOn(before, after, pairs, sameConditions) };
}
