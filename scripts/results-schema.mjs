// The JSON Schema of the results file, which follows from the schema that reads it.
import { writeFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { resultsSchema } from "../dist/bench/results/schema.js";
import { fromRoot } from "./lib/paths.mjs";

export const SCHEMA_FILE = "docs/results.schema.json";

/** JSON Schema cannot say that lists are equally long or that ids differ, so those two checks are left out. */
export const resultsJsonSchema = () => ({
  title: "attestlab results",
  ...toJsonSchema(resultsSchema, { ignoreActions: ["check"] }),
});

export function writeResultsSchema() {
  writeFileSync(fromRoot(SCHEMA_FILE), `${JSON.stringify(resultsJsonSchema(), undefined, 2)}\n`);
}
