// The exported suite, on the schemes that are written in TypeScript and on one of the core.
import { conformanceChecks } from "attestlab/conformance";
import { test } from "vitest";
import { SCRIPTED } from "../../dist/schemes/list.js";
import { LONG } from "../support/builds.ts";

// The rules do not depend on a set's size, and tests/schemes has the large sets' known answers.
const targets = SCRIPTED.map(({ binding: { scheme, sets }, quickestSet }) =>
  !LONG && sets.includes("toy") ? `${scheme}/toy:n=128:h=16` : `${scheme}/${quickestSet}`,
);

test.for(conformanceChecks([...targets, "schnorr"]))("$target: $rule", async (check, { annotate }) => {
  const { skipped } = await check.run();
  if (skipped) await annotate(skipped);
});
