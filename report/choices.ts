// What a report can be asked for. It is apart so that the command line need not load the rest.

export const REPORT_FORMATS = [
  "terminal",
  "markdown",
  "csv",
  "excel",
  "samples",
  "excel-samples",
  "latex",
  "pgfplots",
  "svg",
  "html",
  "json",
] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export const TABLE_NAMES = [
  "time",
  "size",
  "phases",
  "steps",
  "operations",
  "counts",
  "resources",
  "security",
] as const;
export type TableName = (typeof TABLE_NAMES)[number];

export const USUAL_TABLES: readonly TableName[] = ["time", "size", "security"];

export const PLOT_NAMES = ["time", "size"] as const;
export type PlotName = (typeof PLOT_NAMES)[number];

export const WIDTHS_MM = { least: 80, most: 300 };
