// Measures the reference results that ship with the page, so that Compare is not empty at first.
import { mkdirSync, writeFileSync } from "node:fs";
import { serialiseResults } from "../dist/bench/results/file.js";
import { bench } from "../dist/bench/sampling/bench.js";
import { fromRoot } from "./lib/paths.mjs";
import { REFERENCE_FILE, RESULTS_PAGE, writeResultsPage } from "./results-page.mjs";

/** No time is known to more, and further digits would only weigh on the page. */
const DIGITS = 5;

/** @type {(key: string, value: unknown) => unknown} */
const rounded = (_, value) =>
  typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(DIGITS)) : value;

/** @type {(args: string[]) => Promise<void>} */
export async function writeReference([seconds = "2"]) {
  console.error(`Timing every scheme for ${seconds} s. Leave the machine idle.`);
  const results = await bench([], { seconds: Number(seconds), label: "Reference" });
  mkdirSync(fromRoot("web/data"), { recursive: true });
  writeFileSync(fromRoot(REFERENCE_FILE), serialiseResults(JSON.parse(JSON.stringify(results, rounded))));
  await writeResultsPage();
  for (const { message } of results.warnings) console.error(`warning: ${message}`);
  console.log(`Wrote ${REFERENCE_FILE} and ${RESULTS_PAGE}.`);
}
