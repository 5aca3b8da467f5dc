// Measures the reference results that ship with the page, so that Compare is not empty at first.
// The tables of docs/reference/figures.md are the report of those results, so that the two cannot drift apart.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { parseResults, serialiseResults } from "../dist/bench/results/file.js";
import { bench } from "../dist/bench/sampling/bench.js";
import { report } from "../dist/report/report.js";
import { fromRoot } from "./lib/paths.mjs";

const REFERENCE_FILE = "web/data/reference.json";
export const RESULTS_PAGE = "docs/reference/figures.md";

const GENERATED = /(?<=<!-- prettier-ignore-start -->\n)[^]*(?=<!-- prettier-ignore-end -->)/;

/** Gives the page as it should be. @returns {Promise<string>} */
export async function currentResultsPage() {
  const results = parseResults(readFileSync(fromRoot(REFERENCE_FILE)), REFERENCE_FILE);
  const markdown = await report(results, { format: "markdown", tables: ["time", "size"] });
  const withoutTitle = markdown.slice(markdown.indexOf("\n"));
  return readFileSync(fromRoot(RESULTS_PAGE), "utf8").replace(GENERATED, () => `${withoutTitle}\n`);
}

/** No time is known to more digits, and further ones would only weigh on the page. */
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
  writeFileSync(fromRoot(RESULTS_PAGE), await currentResultsPage());
  for (const { message } of results.warnings) console.error(`warning: ${message}`);
  console.log(`Wrote ${REFERENCE_FILE} and ${RESULTS_PAGE}.`);
}
