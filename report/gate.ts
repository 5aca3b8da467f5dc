// What a comparison means for a build. A gate passes only what it could have failed.
import { regressionsOf } from "../bench/results/compare-counts.js";
import type { Ratio } from "../bench/results/compare.js";
import { EXACT_MEASURES, MEASURES, type Measure } from "../bench/results/results.js";
import { unique } from "../common/collections.js";
import { formatChange } from "../common/format.js";
import { isWholeUse, type ComparedCounts, type FilesComparison, type RunsComparison } from "./comparison.js";

export interface Gate {
  allowance: number;
  /** These measures can fail the gate. */
  measures: readonly Measure[];
  /** Each figure that surely grew by more than is allowed has a sentence here. */
  regressions: string[];
  /** Each thing that was to be judged, and that the files cannot decide, has a sentence here. */
  refusals: string[];
  /** Each other way in which a regression could have gone unseen has a sentence here. */
  doubts: string[];
  /** So many targets were judged by some measure. */
  judged: number;
}

type Findings = Pick<Gate, "regressions" | "refusals" | "doubts"> & { judged: Set<string> };

/** Where the margin is wider than the allowance, only an interval that lies wholly beyond the allowance decides. */
function judgeTime(name: string, { ratio, interval, reason }: Ratio, allowance: number, findings: Findings): void {
  if (!interval) return void findings.refusals.push(`The time of ${name} cannot be judged: ${reason}.`);
  const margin = interval.high / ratio - 1;
  const isResolved = margin <= allowance;
  if ((isResolved ? ratio : interval.low) > 1 + allowance) {
    findings.regressions.push(
      `${name} is ${formatChange(ratio - 1)} slower, and ${formatChange(allowance)} is allowed.`,
    );
  } else if (!isResolved) {
    findings.refusals.push(
      `The timings of ${name} resolve ${formatChange(margin)}, and not ${formatChange(allowance)}.`,
    );
  }
}

/** Only a target's whole use counts, since among all of its parts some would differ by chance. */
function judgeTimes({ pairs }: RunsComparison, allowance: number, findings: Findings): void {
  for (const { after, comparison } of pairs) {
    const where = pairs.length > 1 ? ` in ${after.name}` : "";
    if (!comparison.sameConditions) findings.doubts.push(`The machine or the runtime may differ${where}.`);
    for (const row of comparison.rows.filter(isWholeUse)) {
      if (row.interval) findings.judged.add(row.id);
      judgeTime(row.id + where, row, allowance, findings);
    }
  }
}

function judgeCounts(
  compared: ComparedCounts,
  { allowance, measures }: Pick<Gate, "allowance" | "measures">,
  hasTime: boolean,
  findings: Findings,
): void {
  const changes = compared.changes.filter(({ measure }) => measures.includes(measure));
  findings.regressions.push(...regressionsOf({ ...compared, changes }, allowance));
  const wanted = EXACT_MEASURES.filter((measure) => measures.includes(measure));
  for (const { id, measures: known } of wanted.length > 0 ? compared.targets : []) {
    if (wanted.some((measure) => known.includes(measure))) findings.judged.add(id);
    // Whatever was counted has its bytes.
    if (!known.includes("bytes")) {
      findings[hasTime ? "doubts" : "refusals"].push(
        `The two files do not both have counts of ${id} from the same seeds.`,
      );
    } else if (!hasTime && wanted.includes("instructions") && !known.includes("instructions")) {
      findings.doubts.push(`The work of ${id} is not judged, since JavaScript is not counted.`);
    }
  }
}

/** By default the gate has every measure that the files have. */
export function applyGate(
  { timed, exact, incomplete }: FilesComparison,
  allowance: number,
  chosen?: readonly Measure[],
): Gate {
  const measures = chosen ?? (timed ? MEASURES : EXACT_MEASURES);
  const hasTime = measures.includes("time");
  const findings: Findings = {
    regressions: [],
    refusals: incomplete.map((name) => `${name} was interrupted, or a target failed in it.`),
    doubts: [
      ...(timed?.unpaired ?? []).map(({ name }) => `${name} has no partner.`),
      ...exact.flatMap(({ onlyBefore }) => onlyBefore.map((id) => `${id} is missing from B.`)),
    ],
    judged: new Set(),
  };
  for (const compared of exact) judgeCounts(compared, { allowance, measures }, hasTime, findings);
  if (hasTime && timed) judgeTimes(timed, allowance, findings);
  if (hasTime && !timed) findings.refusals.push("A file of counts has no times.");
  const { regressions, refusals, doubts, judged } = findings;
  if (judged.size + refusals.length === 0) refusals.push(`No target has ${measures.join(" or ")} in both files.`);
  return {
    allowance,
    measures,
    regressions: unique(regressions),
    refusals: unique(refusals),
    doubts: unique(doubts),
    judged: judged.size,
  };
}
