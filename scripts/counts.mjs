// The counts that this project holds itself to.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { count } from "../dist/bench/counting/count.js";
import { compareCounts, describeChange } from "../dist/bench/results/compare-counts.js";
import { parseCounts, serialiseResults } from "../dist/bench/results/file.js";
import { fromRoot } from "./lib/paths.mjs";

export const COUNTS_FILE = "tests/counting/counts.json";

/** The families give each scheme at 128 bits. The others are schemes that have no such set, or other code. */
const GUARDED = ["daa", "identification", "signature", "ecc-daa", "epid", "veron", "veron-sig", "bliss", "schnorr"];

export const countGuarded = () => count(GUARDED);

export const storedCounts = () => parseCounts(readFileSync(fromRoot(COUNTS_FILE)), COUNTS_FILE);

export async function renewCounts() {
  const counts = await countGuarded();
  const changes = existsSync(fromRoot(COUNTS_FILE)) ? compareCounts(storedCounts(), counts).changes : [];
  for (const change of changes) console.log(describeChange(change));
  writeFileSync(fromRoot(COUNTS_FILE), serialiseResults(counts));
  console.log(`Wrote ${COUNTS_FILE}.`);
}
