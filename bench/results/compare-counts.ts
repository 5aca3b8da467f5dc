// What changed between two sets of exact counts. No difference here is chance.
import { unique } from "../../common/collections.js";
import { refuseArgument, refuseValue } from "../../common/errors.js";
import { formatChange } from "../../common/format.js";
import type { CountResults, CountRow } from "./counts-schema.js";
import { runsOf, targetCountsOf, type TargetCounts } from "./counts.js";
import { describePairs, pairTargets } from "./pairing.js";
import { ALL_ROLES, EXACT_MEASURES, PEAKS, type ExactMeasure } from "./results.js";
import type { BenchResults } from "./schema.js";

/** The figures are for one run, as the mean over the seeds. */
export interface CountChange {
  id: string;
  /** The rounds belong to no phase and no role, and a role's peak belongs to the phase that reached it, if any did. */
  phase: string | null;
  role: string | null;
  measure: ExactMeasure;
  /** This names the figure, such as "peak stack" of the measure "memory". */
  figure: string;
  before: number;
  after: number;
  /** This step or message changed most, in the direction of the whole. For memory it is the step that has the peak. */
  cause: string | null;
}

export interface CountComparison {
  /** Each pair of targets says which measures both files have for it. */
  targets: { id: string; afterId: string; measures: ExactMeasure[] }[];
  changes: CountChange[];
  onlyBefore: string[];
  onlyAfter: string[];
  notes: string[];
}

type Place = Pick<CountChange, "phase" | "role" | "measure" | "figure">;

/** One figure of one target, with the parts that it is made of. */
interface Figure extends Place {
  value: number;
  parts: Map<string, number>;
}

/** The sums of roles add nothing to the roles' own rows. A standalone module has no other rows, though. */
function ownRows({ rows }: TargetCounts): CountRow[] {
  const ofRoles = rows.filter(({ role }) => role !== ALL_ROLES);
  return ofRoles.length > 0 ? ofRoles : rows;
}

/** The keys are the same for the same figure in another file. */
function figuresOf(target: TargetCounts): Map<string, Figure> {
  const figures = new Map<string, Figure>();
  const runs = runsOf(target);
  function add(place: Place, total: number | null, parts: [string, number | null][] = []): void {
    if (total === null) return;
    const perRun = new Map(parts.map(([name, part]) => [name, (part ?? 0) / runs]));
    figures.set(JSON.stringify(place), { ...place, value: total / runs, parts: perRun });
  }
  add({ phase: null, role: null, measure: "rounds", figure: "rounds" }, target.rounds && target.rounds * runs);
  for (const { phase, role, passes } of target.rows) {
    if (role === ALL_ROLES) add({ phase, role, measure: "rounds", figure: "passes" }, passes);
  }
  for (const row of ownRows(target)) {
    const { phase, role } = row;
    const steps = row.steps.map(({ name, instructions }): [string, number | null] => [name, instructions]);
    const messages = row.messages.map(({ name, bytes }): [string, number] => [name, bytes]);
    add({ phase, role, measure: "instructions", figure: "instructions" }, row.instructions, steps);
    add({ phase, role, measure: "bytes", figure: "bytes sent" }, row.sentBytes, messages);
    for (const [key, { title }] of Object.entries(PEAKS)) {
      const [value, step] = [row[key as keyof typeof PEAKS], row.peakSteps[key]];
      const name = JSON.stringify([role, key]);
      if (value === null || (step === undefined && value <= (figures.get(name)?.value ?? -1))) continue;
      const place = { phase: step === undefined ? null : phase, role, measure: "memory" as const };
      figures.set(name, { ...place, figure: title.toLowerCase(), value, parts: new Map(step ? [[step, value]] : []) });
    }
  }
  return figures;
}

function causeOf(before: Figure | undefined, after: Figure | undefined, direction: number): string | null {
  if (after?.measure === "memory") return [...after.parts.keys()][0] ?? null;
  const names = unique([...(before?.parts.keys() ?? []), ...(after?.parts.keys() ?? [])]);
  const growthOf = (name: string): number =>
    direction * ((after?.parts.get(name) ?? 0) - (before?.parts.get(name) ?? 0));
  return names.toSorted((a, b) => growthOf(b) - growthOf(a))[0] ?? null;
}

/** A phase or a role that one side lacks costs nothing there. */
function comparePair(a: TargetCounts, b: TargetCounts): { measures: ExactMeasure[]; changes: CountChange[] } {
  const isLike = a.rows.length > 0 && b.rows.length > 0 && a.seeds.join("\n") === b.seeds.join("\n");
  const [earlier, later] = [figuresOf(isLike ? a : { ...a, rows: [] }), figuresOf(isLike ? b : { ...b, rows: [] })];
  const has = (figures: Map<string, Figure>, measure: ExactMeasure): boolean =>
    [...figures.values()].some((figure) => figure.measure === measure);
  const measures = EXACT_MEASURES.filter((measure) => has(earlier, measure) && has(later, measure));
  const changes = [...new Map([...earlier, ...later])].flatMap(([key, { phase, role, measure, figure }]) => {
    const [before, after] = [earlier.get(key)?.value ?? 0, later.get(key)?.value ?? 0];
    if (before === after || !measures.includes(measure)) return [];
    const cause = causeOf(earlier.get(key), later.get(key), Math.sign(after - before));
    return { id: a.id, phase, role, measure, figure, before, after, cause };
  });
  return { measures, changes };
}

/** Lists every exact figure that differs. Each side is what `count` or `bench` gave. */
export function compareCounts(
  before: CountResults | BenchResults,
  after: CountResults | BenchResults,
): CountComparison {
  if (![before, after].every((file) => Array.isArray(file?.targets)))
    refuseArgument("compareCounts takes what count or bench gives.");
  const { pairs, onlyBefore, onlyAfter } = pairTargets(targetCountsOf(before), targetCountsOf(after));
  const compared = pairs.map(([a, b]) => ({ id: a.id, afterId: b.id, ...comparePair(a, b) }));
  const inputsOf = ({ options }: typeof before): string => `${options.messageHex} ${options.basenameHex}`;
  const notes = [
    ...describePairs(pairs),
    pairs.some(([a, b]) => a.build !== b.build) && "The builds differ, and so do their instructions.",
    inputsOf(before) !== inputsOf(after) && "The message or the basename differs, and so does the work.",
  ];
  return {
    targets: compared.map(({ id, afterId, measures }) => ({ id, afterId, measures })),
    changes: compared.flatMap(({ changes }) => changes),
    ...{ onlyBefore, onlyAfter },
    notes: notes.filter((note) => note !== false),
  };
}

/** Instructions and memory may grow by less than the allowance. Bytes and rounds are the protocol, and may not grow. */
export function isRegression({ measure, before, after }: CountChange, allowance: number): boolean {
  const hasAllowance = measure === "instructions" || measure === "memory";
  return after > before && (!hasAllowance || (after - before) / before >= allowance);
}

export const formatExact = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 2 });

export function describeChange({ id, phase, role, measure, figure, before, after, cause }: CountChange): string {
  const place = [id, phase, role === ALL_ROLES ? null : role].filter((part) => part !== null).join(", ");
  const share = before > 0 ? `, by ${formatChange(after / before - 1)}` : "";
  const where =
    measure === "memory" ? "The peak is in" : `Most of that is in the ${measure === "bytes" ? "message" : "step"}`;
  const change = `${after > before ? "grew" : "fell"} from ${formatExact(before)} to ${formatExact(after)}${share}`;
  return `${place}: ${figure} ${change}.${cause === null ? "" : ` ${where} "${cause}".`}`;
}

/** Gives a sentence for each change that fails a gate. An allowance of 0.01 is 1%. */
export function regressionsOf({ changes }: CountComparison, allowance: number): string[] {
  if (typeof allowance !== "number" || !(allowance >= 0))
    refuseValue("The allowance", "a share, such as 0.01 for 1%", allowance);
  return changes.filter((change) => isRegression(change, allowance)).map(describeChange);
}
