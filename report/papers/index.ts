// The four papers' tables, beside this machine's figures for the same work.
import { joinFailures, PartialFailure } from "../../bench/sampling/failure.js";
import { groupBy } from "../../common/collections.js";
import { AttestlabError, refuseArgument } from "../../common/errors.js";
import * as opt from "../../common/options.js";
import { didYouMean } from "../../common/spelling.js";
import { codesPaper } from "./codes.js";
import { PAPERS_FORMAT, type ComparedPaper, type ComparedRow, type PapersComparison } from "./comparison.js";
import { daaPaper } from "./daa.js";
import {
  countTimedTargets,
  gather,
  PAPERS_OPTIONS,
  Unmeasured,
  type PapersOptions,
  type PapersProgress,
} from "./evidence.js";
import { latticePaper } from "./lattice.js";
import type { Claim, Evidence, Finding, Needs, Paper, Published } from "./types.js";
import { vLdaaPaper } from "./v-ldaa.js";

export type { PapersOptions, PapersProgress } from "./evidence.js";
export { papersSheet } from "./sheet.js";
export type { PapersComparison } from "./comparison.js";

export const PAPERS: readonly Paper[] = [daaPaper, codesPaper, latticePaper, vLdaaPaper];

function selectPapers(given: string | readonly string[]): Paper[] {
  const known = PAPERS.map(({ id }) => id);
  const ids = [given].flat().map((id) => String(id).trim().toLowerCase());
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined) {
    refuseArgument(`There is no paper "${unknown}". ${didYouMean(unknown, known)} They are ${known.join(", ")}.`);
  }
  return PAPERS.filter(({ id }) => ids.length === 0 || ids.includes(id));
}

/** Gives what `read` does, or else the error that says which target it lacks. */
function unlessUnmeasured<T>(read: () => T): T | Unmeasured {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unmeasured) return error;
    throw error;
  }
}

function compareRow(paper: Paper, published: Published, evidence: Evidence | undefined): ComparedRow {
  const counterpart = paper.counterpart(published);
  if (!counterpart) throw new Error(`"${published.operation}" in ${published.table} of ${paper.citation} is unmatched`);
  if ("reason" in counterpart) return { published, ours: null, remark: counterpart.reason };
  const ours = evidence ? unlessUnmeasured(() => counterpart.figure(evidence)) : null;
  if (ours instanceof Unmeasured) return { published, ours: null, remark: ours.message };
  return { published, ours, remark: counterpart.remark ?? null };
}

function testClaim(own: Claim, evidence: Evidence): Finding {
  const finding = unlessUnmeasured(() => own.test(evidence));
  return finding instanceof Unmeasured ? { verdict: "cannot tell", evidence: finding.message } : finding;
}

function comparePaper(paper: Paper, evidence?: Evidence): ComparedPaper {
  const { id, title, citation, preface, rows, tableTitles, claims } = paper;
  const tables = [...groupBy(rows, ({ table }) => table)].map(([name, own]) => ({
    name,
    title: tableTitles[name] ?? name,
    rows: own.map((row) => compareRow(paper, row, evidence)),
  }));
  const conclusions = evidence ? claims.map((own) => ({ claim: own.claim, ...testClaim(own, evidence) })) : [];
  return { id, title, citation, preface, tables, conclusions };
}

function needsOf(paper: Paper): Needs[] {
  const counterparts = paper.rows.flatMap((row) => paper.counterpart(row) ?? []);
  return [...counterparts.filter((found) => "figure" in found), ...paper.claims];
}

/** Gives the published figures alone, and measures nothing. */
export function publishedPapers(ids: string | readonly string[] = []): PapersComparison {
  const papers = selectPapers(ids).map((paper) => comparePaper(paper));
  return { format: PAPERS_FORMAT, environment: null, warnings: [], papers };
}

/**
 * Measures what the papers measured, and tests their conclusions. With none named, it takes all four. If a target fails
 * or it is aborted, the error has the rest as `partial`.
 */
export async function comparePapers(
  ids: string | readonly string[] = [],
  options: PapersOptions = {},
): Promise<PapersComparison> {
  opt.check(PAPERS_OPTIONS, options);
  const { signal, onProgress } = options;
  const plans = selectPapers(ids).map((paper) => {
    const [needs, seconds] = [needsOf(paper), options.seconds ?? paper.seconds];
    return { paper, needs, seconds, length: countTimedTargets(needs) * (1 + seconds) }; // with a second to warm up
  });
  const total = plans.reduce((sum, { length }) => sum + length, 0);
  const comparison: PapersComparison = { format: PAPERS_FORMAT, environment: null, warnings: [], papers: [] };
  const errors: AttestlabError[] = [];
  let done = 0;
  for (const { paper, needs, seconds, length } of plans) {
    const report = ({ target, fraction }: PapersProgress): void =>
      onProgress?.({ target, fraction: (done + fraction * length) / total });
    const { evidence, runs, failures } = await gather(needs, { seconds, signal, onProgress: report });
    comparison.papers.push(comparePaper(paper, evidence));
    comparison.environment ??= runs[0]?.environment ?? null;
    comparison.warnings.push(...runs.flatMap(({ warnings }) => warnings));
    errors.push(...failures);
    done += length;
  }
  if (signal?.aborted) {
    errors.unshift(new AttestlabError("CANCELLED", "The comparison was cancelled.", { cause: signal.reason }));
  }
  const failure = joinFailures(errors);
  if (!failure) return comparison;
  throw comparison.environment ? new PartialFailure(failure, comparison) : failure;
}
