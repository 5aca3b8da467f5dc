// What `papers --json` prints: each published figure beside ours, and the conclusions.
import type { BenchWarning, Environment } from "../../bench/results/schema.js";
import type { Finding, OurFigure, Paper, Published } from "./types.js";

export const PAPERS_FORMAT = "attestlab-papers/1";

export interface ComparedRow {
  published: Published;
  /** Our figure is null if the row has no counterpart, or if that has not been measured. */
  ours: OurFigure | null;
  /** The remark says where the work differs, or why there is no counterpart. */
  remark: string | null;
}

export interface ComparedPaper extends Pick<Paper, "id" | "title" | "citation" | "preface"> {
  tables: { name: string; title: string; rows: ComparedRow[] }[];
  conclusions: (Finding & { claim: string })[];
}

export interface PapersComparison {
  format: typeof PAPERS_FORMAT;
  /** The environment is null if nothing was measured. */
  environment: Environment | null;
  warnings: BenchWarning[];
  papers: ComparedPaper[];
}
