// Each quantity that a benchmark measures beside time, described once. The results file's schema, the summary, the
// tables and the columns of CSV follow from here, so a new one needs only its entry and the code that measures it.

export interface Quantity {
  /** It heads a table's column. */
  title: string;
  unit: "B" | "count";
  /** This sentence goes into the JSON Schema. */
  about: string;
}

/** These belong to one run of a phase, and add up over phases. */
export const TRAFFIC = {
  sentBytes: {
    title: "Sent",
    unit: "B",
    about: 'The mean for one run. For "all", this and receivedBytes are the whole traffic.',
  },
  receivedBytes: { title: "Received", unit: "B", about: "The mean for one run." },
  passes: {
    title: "Passes",
    unit: "count",
    about: "The mean number of messages that it sends or receives in one run.",
  },
} as const satisfies Record<string, Quantity>;

/** These belong to a role's instance over all phases. Several roles together have the largest. */
export const PEAKS = {
  heapBytes: { title: "Peak heap", unit: "B", about: "The most that was allocated at once, over all phases." },
  stackBytes: { title: "Peak stack", unit: "B", about: "The deepest that the stack went, over all phases." },
  memoryBytes: {
    title: "Linear memory",
    unit: "B",
    about: 'Linear memory over all phases; for "all", the largest role\'s. Null outside WebAssembly.',
  },
} as const satisfies Record<string, Quantity>;

/** Makes an object with a value for each quantity, under that quantity's key. */
export function forEachOf<Key extends string, Value>(
  quantities: Record<Key, Quantity>,
  valueOf: (key: Key, quantity: Quantity) => Value,
): Record<Key, Value> {
  const entries = Object.entries<Quantity>(quantities).map(([key, quantity]) => [key, valueOf(key as Key, quantity)]);
  return Object.fromEntries(entries) as Record<Key, Value>;
}
