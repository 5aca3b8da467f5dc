// The results that this browser holds: measured here, or opened from files. They outlast a reload where there is room.
import { sha3_256 } from "js-sha3";
import { parseResults } from "../../bench/results/file.js";
import type { BenchResults } from "../../bench/results/schema.js";
import { readStored, store, storedKeys } from "../shell/storage.js";
import { Store, useStore } from "../shell/store.js";

const PREFIX = "results.";

export interface Shelved {
  /** The same run gets the same one, so a file that is opened twice counts once. */
  id: string;
  origin: "here" | "file" | "reference";
  results: BenchResults;
  /** False if the browser had no room for it. */
  isKept: boolean;
}

function recall(): Shelved[] {
  const shelved = storedKeys(PREFIX).flatMap((key): Shelved[] => {
    const [origin, id = ""] = key.slice(PREFIX.length).split(".");
    try {
      return [
        { id, origin: origin === "here" ? origin : "file", results: parseResults(readStored(key) ?? ""), isKept: true },
      ];
    } catch {
      return []; // another version of the page wrote it, and may still want it
    }
  });
  return shelved.sort((one, other) => one.results.environment.date.localeCompare(other.results.environment.date));
}

const shelf = new Store(recall());

/** It stores them before it returns, so it works while the page is being left. */
export function shelve(results: BenchResults, origin: "here" | "file"): void {
  const id = sha3_256(JSON.stringify([results.seed, results.label, results.environment])).slice(0, 16);
  if (shelf.get().some((other) => other.id === id)) return;
  shelf.set([
    ...shelf.get(),
    { id, origin, results, isKept: store(`${PREFIX}${origin}.${id}`, JSON.stringify(results)) },
  ]);
}

export function unshelve({ id, origin }: Shelved): void {
  store(`${PREFIX}${origin}.${id}`, undefined);
  shelf.set(shelf.get().filter((other) => other.id !== id));
}

export const useShelf = (): Shelved[] => useStore(shelf);

let reference: Shelved | undefined;

/** The results that ship with the page. `npm run bench:reference` makes them. */
export async function loadReference(): Promise<Shelved> {
  if (reference) return reference;
  const response = await fetch(new URL("../data/reference.json", import.meta.url));
  if (!response.ok) throw new Error(`The reference results did not load (${response.status}).`);
  const results = parseResults(await response.text(), "reference");
  return (reference = { id: "reference", origin: "reference", results, isKept: true });
}
