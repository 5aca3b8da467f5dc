import { readFileSync } from "node:fs";
import { parseResults, serialiseResults } from "attestlab";
import * as v from "valibot";
import { expect, test } from "vitest";
import { rowSchema, targetSchema } from "../../dist/bench/results-schema.js";
import { withShortcut } from "../../dist/bench/shortcuts.js";
import { fromRoot } from "../../scripts/lib/paths.mjs";

const reference = JSON.parse(readFileSync(fromRoot("web/data/reference.json"), "utf8"));
const WRONG = [undefined, null, -1, 1e16, "text", true, [], ["text"], {}];

/** The value with one part replaced, in every way. Of a list, only the first item is changed. */
function* variantsOf(value) {
  yield* WRONG;
  if (typeof value !== "object" || value === null) return;
  for (const key of Array.isArray(value) ? Object.keys(value).slice(0, 1) : Object.keys(value)) {
    for (const part of variantsOf(value[key]))
      yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: part });
  }
}

test.each([
  ["row", rowSchema, reference.results.find(({ steps }) => steps.length > 0)],
  ["target", targetSchema, reference.targets[0]],
])("a shortcut judges each damaged %s as its schema does, and copies no sound one", (_, schema, sound) => {
  const quick = withShortcut(schema);
  const verdicts = [...variantsOf(sound)].map((variant) => [v.is(quick, variant), v.is(schema, variant)]);
  expect(verdicts.filter(([ours, theirs]) => ours !== theirs)).toEqual([]);
  expect(verdicts.filter(([ours]) => !ours).length).toBeGreaterThan(200);
  expect(v.parse(quick, sound)).toBe(sound);
});

test("a results file is ASCII, and any label comes back whole", () => {
  const label = "é Σ 🙂 \u007f \\u0041";
  const text = serialiseResults({ ...reference, label });
  expect(text).toMatch(/^[\n -~]*$/);
  expect(parseResults(text).label).toBe(label);
});
