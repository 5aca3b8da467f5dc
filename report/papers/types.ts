// What the comparison with the papers is made of.
import type { BenchResults, MeasuredTarget } from "../../bench/results/schema.js";
import type { ChipFigures } from "../../workers/chips/specification.js";

/** This is one figure, as its paper prints it. */
export interface Published {
  table: string;
  scheme: string;
  parameterSet: string;
  operation: string;
  role: string | null;
  platform: string | null;
  value: number;
  unit: string;
  /** A figure that is printed as a bound has "upper" or "lower" here. */
  bound?: string | undefined;
  note?: string | undefined;
}

export type Unit = "ms" | "bytes" | "cycles" | "attempts" | "percent" | "bits";

export type Origin = "measured" | "emulated" | "modelled" | "estimated" | "measured, modelled" | "emulated, modelled";

/** This is attestlab's figure for the same work as a published one. */
export interface OurFigure {
  target: string;
  value: number;
  unit: Unit;
  origin: Origin;
  /** A measured mean has a 95% interval. */
  interval?: { low: number; high: number } | undefined;
  belowResolution?: boolean | undefined;
}

/** A job is one target under one set of the benchmark's options. */
export interface Job {
  target: string;
  options?: { rounds?: number; messageSize?: string; revoked?: number; basename?: null };
}

/** These must be gathered before a figure or a verdict can be given. */
export interface Needs {
  /** Jobs with equal options are timed in one benchmark, so that they can be ranked. */
  jobs?: Job[];
  /** The messages of these targets are counted. */
  transcripts?: string[];
  /** These targets run on the emulated chip. */
  emulations?: string[];
  /** The messages of these targets are put on a link. */
  traffic?: string[];
}

export interface Evidence {
  timed(job: Job): { results: BenchResults; target: MeasuredTarget };
  /** Gives the size of the first message of that name. */
  messageBytes(target: string, message: string): number;
  emulated(target: string): ChipFigures;
  /** Gives the link's mean time for one use. */
  linkMs(target: string, link: string): number;
}

/** A counterpart says how to get our figure for a published one. A `remark` says where the work differs. */
export interface Counterpart extends Needs {
  figure(evidence: Evidence): OurFigure;
  remark?: string | undefined;
}

/** An absence says why a published figure has no counterpart. */
export interface Absence {
  reason: string;
}

export type ClaimVerdict = "holds" | "holds in part" | "does not hold" | "cannot tell";

export interface Finding {
  verdict: ClaimVerdict;
  evidence: string;
}

/** A claim is a conclusion of a paper, with a way to test it. */
export interface Claim extends Needs {
  claim: string;
  test(evidence: Evidence): Finding;
}

export interface Paper {
  id: string;
  title: string;
  citation: string;
  /** The preface says what the reader of any of the paper's tables should know. */
  preface: string;
  /** The keys are the names under which the rows know the tables. */
  tableTitles: Record<string, string>;
  rows: readonly Published[];
  /** Each target is sampled for this long by default: enough for an interval on its slowest phase. */
  seconds: number;
  /** Gives undefined for a row that was overlooked, which a test forbids. */
  counterpart(row: Published): Counterpart | Absence | undefined;
  claims: readonly Claim[];
}
