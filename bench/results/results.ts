// The names that a results file uses. schema.ts describes each field, and is loaded only by what reads a file.

export const RESULTS_FORMAT = "attestlab-results/1";

export const COUNTS_FORMAT = "attestlab-counts/1";

/** The row with this role adds up every role of a phase. */
export const ALL_ROLES = "all";

export const BUILDS = ["simd", "scalar", "native"] as const;

export const WARNING_KINDS = [
  "coarse-clock",
  "hidden-tab",
  "clock-jump",
  "noisy-machine",
  "baseline-compiler",
  "not-warm",
  "few-samples",
  "skipped",
  "interrupted",
] as const;

// Each quantity that a benchmark measures beside time, described once. The results file's schema, the summary, the
// tables and the columns of CSV follow from here, so a new one needs only its entry and the code that measures it.

export interface Quantity {
  /** The title heads a table's column. */
  title: string;
  unit: "B" | "count";
  /** This sentence goes into the JSON Schema. */
  about: string;
  /** These tables have a column for it: "bench" is the phases as `bench` prints them, and the others are `report`'s. */
  tables: readonly ("bench" | "phases" | "size" | "resources")[];
  /** A new quantity leaves this out. Earlier files then still open, and have null for it. */
  isInEveryFile?: true;
}

/** These belong to one run of a phase, and add up over phases. summary.ts computes them from the samples. */
export const TRAFFIC = {
  sentBytes: {
    title: "Sent",
    unit: "B",
    about: 'The mean for one run. For "all", this and receivedBytes are the whole traffic.',
    tables: ["bench", "phases"],
    isInEveryFile: true,
  },
  receivedBytes: {
    title: "Received",
    unit: "B",
    about: "The mean for one run.",
    tables: ["bench"],
    isInEveryFile: true,
  },
  passes: {
    title: "Passes",
    unit: "count",
    about: "The mean number of messages that it sends or receives in one run.",
    tables: ["size"],
    isInEveryFile: true,
  },
} as const satisfies Record<string, Quantity & { tables: readonly ("bench" | "phases" | "size")[] }>;

/** These belong to a role's instance over all phases, and several roles have the largest. `Probes` measures them. */
export const PEAKS = {
  heapBytes: {
    title: "Peak heap",
    unit: "B",
    about: "The most that was allocated at once, over all phases.",
    tables: ["size", "resources"],
    isInEveryFile: true,
  },
  stackBytes: {
    title: "Peak stack",
    unit: "B",
    about: "The deepest that the stack went, over all phases.",
    tables: ["size", "resources"],
    isInEveryFile: true,
  },
  memoryBytes: {
    title: "Linear memory",
    unit: "B",
    about: 'Linear memory over all phases; for "all", the largest role\'s. Null outside WebAssembly.',
    tables: ["resources"],
    isInEveryFile: true,
  },
} as const satisfies Record<string, Quantity & { tables: readonly ("size" | "resources")[] }>;

/** Makes an object with a value for each quantity, under that quantity's key. */
export function forEachOf<Key extends string, Value>(
  quantities: Record<Key, Quantity>,
  valueOf: (key: Key, quantity: Quantity) => Value,
): Record<Key, Value> {
  const entries = Object.entries<Quantity>(quantities).map(([key, quantity]) => [key, valueOf(key as Key, quantity)]);
  return Object.fromEntries(entries) as Record<Key, Value>;
}

/** A gate can hold a build to these figures, which no machine changes. */
export const EXACT_MEASURES = ["instructions", "bytes", "rounds", "memory"] as const;
export type ExactMeasure = (typeof EXACT_MEASURES)[number];

export const MEASURES = [...EXACT_MEASURES, "time"] as const;
export type Measure = (typeof MEASURES)[number];
