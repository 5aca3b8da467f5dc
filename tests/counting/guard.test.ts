import { compareCounts, list } from "attestlab";
import { expect, test } from "vitest";
import { describeChange, isRegression } from "../../dist/bench/results/compare-counts.js";
import { countGuarded, storedCounts } from "../../scripts/counts.mjs";

const ALLOWANCE = 0.01;

test("no cost has moved by 1%, and no message by a byte. If that is meant, run npm run counts", async () => {
  const { changes, onlyBefore, onlyAfter, notes } = compareCounts(storedCounts(), await countGuarded());
  // A gain must be recorded too, or a later change could spend it unseen.
  const isGain = ({ before, after, ...change }) => isRegression({ ...change, before: after, after: before }, ALLOWANCE);
  const moved = changes.filter((change) => isRegression(change, ALLOWANCE) || isGain(change)).map(describeChange);
  expect({ moved, onlyBefore, onlyAfter, notes }).toEqual({ moved: [], onlyBefore: [], onlyAfter: [], notes: [] });
});

test("every scheme in C is guarded", () => {
  const inC = list().filter(({ implementation }) => implementation === "C in WebAssembly");
  expect(new Set(storedCounts().targets.map(({ scheme }) => scheme))).toEqual(new Set(inC.map(({ scheme }) => scheme)));
});
