// The tables of docs/reference/figures.md are the report of the reference results, so that they cannot drift apart.
import { readFileSync, writeFileSync } from "node:fs";
import { parseResults } from "../dist/bench/results/file.js";
import { report } from "../dist/report/report.js";
import { fromRoot } from "./lib/paths.mjs";

export const REFERENCE_FILE = "web/data/reference.json";
export const RESULTS_PAGE = "docs/reference/figures.md";

const GENERATED = /(?<=<!-- prettier-ignore-start -->\n)[^]*(?=<!-- prettier-ignore-end -->)/;

/** The page as it should be. @returns {Promise<string>} */
export async function currentResultsPage() {
  const results = parseResults(readFileSync(fromRoot(REFERENCE_FILE)), REFERENCE_FILE);
  const markdown = await report(results, { format: "markdown", tables: ["time", "size"] });
  const withoutTitle = markdown.slice(markdown.indexOf("\n"));
  return readFileSync(fromRoot(RESULTS_PAGE), "utf8").replace(GENERATED, () => `${withoutTitle}\n`);
}

export async function writeResultsPage() {
  writeFileSync(fromRoot(RESULTS_PAGE), await currentResultsPage());
}
