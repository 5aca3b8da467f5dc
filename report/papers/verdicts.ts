// From comparisons to a verdict on a paper's claim.
import { compareTargets } from "../../bench/results/compare.js";
import { timeOf } from "../../bench/results/summary.js";
import { formatMs } from "../../common/format.js";
import type { Claim, ClaimVerdict, Evidence, Finding, Job } from "./types.js";

/** An agreement says whether one comparison came out as the paper has it, or is null if the measurement cannot tell. */
export type Agreement = boolean | null;

/** One comparison that is left open keeps a claim from holding, but cannot save it. */
export function verdictOf(agreements: readonly Agreement[]): ClaimVerdict {
  if (agreements.includes(false)) return agreements.includes(true) ? "holds in part" : "does not hold";
  return agreements.includes(null) ? "cannot tell" : "holds";
}

export interface Scope {
  phases: string[];
  role?: string;
}

export function meanMs(evidence: Evidence, job: Job, scope: Scope): number {
  const { results, target } = evidence.timed(job);
  return timeOf(target, results.environment.clockTickMs, scope).meanMs;
}

/** Both jobs must have the same options. */
export function isFaster(evidence: Evidence, job: Job, other: Job, scope: Scope): Agreement {
  const { results, target } = evidence.timed(job);
  const { verdict } = compareTargets(results, evidence.timed(other).target.id, target.id, scope);
  return verdict === "cannot tell" ? null : verdict === "faster";
}

export function formatFactor(factor: number): string {
  return `${Number(factor.toPrecision(2)).toLocaleString("en")} times`;
}

export interface Ranked {
  label: string;
  publishedMs: number;
}

/** Gives "A, B, C", from the fastest to the slowest. */
export function publishedOrder(entries: readonly Ranked[]): string {
  const ranking = entries.toSorted((a, b) => a.publishedMs - b.publishedMs);
  return ranking.map(({ label }) => label).join(", ");
}

/** Holds every pair of entries against the paper's order. */
export function testOrder<Entry extends Ranked>(
  entries: readonly Entry[],
  timeMs: (entry: Entry) => number,
  isBefore: (entry: Entry, other: Entry) => Agreement,
): Finding {
  const ranking = entries.toSorted((a, b) => a.publishedMs - b.publishedMs);
  const pairs = ranking.flatMap((first, index) =>
    ranking.slice(index + 1).map((second) => ({ first, second, agrees: isBefore(first, second) })),
  );
  const here = entries.toSorted((a, b) => timeMs(a) - timeMs(b));
  const times = here.map((entry) => `${entry.label} ${formatMs(timeMs(entry))}`);
  const open = pairs.filter(({ agrees }) => agrees === null);
  const doubts = open.map(({ first, second }) => `${first.label} from ${second.label}`);
  const doubt = open.length > 0 ? ` The measurement cannot tell ${doubts.join(", or ")}.` : "";
  return { verdict: verdictOf(pairs.map(({ agrees }) => agrees)), evidence: `Here: ${times.join(", ")}.${doubt}` };
}

/** Makes the claim that measured times fall in the order of the published ones. */
export function measuredOrder(subject: string, entries: readonly (Ranked & { job: Job })[], scope: Scope): Claim {
  return {
    claim: `${subject}, fastest first: ${publishedOrder(entries)}.`,
    jobs: entries.map(({ job }) => job),
    test: (evidence) =>
      testOrder(
        entries,
        ({ job }) => meanMs(evidence, job, scope),
        (entry, other) => isFaster(evidence, entry.job, other.job, scope),
      ),
  };
}
