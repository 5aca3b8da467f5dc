// The results that this browser holds: measured here, or opened from files. They outlast a reload where there is room.
import { sha3_256 } from "js-sha3";
import { parseResults } from "../../bench/results/file.js";
import type { BenchResults } from "../../bench/results/schema.js";
import { readStored, store, storedKeys } from "../shell/storage.js";
import { Store, useStore } from "../shell/store.js";

const PREFIX = "results.";

export interface StoredRun {
  /** The same run gets the same id, so a file that is opened twice counts once. */
  id: string;
  origin: "here" | "file" | "reference";
  results: BenchResults;
  /** A run is not kept if the browser had no room for it. */
  isKept: boolean;
  /** A removed run stays in memory until the page is left, so that it can be brought back. */
  isRemoved?: boolean;
}

function loadStored(): StoredRun[] {
  const runs = storedKeys(PREFIX).flatMap((key): StoredRun[] => {
    const [origin, id = ""] = key.slice(PREFIX.length).split(".");
    try {
      return [
        { id, origin: origin === "here" ? origin : "file", results: parseResults(readStored(key) ?? ""), isKept: true },
      ];
    } catch {
      return []; // another version of the page wrote it, and may still want it
    }
  });
  return runs.sort((one, other) => one.results.environment.date.localeCompare(other.results.environment.date));
}

const stored = new Store(loadStored());

/** The run is stored before this returns, so it works while the page is being left. */
export function storeRun(results: BenchResults, origin: "here" | "file"): void {
  const id = sha3_256(JSON.stringify([results.seed, results.label, results.environment])).slice(0, 16);
  const known = stored.get().find((other) => other.id === id);
  if (!known || known.isRemoved) keepRun(known ?? { id, origin, results, isKept: false });
}

const keyOf = ({ origin, id }: StoredRun): string => `${PREFIX}${origin}.${id}`;

function put(run: StoredRun): void {
  const at = stored.get().findIndex(({ id }) => id === run.id);
  stored.set(at < 0 ? [...stored.get(), run] : stored.get().with(at, run));
}

export function keepRun(run: StoredRun): void {
  put({ ...run, isRemoved: false, isKept: store(keyOf(run), JSON.stringify(run.results)) });
}

export function removeRun(run: StoredRun): void {
  store(keyOf(run), undefined);
  put({ ...run, isRemoved: true });
}

export const useStoredRuns = (): StoredRun[] => useStore(stored);

let reference: StoredRun | undefined;

/** The reference results ship with the page. `npm run bench:reference` makes them. */
export async function loadReference(): Promise<StoredRun> {
  if (reference) return reference;
  const response = await fetch(new URL("../data/reference.json", import.meta.url));
  if (!response.ok) throw new Error(`The reference results did not load (${response.status}).`);
  const results = parseResults(await response.text(), "reference");
  return (reference = { id: "reference", origin: "reference", results, isKept: true });
}

export type NamedRun = StoredRun & { name: string };
