// What the comparison with the papers is made of.
import type { BenchResults, BenchWarning, Environment, MeasuredTarget } from "../../bench/results/schema.js";
import type { AvrFigures } from "../../workers/avr/specification.js";

export const PAPERS_FORMAT = "attestlab-papers/1";

/** One figure, as its paper prints it. */
export interface Published {
  table: string;
  scheme: string;
  parameterSet: string;
  operation: string;
  role: string | null;
  platform: string | null;
  value: number;
  unit: string;
  /** "upper" or "lower", if it is printed as a bound. */
  bound?: string | undefined;
  note?: string | undefined;
}

export type Unit = "ms" | "bytes" | "cycles" | "attempts" | "percent" | "bits";

export type Origin = "measured" | "emulated" | "modelled" | "estimated" | "measured, modelled" | "emulated, modelled";

/** This project's figure for the same work. */
export interface Figure {
  target: string;
  value: number;
  unit: Unit;
  origin: Origin;
  /** 95%, for a measured mean. */
  interval?: { low: number; high: number } | undefined;
  belowResolution?: boolean | undefined;
}

/** One target under one set of the benchmark's options. */
export interface Job {
  target: string;
  options?: { rounds?: number; messageSize?: string; revoked?: number; basename?: null };
}

/** What must be gathered before a figure or a verdict can be given. */
export interface Needs {
  /** Jobs with equal options are timed in one benchmark, so that they can be ranked. */
  jobs?: Job[];
  /** Targets whose messages are counted. */
  transcripts?: string[];
  /** Targets on the emulated chip. */
  emulations?: string[];
  /** Targets whose messages are put on a link. */
  traffic?: string[];
}

export interface Evidence {
  timed(job: Job): { results: BenchResults; target: MeasuredTarget };
  /** Of the first message of that name. */
  messageBytes(target: string, message: string): number;
  emulated(target: string): AvrFigures;
  /** The mean for one use. */
  linkMs(target: string, link: string): number;
}

/** How to get our figure for a published one. A `remark` says where the work differs. */
export interface Counterpart extends Needs {
  figure(evidence: Evidence): Figure;
  remark?: string | undefined;
}

/** Why a published figure has no counterpart. */
export interface Absence {
  reason: string;
}

export type Verdict = "holds" | "holds in part" | "does not hold" | "cannot tell";

export interface Finding {
  verdict: Verdict;
  evidence: string;
}

/** A conclusion of a paper, and how to test it. */
export interface Claim extends Needs {
  claim: string;
  test(evidence: Evidence): Finding;
}

export interface Paper {
  id: string;
  title: string;
  citation: string;
  /** What the reader of any of its tables should know. */
  preface: string;
  /** By the name under which the rows know each table. */
  tableTitles: Record<string, string>;
  rows: readonly Published[];
  /** The default time for each target: enough for an interval on its slowest phase. */
  seconds: number;
  /** Undefined for a row that was overlooked, which a test forbids. */
  counterpart(row: Published): Counterpart | Absence | undefined;
  claims: readonly Claim[];
}

export interface ComparedRow {
  published: Published;
  /** Null if it has no counterpart, or if that has not been measured. */
  ours: Figure | null;
  /** Where the work differs, or why there is no counterpart. */
  remark: string | null;
}

export interface ComparedPaper extends Pick<Paper, "id" | "title" | "citation" | "preface"> {
  tables: { name: string; title: string; rows: ComparedRow[] }[];
  conclusions: (Finding & { claim: string })[];
}

export interface PapersComparison {
  format: typeof PAPERS_FORMAT;
  /** Null if nothing was measured. */
  environment: Environment | null;
  warnings: BenchWarning[];
  papers: ComparedPaper[];
}
